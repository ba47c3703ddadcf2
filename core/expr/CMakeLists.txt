tilescope_part(expr
  SOURCES expr.cpp expr_bounds.cpp expr_division.cpp expr_parser.cpp expr_text.cpp
  PUBLIC tilescope_base)

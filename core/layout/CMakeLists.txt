tilescope_part(layout
  SOURCES layout.cpp
  PUBLIC tilescope_base)

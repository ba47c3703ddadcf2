tilescope_part(source
  SOURCES cpp_tokens.cpp cpp_types.cpp declarations.cpp entries.cpp host_code.cpp source_text.cpp
  PUBLIC tilescope_base)
tilescope_optimise_lightly(tilescope_source)

tilescope_part(soc
  SOURCES platform_file.cpp soc.cpp
  PUBLIC tilescope_base)
tilescope_embed(tilescope_soc socs.json)
tilescope_optimise_lightly(tilescope_soc)

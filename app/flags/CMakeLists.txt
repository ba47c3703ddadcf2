tilescope_part(flags
  SOURCES command_line.cpp graph_commands.cpp kernel_commands.cpp record_commands.cpp
          shared_flags.cpp syntax.cpp
  PUBLIC tilescope_api)
tilescope_optimise_lightly(tilescope_flags)

tilescope_part(run
  SOURCES device_address.cpp protocol.cpp runner.cpp sampling.cpp trial.cpp
  PUBLIC tilescope_op)
tilescope_optimise_lightly(tilescope_run)

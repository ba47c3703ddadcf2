tilescope_part(run
  SOURCES device_address.cpp file_cache.cpp model_protocol.cpp model_run.cpp protocol.cpp runner.cpp
          sampling.cpp trial.cpp
  PUBLIC tilescope_op)
tilescope_optimise_lightly(tilescope_run)

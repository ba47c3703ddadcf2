tilescope_part(run
  SOURCES protocol.cpp runner.cpp sampling.cpp trial.cpp
  PUBLIC tilescope_op)

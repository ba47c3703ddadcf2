tilescope_part(session
  SOURCES input_files.cpp recording.cpp replay.cpp session.cpp session_file.cpp
  PUBLIC tilescope_measure tilescope_model)
tilescope_optimise_lightly(tilescope_session)

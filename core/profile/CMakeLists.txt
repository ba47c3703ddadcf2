tilescope_part(profile
  SOURCES cost_model.cpp profile_reader.cpp profile_summary.cpp
  PUBLIC tilescope_analysis tilescope_run PRIVATE protobuf::libprotobuf)

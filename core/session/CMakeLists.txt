tilescope_part(session
  SOURCES export.cpp gear_advice.cpp node_workload.cpp replay.cpp session.cpp session_file.cpp
          stages.cpp workbench.cpp
  PUBLIC tilescope_import tilescope_report tilescope_store)

tilescope_part(session
  SOURCES command_text.cpp export.cpp input_files.cpp junit.cpp recording.cpp replay.cpp
          report_export.cpp self_test_text.cpp session.cpp session_file.cpp stage_table.cpp
          workload_tables.cpp
  PUBLIC tilescope_measure tilescope_report)

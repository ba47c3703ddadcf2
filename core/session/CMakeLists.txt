tilescope_part(session
  SOURCES command_text.cpp estimate.cpp export.cpp input_files.cpp junit.cpp model_tuner.cpp
          range_tuner.cpp recording.cpp replay.cpp report_export.cpp self_test.cpp
          self_test_text.cpp session.cpp session_file.cpp shard.cpp spec.cpp stage_table.cpp
          tuner.cpp workbench.cpp workload_tables.cpp
  PUBLIC tilescope_import tilescope_manifest tilescope_report tilescope_store)

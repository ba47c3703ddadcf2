tilescope_part(export
  SOURCES code_exports.cpp export.cpp ge_export.cpp ge_values.cpp junit.cpp report_export.cpp trace.cpp
  PUBLIC tilescope_report tilescope_session PRIVATE tilescope_schemas)
tilescope_optimise_lightly(tilescope_export)

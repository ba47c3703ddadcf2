tilescope_part(report
  SOURCES chart.cpp code_exports.cpp cut_documents.cpp cut_tables.cpp document.cpp ge_export.cpp
          ge_values.cpp graph_documents.cpp reports.cpp run_tables.cpp table.cpp tuning_drawings.cpp
          tuning_tables.cpp
  PUBLIC tilescope_draw tilescope_profile tilescope_tune
  PRIVATE tilescope_schemas)
tilescope_embed(tilescope_report report.css)

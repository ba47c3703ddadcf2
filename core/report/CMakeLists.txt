tilescope_part(report
  SOURCES canvas.cpp chart.cpp code_exports.cpp cut_documents.cpp cut_tables.cpp document.cpp
          dot.cpp ge_export.cpp ge_values.cpp graph_documents.cpp looks.cpp markup.cpp outline.cpp
          picture.cpp reports.cpp run_tables.cpp svg.cpp table.cpp tuning_drawings.cpp
          tuning_tables.cpp
  PUBLIC tilescope_layout tilescope_profile tilescope_tune
  PRIVATE tilescope_schemas)
tilescope_embed(tilescope_report report.css)

tilescope_part(report
  SOURCES bar_charts.cpp comparison_report.cpp cut_strip.cpp document.cpp estimate_tables.cpp
          fix_json.cpp fix_tables.cpp gear_drawing.cpp graph_json.cpp overview.cpp
          partition_json.cpp partition_tables.cpp profile_drawing.cpp report_parts.cpp reports.cpp
          run_tables.cpp self_test_text.cpp stage_table.cpp table.cpp timeline_drawing.cpp timing_json.cpp
          timing_tables.cpp tuning_drawings.cpp tuning_tables.cpp verdict_text.cpp
          workload_tables.cpp
  PUBLIC tilescope_draw tilescope_measure tilescope_model)
tilescope_embed(tilescope_report report.css)
tilescope_optimise_lightly(tilescope_report)

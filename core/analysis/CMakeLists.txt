tilescope_part(analysis
  SOURCES analysis.cpp atc_command.cpp cause_groups.cpp compare.cpp explain.cpp gear_advice.cpp
          gear_fitting.cpp gear_search.cpp geared_model.cpp gears.cpp graph_pair.cpp mask_values.cpp
          kernel_time.cpp node_search.cpp node_workload.cpp padding.cpp padding_risk.cpp
          nearest_size.cpp stages.cpp summary.cpp sweep.cpp work.cpp
  PUBLIC tilescope_import tilescope_op tilescope_partition)

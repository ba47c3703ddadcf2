tilescope_part(partition
  SOURCES analysis.cpp assumptions.cpp atc_command.cpp cause_sets.cpp causes.cpp cluster_graph.cpp
          cut_diff.cpp cut_model.cpp explain.cpp frames.cpp ge_node_facts.cpp gear_fitting.cpp
          gear_search.cpp geared_model.cpp gears.cpp link_table.cpp marking.cpp merging.cpp
          options.cpp ordering.cpp partition.cpp placement.cpp preparation.cpp reason.cpp
          recorded_cut.cpp stack_pass.cpp summary.cpp sweep.cpp
  PUBLIC tilescope_graph tilescope_soc)
tilescope_embed(tilescope_partition operator_traits.json)

tilescope_part(partition
  SOURCES assumptions.cpp cause_sets.cpp causes.cpp cluster_graph.cpp frames.cpp ge_node_facts.cpp
          link_table.cpp marking.cpp merging.cpp options.cpp ordering.cpp partition.cpp
          partition_model.cpp placement.cpp preparation.cpp reason.cpp recorded_partition.cpp
          stack_pass.cpp
  PUBLIC tilescope_graph)
tilescope_embed(tilescope_partition operator_traits.json)

tilescope_part(graph
  SOURCES attributes.cpp axis_use.cpp binding.cpp diff.cpp extract.cpp graph.cpp inference.cpp
          node_order.cpp sample_sizes.cpp scalar.cpp shapes.cpp evaluation/arithmetic.cpp
          evaluation/call.cpp evaluation/movement.cpp rules/context.cpp rules/control_flow.cpp
          rules/creation.cpp rules/dims.cpp rules/elementwise.cpp rules/indexing.cpp
          rules/linear.cpp rules/microsoft.cpp rules/reduction.cpp rules/reshaping.cpp
          rules/sampling.cpp rules/sequence.cpp rules/slicing.cpp rules/table.cpp rules/windows.cpp
  PUBLIC tilescope_expr)

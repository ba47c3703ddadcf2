#pragma once

#include "graph/graph.h"
#include "op/workload.h"

namespace tilescope {

/// The distinct workloads of a graph under one or more bindings.
struct GraphWorkloads {
  struct Entry {
    Workload workload;
    /// A node is listed once, however many bindings give it this workload.
    std::vector<NodeId> nodes;
    /// Read and written by one run.
    int64_t bytes = 0;
    /// What a profile gives its nodes.
    double profiledUs = 0;
  };
  /// Nodes of an operator that has a kernel, which cannot be run for one reason.
  struct Obstacle {
    Error error;
    std::vector<NodeId> nodes;
  };

  std::vector<Entry> entries;
  std::vector<Obstacle> obstacles;
};

}  // namespace tilescope

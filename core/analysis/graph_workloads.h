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
    /// Of one run on the NPU.
    double estimatedUs = 0;
  };
  /// Nodes of an operator that has a kernel, which cannot be run for one reason.
  struct Obstacle {
    Error error;
    std::vector<NodeId> nodes;
  };

  /// The nodes of one type that no workload stands for.
  struct Other {
    std::string type;
    std::vector<NodeId> nodes;
    double estimatedUs = 0;
  };

  std::vector<Entry> entries;
  std::vector<Obstacle> obstacles;

  // Estimated under the first binding, with no fusion.
  std::string soc;
  /// The longest first.
  std::vector<Other> others;
  double tunableUs = 0, totalUs = 0;

  double shareOf(double microseconds) const { return totalUs > 0 ? microseconds / totalUs : 0; }
};

}  // namespace tilescope

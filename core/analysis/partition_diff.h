#pragma once

#include "analysis/analysis.h"
#include "graph/diff.h"

namespace tilescope {

struct PartitionDiff {
  GraphDiff graph;
  /// Nodes of both graphs. One that folds into a constant counts as turning static.
  std::vector<NodePair> turnedDynamic, turnedStatic;

  bool empty() const {
    return graph.added.empty() && graph.removed.empty() && graph.reshaped.empty() &&
           graph.retyped.empty() && turnedDynamic.empty() && turnedStatic.empty();
  }
};

struct ClusterDifference {
  std::string node;
  Message message;
};

}  // namespace tilescope

#pragma once

#include "graph/diff.h"
#include "partition/analysis.h"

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

PartitionDiff diffPartitions(const Analysis& before, const Analysis& after);

struct ClusterDifference {
  std::string node;
  Message message;
};

/// How our cut of a `Before_DSP` dump differs from the one that GE's `After_DSP` dump holds.
Result<std::vector<ClusterDifference>> checkAgainstGe(const Analysis& ours, const Analysis& ges);

/// Equal for cuts of one graph that group and place its nodes alike, in whatever order.
std::string partitionFingerprint(const Partition& partition);

/// Equal for cuts with the same clusters, by node name and in order. Session files hold this value,
/// so it must never change.
std::string partitionDigest(const Graph& graph, const Partition& partition);

}  // namespace tilescope

#pragma once

#include "analysis/partition_diff.h"

namespace tilescope {

PartitionDiff diffPartitions(const Analysis& before, const Analysis& after);

/// How our cut of a `Before_DSP` dump differs from the one that GE's `After_DSP` dump holds.
Result<std::vector<ClusterDifference>> checkAgainstGe(const Analysis& ours, const Analysis& ges);

/// Equal for cuts of one graph that group and place its nodes alike, in whatever order.
std::string partitionFingerprint(const Partition& partition);

/// Equal for cuts with the same clusters, by node name and in order. Session files hold this value,
/// so it must never change.
std::string partitionDigest(const Graph& graph, const Partition& partition);

}  // namespace tilescope

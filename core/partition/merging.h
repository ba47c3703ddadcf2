#pragma once

#include "partition/cluster_graph.h"

namespace tilescope {

enum class MergeOutcome : uint8_t { Done, Cycle, BadFrames };

/// GE's merge phases, in its order. `culprit` is a node that made the unit dynamic; it explains a
/// small cluster that touches no dynamic one.
MergeOutcome mergeClusters(ClusterGraph& clusters, const PartitionModel& model,
                           const std::vector<NodeId>& order, const PartitionOptions& options,
                           NodeId culprit);

}  // namespace tilescope

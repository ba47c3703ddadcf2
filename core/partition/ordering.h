#pragma once

#include "partition/options.h"
#include "partition/partition_model.h"

namespace tilescope {

/// GE's node order for one subgraph, whose nodes are given in file order. Merging is greedy, so
/// the order decides the clusters. `positions` is room for one number per node of the model.
std::vector<NodeId> orderNodes(const PartitionModel& model, const PartitionEdges& edges,
                               const std::vector<NodeId>& nodes, const PartitionOptions& options,
                               std::vector<int32_t>& positions);

}  // namespace tilescope

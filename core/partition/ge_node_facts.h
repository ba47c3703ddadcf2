#pragma once

// What the attributes of a GE dump say about how a node may be cut.

#include "partition/partition_model.h"

namespace tilescope {

std::string_view engineOf(const Node& node);

/// Fills in all of `facts` that depends on attributes alone.
void readGeAttributes(const Node& node, PartitionNode& facts);

/// The no-tiling test, for a node whose shape is unknown.
void judgeNoTiling(const Graph& graph, const Node& node, PartitionNode& facts);

}  // namespace tilescope

#pragma once

#include "graph/graph.h"

namespace tilescope {

/// The node, with its producers and its consumers up to `radius` edges away. Sorted by id.
std::vector<NodeId> neighbourhood(const Graph& graph, NodeId center, int64_t radius);

/// Every node on a path between the two, in whichever direction one runs. Sorted by id.
Result<std::vector<NodeId>> nodesBetween(const Graph& graph, NodeId a, NodeId b);

/// The node, with all that it depends on, or else all that depend on it. Sorted by id.
std::vector<NodeId> trace(const Graph& graph, NodeId start, bool isUpstream);

}  // namespace tilescope

#pragma once

#include "graph/graph.h"

namespace tilescope {

struct NodeOrder {
  /// Producers before consumers, and otherwise as they were; a cycle is broken where it is met.
  std::vector<NodeId> nodes;
  /// A node on a cycle, if there is one.
  NodeId onCycle = kNone;
};

NodeOrder producersFirst(const Graph& graph, SubgraphId subgraph);

}  // namespace tilescope

#pragma once

#include "graph/shapes.h"

namespace tilescope {

struct NodePair {
  NodeId before, after;
};

struct GraphDiff {
  std::vector<NodeId> removed;  ///< Nodes of the first graph.
  std::vector<NodeId> added;    ///< Nodes of the second graph.
  std::vector<NodePair> kept;
  /// The kept nodes whose outputs differ in shape or type.
  std::vector<NodePair> reshaped;
  /// The kept nodes that became another operator.
  std::vector<NodePair> retyped;
};

/// Nodes match by name. Their subgraphs count only where a name is used twice, since GE
/// moves nodes into new subgraphs from one stage to the next.
GraphDiff diffGraphs(const Graph& before, const Shapes& beforeShapes, const Graph& after,
                     const Shapes& afterShapes);

/// "float32[batch, 8], int64[2]".
std::string outputsText(const Graph& graph, const Shapes& shapes, NodeId id);

}  // namespace tilescope

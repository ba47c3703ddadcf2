#pragma once

#include <array>

#include "layout/layout.h"
#include "partition/analysis.h"

namespace tilescope {

/// Nodes, laid out. It does not depend on shapes or on the cut, so a new threshold or binding only
/// repaints it.
struct Picture {
  /// `diagram.boxes[i]` shows `nodes[i]`.
  std::vector<NodeId> nodes;
  Diagram diagram;
  /// For each arrow: a control edge, or a subgraph's result going to its owner.
  std::vector<bool> isDashed;
};

/// Every node but the constants, which would be half of the picture; producers first.
std::vector<NodeId> nodesToDraw(const Graph& graph);

Result<Picture> drawNodes(const Graph& graph, std::vector<NodeId> nodes,
                          const std::stop_token& stop = {});

/// As "#rrggbb". Blue and orange stay apart for colour-blind readers, and a badge repeats them.
struct NodeColors {
  const char* fill;
  const char* line;
};

/// How a node is shown under one Analysis.
struct NodeLook {
  std::string title;     ///< The type.
  std::string subtitle;  ///< The name.
  std::string shape;     ///< Of the first output.
  std::string badge;     ///< "S2" or "D5": static or dynamic, and the cluster. "?" if not inferred.
  NodeColors colors;
};

/// Imported times by node, for colouring by time.
struct NodeTimes {
  std::vector<double> microseconds;
  double longest = 0;

  static NodeTimes of(std::vector<double> microseconds);
  bool empty() const { return longest == 0; }
};

/// With times, the colour tells the time, which also stands in place of the shape.
NodeLook lookOf(const Analysis& analysis, NodeId id, const NodeTimes& times = {});

/// For a share of the longest time.
NodeColors colorsOfTime(double share);

/// Neighbouring clusters get different shades.
NodeColors colorsOf(Placement placement, int32_t cluster = 0);

}  // namespace tilescope

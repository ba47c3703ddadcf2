#pragma once

#include "draw/layout.h"
#include "draw/outline.h"

namespace tilescope {

/// One group of an Outline, laid out. It does not depend on shapes or on the cut, so a new
/// threshold or binding only repaints it.
struct Picture {
  struct Box {
    Outline::Item item;
    /// For a neighbour that lies outside the group: the node of it that an edge reaches.
    NodeId outside = kNone;
    /// The edges of a box with too many to draw.
    int64_t hiddenEdges = 0;
    /// For a group that is open in place: the index of the first box inside it.
    std::optional<size_t> firstInside;
  };
  struct Link {
    /// kNone for a control edge, or for a subgraph's result going to its owner.
    TensorId tensor;
    /// How many edges it stands for.
    int64_t edges = 1;
  };

  std::shared_ptr<const Outline> outline;
  GroupId group = Outline::kTop;
  /// `boxes` and `links` go with the diagram's boxes and arrows. The group's items come first.
  std::vector<Box> boxes;
  std::vector<Link> links;
  Diagram diagram;

  /// The innermost box that is or holds the node; nothing if none does.
  std::optional<size_t> boxOf(NodeId id) const;
};

/// The groups of `opened` are drawn as frames around their content.
Result<Picture> drawGroup(const Graph& graph, std::shared_ptr<const Outline> outline, GroupId group,
                          LayoutCache& layouts, const std::stop_token& stop = {},
                          const std::set<GroupId>& opened = {});

/// The top group of their outline.
Result<Picture> drawNodes(const Analysis& analysis, std::span<const NodeId> nodes,
                          Grouping grouping, const std::stop_token& stop = {});

}  // namespace tilescope

#pragma once

#include "analysis/analysis.h"

namespace tilescope {

using GroupId = int32_t;

/// `Flat` divides only a graph of thousands of nodes into parts, and `None` never does.
enum class Grouping : uint8_t { Scope, Cluster, Flat, None };

/// Every node, producers first, and a subgraph's before its owner.
std::vector<NodeId> allNodesInOrder(const Graph& graph);
/// Every node but the constants, which would be half of a picture.
std::vector<NodeId> nodesToDraw(const Graph& graph);
/// Every node but what is computed from constants and shapes alone.
std::vector<NodeId> nodesOnDataPaths(const Graph& graph);

/// Nodes as a tree of groups, each small enough to lay out and to read.
class Outline {
 public:
  static constexpr GroupId kTop = 0;

  /// A node, or else a group.
  struct Item {
    NodeId node = kNone;
    GroupId group = kNone;
    bool operator==(const Item&) const = default;
  };
  struct Group {
    enum class Kind : uint8_t { Scope, Cluster, Body, Stack, Part };
    Kind kind;
    std::string label;
    GroupId parent;
    std::vector<Item> items;
    /// For a stack, how many layers it has.
    int64_t repeats = 0;
    size_t begin = 0, end = 0;
    /// For a cluster, its number.
    int32_t cluster = kNone;
  };

  /// `nodes` are in the order of `allNodesInOrder`. Only grouping by cluster depends on the cut.
  Outline(const Analysis& analysis, std::span<const NodeId> nodes, Grouping grouping);

  const Group& operator[](GroupId id) const { return groups_[id]; }
  /// At any depth.
  std::span<const NodeId> nodesOf(const Item& item) const;
  /// The group that shows the node itself; kNone for a node that is left out.
  GroupId groupOf(NodeId id) const { return groupOf_[id]; }
  /// The node itself. For one that is left out, a node that its result leads to; kNone if none.
  NodeId shownFor(NodeId id) const { return shownFor_[id]; }
  bool holds(GroupId group, NodeId id) const;
  /// The index of the item of `group` that is or holds the node, which `group` must hold.
  size_t indexIn(GroupId group, NodeId id) const;

  /// The labels from the top down, without the top's own.
  std::vector<std::string> pathOf(GroupId id) const;
  /// As far as `path` leads here. It may come from another outline.
  GroupId follow(const std::vector<std::string>& path) const;

 private:
  friend class OutlineBuilder;

  std::vector<Group> groups_;
  /// Each group is a run of these.
  std::vector<NodeId> nodes_;
  std::vector<GroupId> groupOf_;
  std::vector<size_t> positionOf_;
  std::vector<NodeId> shownFor_;
};

}  // namespace tilescope

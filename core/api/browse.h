#pragma once

#include "api/choices.h"
#include "draw/styles.h"

namespace tilescope::api {

// Finding one's way in a graph that is open.

/// Finds the node of that name. If there is none, finds those whose name, type, output shape or
/// reason for being dynamic holds `text`. Letter case and blanks do not count. A start of `name:`,
/// `type:`, `shape:` or `reason:` looks only there.
std::vector<NodeId> findNodes(const Analysis& analysis, std::string_view text);
/// Finds all that a node depends on, or all that depends on it.
std::vector<NodeId> traceNode(const Analysis& analysis, NodeId id, bool isUpstream);

struct PictureRequest {
  Analysis analysis;
  Grouping grouping = Grouping::Scope;
  /// Also shows constants and shape arithmetic.
  bool showsAll = false;
  /// If given, only these nodes, which are sorted.
  std::optional<std::vector<NodeId>> focus;
  /// The outline of an earlier picture, if nothing above has changed since.
  std::shared_ptr<const Outline> outline;
  /// The labels that lead to the group to lay out.
  std::vector<std::string> path;
  /// In place of that, the group that shows this node.
  NodeId revealed = kNone;
  /// The groups of `outline` that are open in place.
  std::set<GroupId> opened;
};

struct PictureResult {
  Picture picture;
  /// Also true if the node to reveal, or every node, would otherwise be hidden.
  bool showsAll;
};

/// Lays out one group of a graph.
Result<PictureResult> drawPicture(const PictureRequest& request, LayoutCache& layouts,
                                  const std::stop_token& stop);

}  // namespace tilescope::api

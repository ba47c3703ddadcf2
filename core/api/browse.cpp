#include "api/browse.h"

#include <algorithm>

#include "analysis/node_search.h"
#include "graph/extract.h"

namespace tilescope::api {

std::vector<NodeId> findNodes(const Analysis& analysis, std::string_view text) {
  return searchNodes(analysis, text);
}

std::vector<NodeId> traceNode(const Analysis& analysis, NodeId id, bool isUpstream) {
  return trace(analysis.graph(), id, isUpstream);
}

Result<PictureResult> drawPicture(const PictureRequest& request, LayoutCache& layouts,
                                  const std::stop_token& stop) {
  const Graph& graph = request.analysis.graph();
  const NodeId revealed = request.revealed;
  std::shared_ptr<const Outline> outline = request.outline;
  bool showsAll = request.showsAll;
  if (!outline) {
    std::vector<NodeId> nodes =
        showsAll || request.focus ? allNodesInOrder(graph) : nodesOnDataPaths(graph);
    if (request.focus)
      std::erase_if(nodes,
                    [&](NodeId id) { return !std::ranges::binary_search(*request.focus, id); });
    if (nodes.empty() || (revealed != kNone && std::ranges::count(nodes, revealed) == 0)) {
      nodes = allNodesInOrder(graph);
      showsAll = true;
    }
    outline = std::make_shared<const Outline>(request.analysis, nodes, request.grouping);
  }
  const GroupId group =
      revealed != kNone ? outline->groupOf(revealed) : outline->follow(request.path);
  Picture picture = TS_TRY(drawGroup(graph, outline, group, layouts, stop, request.opened));
  return PictureResult{std::move(picture), showsAll};
}

}  // namespace tilescope::api

#include "analysis/node_search.h"

#include <algorithm>

#include "base/text.h"
#include "graph/diff.h"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 4> kFields = {"name:", "type:", "shape:", "reason:"};

std::string squeezed(std::string_view text) {
  std::string plain = lowerCase(text);
  std::erase(plain, ' ');
  return plain;
}

std::string fieldOf(const Analysis& analysis, NodeId id, size_t field) {
  const Graph& graph = analysis.graph();
  if (field < 2) return field == 0 ? graph.nodes[id].name : graph.nodes[id].type;
  if (field == 2) return outputsText(graph, analysis.shapes(), id);
  if (analysis.partition().placements[id] != Placement::Dynamic) return "";
  const Reason& reason = analysis.partition().reasons[id];
  std::string text = std::string(nameOf(reason.kind)) + "\n" + describe(reason, graph).text();
  for (const CauseId cause : analysis.causes().sets().expand(analysis.causes().ofNode(id))) {
    text += "\n" + analysis.causes().all()[cause].description().text();
  }
  return text;
}

}  // namespace

std::vector<NodeId> searchNodes(const Analysis& analysis, std::string_view text) {
  if (const auto exact = analysis.graph().findNode(text)) return {*exact};
  std::string wanted = squeezed(text);
  const auto* named =
      std::ranges::find_if(kFields, [&](auto field) { return wanted.starts_with(field); });
  if (named != kFields.end()) wanted.erase(0, named->size());
  std::vector<NodeId> found;
  // Reasons quote other nodes' names, so they count only if nothing plainer matches.
  for (const auto& [first, end] : {std::pair(0, 2), std::pair(2, 3), std::pair(3, 4)}) {
    if (wanted.empty() || !found.empty()) break;
    for (NodeId id = 0; id < std::ssize(analysis.graph().nodes); ++id) {
      for (int field = first; field < end; ++field) {
        if (named != kFields.end() && named != &kFields[field]) continue;
        if (squeezed(fieldOf(analysis, id, field)).find(wanted) == std::string::npos) continue;
        found.push_back(id);
        break;
      }
    }
  }
  return found;
}

}  // namespace tilescope

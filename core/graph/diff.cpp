#include "graph/diff.h"

#include <unordered_map>

#include "base/text.h"

namespace tilescope {
namespace {

std::unordered_map<std::string, std::vector<NodeId>> nodesByName(const Graph& graph) {
  std::unordered_map<std::string, std::vector<NodeId>> nodes;
  for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) nodes[graph.nodes[id].name].push_back(id);
  return nodes;
}

}  // namespace

std::string outputsText(const Graph& graph, const Shapes& shapes, NodeId id) {
  std::vector<std::string> outputs;
  for (const TensorId output : graph.nodes[id].outputs) {
    if (output == kNone) continue;
    const std::string shape = shapes.shapeText(output);
    outputs.push_back(std::string(nameOf(shapes.tensors[output].type))
                          .append(shape.starts_with('[') ? "" : " ")
                          .append(shape));
  }
  return join(outputs, ", ");
}

GraphDiff diffGraphs(const Graph& before, const Shapes& beforeShapes, const Graph& after,
                     const Shapes& afterShapes) {
  const auto earlier = nodesByName(before);
  auto later = nodesByName(after);
  std::unordered_map<std::string, NodeId> laterByPath;
  for (NodeId id = 0; id < std::ssize(after.nodes); ++id) {
    laterByPath.emplace(after.pathOf(id), id);
  }

  GraphDiff diff;
  std::vector<bool> isMatched(after.nodes.size());
  for (NodeId id = 0; id < std::ssize(before.nodes); ++id) {
    const std::string& key = before.nodes[id].name;
    NodeId match =
        earlier.at(key).size() == 1 && later[key].size() == 1 ? later[key].front() : kNone;
    const auto samePath = laterByPath.find(before.pathOf(id));
    if (match == kNone && samePath != laterByPath.end()) match = samePath->second;
    if (match == kNone) {
      diff.removed.push_back(id);
      continue;
    }
    isMatched[match] = true;
    diff.kept.push_back({id, match});
    if (before.nodes[id].type != after.nodes[match].type) diff.retyped.push_back({id, match});
    if (outputsText(before, beforeShapes, id) != outputsText(after, afterShapes, match)) {
      diff.reshaped.push_back({id, match});
    }
  }
  for (NodeId id = 0; id < std::ssize(after.nodes); ++id) {
    if (!isMatched[id]) diff.added.push_back(id);
  }
  return diff;
}

}  // namespace tilescope

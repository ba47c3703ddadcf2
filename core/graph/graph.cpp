#include "graph/graph.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tilescope {

std::string_view nameOf(Format format) {
  constexpr std::array<std::string_view, 6> kNames = {
      "onnx", "ge_proto", "ge_onnx", "ge_graphdef_text", "air", "om"};
  return kNames[static_cast<size_t>(format)];
}

bool TensorDesc::isStatic() const {
  return shape && std::ranges::all_of(*shape, [](int64_t size) { return size >= 0; });
}

bool Node::isData() const {
  return type == "Data" || type == "RefData" || type == "AippData" || type == "AnnData";
}

Result<NodeId> Graph::findNode(std::string_view name) const {
  for (const Subgraph& subgraph : subgraphs) {
    const std::string prefix = subgraph.name + "::";
    const std::string_view bare = name.starts_with(prefix) ? name.substr(prefix.size()) : name;
    for (const NodeId id : subgraph.nodes) {
      if (nodes[id].name == name || nodes[id].name == bare) return id;
    }
  }
  // A search asks too, and must not wait for a guess among very many names.
  constexpr size_t kMostNamesCompared = 5000;
  std::vector<std::string> names;
  for (size_t id = 0; id < nodes.size() && nodes.size() <= kMostNamesCompared; ++id)
    names.push_back(nodes[id].name);
  const Message hint = suggestionFor(name, names);
  return fail(Errc::UnknownNode, "there is no node '{}'{}", name,
              hint.empty() ? Message("; `inspect {}` lists them", RequestField{"nodes"}) : hint);
}

std::string Graph::pathOf(NodeId id) const {
  const Node& node = nodes[id];
  // The ONNX reader makes names unique across subgraphs.
  if (node.owner == kRoot || isOnnx()) return node.name;
  return subgraphs[node.owner].name + "::" + node.name;
}

std::vector<NodeId> Graph::producersOf(NodeId id) const {
  const Node& node = nodes[id];
  std::vector<NodeId> producers;
  for (const auto* list : {&node.inputs, &node.captures}) {
    for (const TensorId input : *list) {
      if (input != kNone) producers.push_back(tensors[input].producer);
    }
  }
  producers.insert(producers.end(), node.controlInputs.begin(), node.controlInputs.end());
  return producers;
}

}  // namespace tilescope

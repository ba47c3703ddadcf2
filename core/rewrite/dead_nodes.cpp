#include "rewrite/dead_nodes.h"

#include <algorithm>
#include <unordered_set>

#include "rewrite/onnx_fields.h"

namespace tilescope {
namespace {

/// `live` refers to the names in nodes that stay, whose addresses do not change.
int64_t sweepGraph(onnx::GraphProto& graph, std::unordered_set<std::string_view>& live) {
  const auto isLive = [&](const std::string& name) { return !name.empty() && live.contains(name); };
  for (const auto& output : graph.output()) live.insert(output.name());
  for (const auto& annotation : graph.quantization_annotation()) {
    for (const auto& parameter : annotation.quant_parameter_tensor_names())
      live.insert(parameter.value());
  }
  const auto isNeeded = [&](const onnx::NodeProto& node) {
    return node.output().empty() || std::ranges::any_of(node.output(), isLive);
  };
  int64_t removed = 0;
  for (auto node = graph.mutable_node()->rbegin(); node != graph.mutable_node()->rend(); ++node) {
    if (!isNeeded(*node)) continue;
    live.insert(node->input().begin(), node->input().end());
    for (onnx::GraphProto* inner : subgraphsOf(*node)) removed += sweepGraph(*inner, live);
  }
  removed += graph.node_size();
  eraseIf(*graph.mutable_node(), std::not_fn(isNeeded));
  eraseIf(*graph.mutable_initializer(), [&](const auto& tensor) { return !isLive(tensor.name()); });
  eraseIf(*graph.mutable_sparse_initializer(),
          [&](const auto& tensor) { return !isLive(tensor.values().name()); });
  eraseIf(*graph.mutable_value_info(), [&](const auto& info) { return !isLive(info.name()); });
  return removed - graph.node_size();
}

}  // namespace

int64_t removeDeadNodes(onnx::GraphProto& graph) {
  std::unordered_set<std::string_view> live;
  live.reserve(2 * static_cast<size_t>(graph.node_size()));
  return sweepGraph(graph, live);
}

}  // namespace tilescope

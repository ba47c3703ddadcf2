#include "draw/node_kinds.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace tilescope {
namespace {

struct OperatorKind {
  const char* colour;
  /// A type is of the kind if its name holds one of them.
  std::vector<std::string_view> words;
};

const std::array<OperatorKind, 6> kOperatorKinds = {{
    {"#3557a7",
     {"Conv", "MatMul", "Gemm", "GEMM", "LSTM", "GRU", "RNN", "Attention", "Einsum",
      "FullyConnection"}},
    {"#2e8b57", {"Norm", "LRN"}},
    {"#b23a48",
     {"Relu", "Sigmoid", "Tanh", "elu", "Elu", "Swish", "Softmax", "Softplus", "Clip", "Erf"}},
    {"#1b8a9a", {"Pool", "Reduce", "ArgM", "TopK", "Bincount"}},
    {"#8a6d3b",
     {"Reshape", "Transpose", "TransData", "queeze", "Flatten", "Concat", "Split", "Slice",
      "Gather", "Scatter", "Expand", "Broadcast", "Tile", "Pad", "Resize", "Cast"}},
    {"#7b4fa3", {"If", "Loop", "While", "Scan", "Case", "PartitionedCall"}},
}};

bool isOfKind(std::string_view type, const OperatorKind& kind) {
  return std::ranges::any_of(
      kind.words, [&](std::string_view word) { return type.find(word) != std::string_view::npos; });
}

/// Empty if it is absent, or has its usual value. A list of equal values is given once.
std::string mainAttributeText(const Node& node, std::string_view name, int64_t usual) {
  if (const auto value = node.attributes.integer(name))
    return *value != usual ? std::to_string(*value) : "";
  const auto* values = node.attributes.get<std::vector<int64_t>>(name);
  constexpr size_t kMostValues = 6;
  if (values == nullptr || values->empty() || values->size() > kMostValues) return {};
  if (std::ranges::min(*values) != std::ranges::max(*values)) return join(*values, ",");
  return values->front() != usual ? std::to_string(values->front()) : "";
}

}  // namespace

bool isLayer(std::string_view type) { return isOfKind(type, kOperatorKinds.front()); }

const char* stripeOf(const Node& node) {
  const auto* kind = std::ranges::find_if(
      kOperatorKinds, [&](const OperatorKind& each) { return isOfKind(node.type, each); });
  return kind != kOperatorKinds.end() ? kind->colour : nullptr;
}

std::string_view inputRoleOf(const Node& node, size_t port) {
  const bool hasWeights = node.type.starts_with("Conv") || node.type == "Gemm";
  return !hasWeights || port > 2 ? "" : std::array{"X", "W", "B"}[port];
}

std::optional<std::vector<int64_t>> constantShapeOf(const Graph& graph, TensorId id) {
  if (id == kNone) return std::nullopt;
  const Tensor& tensor = graph.tensors[id];
  const Node& producer = graph.nodes[tensor.producer];
  if (!producer.isConstant()) return std::nullopt;
  if (const Constant* value = producer.attributes.constant("value")) return value->shape;
  return tensor.stored ? tensor.stored->shape : std::nullopt;
}

std::string parametersText(const Graph& graph, const Node& node) {
  std::vector<std::string> parts;
  for (const TensorId input : node.inputs) {
    const auto shape = constantShapeOf(graph, input);
    if (shape && shape->size() >= 2 && parts.empty()) parts.push_back("W " + join(*shape, "×"));
  }
  constexpr int64_t kNeverUsual = INT64_MIN;
  for (const auto& [name, label, usual] : {std::tuple("kernel_shape", "kernel", kNeverUsual),
                                           {"strides", "stride", 1},
                                           {"group", "groups", 1},
                                           {"groups", "groups", 1},
                                           {"axis", "axis", kNeverUsual},
                                           {"axes", "axes", kNeverUsual},
                                           {"perm", "perm", kNeverUsual}}) {
    // The weights show the kernel's size.
    if (!parts.empty() && label == std::string_view("kernel")) continue;
    if (const std::string value = mainAttributeText(node, name, usual); !value.empty())
      parts.push_back(label + (" " + value));
  }
  return join(parts, ", ");
}

std::vector<std::pair<std::string, int64_t>> countTypes(const Graph& graph,
                                                        std::span<const NodeId> nodes) {
  std::map<std::string_view, int64_t> counts;
  for (const NodeId id : nodes) {
    const Node& node = graph.nodes[id];
    if (!node.isConstant() && !node.isData() && node.type != "NetOutput") ++counts[node.type];
  }
  std::vector<std::pair<std::string, int64_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second; });
  return ranked;
}

}  // namespace tilescope

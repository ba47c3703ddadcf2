// Merges the nodes that do the same to the same tensors.

#include <algorithm>

#include "base/text.h"
#include "rewrite/rewrite.h"

namespace tilescope::rewrites {
namespace {

// Larger constants are weights, which are rarely equal.
constexpr int64_t kMostComparedBytes = 1024;

void appendPart(std::string& key, std::string_view part) {
  key += std::to_string(part.size()) + ':';
  key += part;
}

/// Equal for two nodes only if they give the same outputs.
std::string repeatKeyOf(const ModelEditor& editor, NodeId id) {
  const Node& node = editor.node(id);
  std::string key = std::to_string(node.owner) + ' ';
  appendPart(key, node.domain + ':' + node.type);
  for (const TensorId output : node.outputs) key += output != kNone ? '+' : '-';
  for (const TensorId input : node.inputs) {
    const TensorId source = editor.sourceOf(input);
    const auto value = editor.valueOf(source, kMostComparedBytes);
    appendPart(key, value ? std::string(nameOf(value->type())) + join(value->shape(), ",") + '=' +
                                value->bytes()
                          : std::to_string(source));
  }
  std::vector<std::string> attributes;
  for (const auto& attribute : editor.proto(id).attribute())
    attributes.push_back(attribute.SerializeAsString());
  std::ranges::sort(attributes);
  key += '|';
  for (const std::string& attribute : attributes) appendPart(key, attribute);
  return key;
}

Result<std::vector<NodeId>> mergeRepeats(ModelEditor& editor, const FixOptions& /*options*/) {
  const auto isOutput = [&](TensorId id) { return id != kNone && editor.isOutput(id); };
  std::unordered_map<std::string, NodeId> firsts;
  std::vector<NodeId> merged;
  for (const NodeId id : editor.editableNodes()) {
    const Node& node = editor.node(id);
    if (!node.subgraphs.empty() || drawsRandomly(node) || node.type == "Dropout") continue;
    const auto [first, isNew] = firsts.try_emplace(repeatKeyOf(editor, id), id);
    if (isNew || std::ranges::any_of(node.outputs, isOutput)) continue;
    for (size_t port = 0; port < node.outputs.size(); ++port) {
      if (node.outputs[port] != kNone)
        editor.redirect(node.outputs[port], editor.node(first->second).outputs[port]);
    }
    editor.remove(id);
    merged.push_back(id);
  }
  return merged;
}

}  // namespace

const Rewrite kMergeRepeats = {
    "merge_repeats",
    [](int64_t count) { return Message("merged {} nodes into their equals", count); },
    Rewrite::Role::CleansUp, mergeRepeats};

}  // namespace tilescope::rewrites

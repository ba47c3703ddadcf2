// Turns a chain of reshapes, or of transposes, into one node. A Reshape whose sizes are computed
// gets constant ones, where 0 and -1 can stand for those that are free.

#include <algorithm>

#include "graph/axis_use.h"
#include "rewrite/node_builder.h"
#include "rewrite/onnx_fields.h"
#include "rewrite/rewrite.h"

namespace tilescope::rewrites {
namespace {

// Before it, a Reshape had its sizes in an attribute.
constexpr int64_t kFirstOpsetWithShapeInput = 5;

/// The second input of a Reshape from `source` to `target`, if a constant can say it.
std::optional<std::vector<int64_t>> constantSizesFor(const Dims& source, const Dims& target) {
  std::vector<int64_t> sizes;
  bool mayBeEmpty = false;
  for (size_t axis = 0; axis < target.size(); ++axis) {
    const Expr& dim = target[axis];
    if (dim == 0) return std::nullopt;
    const bool isCopied = !dim.isConstant() && axis < source.size() && source[axis] == dim;
    mayBeEmpty |= isCopied && !surelyLess(0, dim);
    sizes.push_back(dim.constant().value_or(isCopied ? 0 : -1));
  }
  // The size that -1 stands for cannot be worked out beside one of 0.
  return std::ranges::count(sizes, -1) <= (mayBeEmpty ? 0 : 1) ? std::optional(sizes)
                                                               : std::nullopt;
}

/// The node before, if nothing else reads its output; otherwise null.
const Node* soleProducerOf(const ModelEditor& editor, const Node& node) {
  const Tensor& input = editor.graph().tensors[node.inputs.front()];
  const Node& producer = editor.node(input.producer);
  const bool fits = input.consumers.size() == 1 && producer.owner == node.owner &&
                    !producer.inputs.empty() && producer.inputs.front() != kNone;
  return fits ? &producer : nullptr;
}

bool mergeReshape(ModelEditor& editor, NodeId id) {
  const Node& node = editor.node(id);
  TensorId start = node.inputs.front();
  // Only the last node of a chain is rewritten, which leaves the others dead.
  const auto& readers = editor.graph().tensors[node.outputs.front()].consumers;
  if (readers.size() == 1 && isView(editor.node(readers.front())) &&
      editor.node(readers.front()).inputs.front() == node.outputs.front() &&
      editor.factsOf(editor.node(readers.front()).outputs.front()).isStatic()) {
    return false;
  }
  for (const Node* link = &node;
       (link = soleProducerOf(editor, *link)) != nullptr && isView(*link);)
    start = link->inputs.front();
  const bool computesSizes = node.type == "Reshape" && node.inputs.size() == 2 &&
                             editor.constantOf(node.inputs[1]) == nullptr;
  const auto& target = editor.factsOf(node.outputs.front()).dims;
  for (const TensorId source : {start, node.inputs.front()}) {
    if (!target || (source == node.inputs.front() && !computesSizes)) continue;
    const auto sizes = constantSizesFor(editor.factsOf(source).dims.value_or(Dims()), *target);
    if (!sizes) continue;
    NodeBuilder builder(editor, id);
    builder.become("Reshape", {editor.nameOf(source), builder.list(*sizes)});
    return true;
  }
  return false;
}

bool mergeTranspose(ModelEditor& editor, NodeId id) {
  const Node& node = editor.node(id);
  const Node* before = soleProducerOf(editor, node);
  if (before == nullptr || before->type != "Transpose" || !before->domain.empty()) return false;
  const auto* first = before->attributes.get<std::vector<int64_t>>("perm");
  const auto* second = node.attributes.get<std::vector<int64_t>>("perm");
  if (first == nullptr || second == nullptr || second->empty() ||
      !std::ranges::is_permutation(*first, *second) || std::ranges::min(*second) < 0 ||
      std::ranges::max(*second) >= std::ssize(*first)) {
    return false;
  }
  onnx::NodeProto& proto = editor.editNode(id);
  proto.set_input(0, editor.nameOf(before->inputs.front()));
  onnx::AttributeProto& order = resetAttribute(proto, "perm", onnx::AttributeProto::INTS);
  for (const int64_t axis : *second) order.add_ints((*first)[axis]);
  return true;
}

Result<std::vector<NodeId>> mergeViews(ModelEditor& editor, const FixOptions& /*options*/) {
  std::vector<NodeId> merged;
  if (editor.graph().opset < kFirstOpsetWithShapeInput) return merged;
  for (const NodeId id : editor.editableNodes()) {
    const Node& node = editor.node(id);
    if (!node.domain.empty() || node.inputs.empty() || node.inputs.front() == kNone ||
        node.outputs.front() == kNone)
      continue;
    if (isView(node) ? mergeReshape(editor, id)
                     : node.type == "Transpose" && mergeTranspose(editor, id))
      merged.push_back(id);
  }
  return merged;
}

}  // namespace

const Rewrite kMergeViews = {
    "merge_views",
    [](int64_t count) { return Message("simplified {} reshapes and transposes", count); },
    Rewrite::Role::CleansUp, mergeViews};

}  // namespace tilescope::rewrites

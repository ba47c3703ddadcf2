// Removes the nodes that give one of their inputs back unchanged.

#include <algorithm>

#include "graph/axis_use.h"
#include "rewrite/onnx_fields.h"
#include "rewrite/rewrite.h"

namespace tilescope::rewrites {
namespace {

// A neutral operand is a scalar as a rule, and reading every bias would be slow.
constexpr int64_t kMostNeutralBytes = 256;

class NoOpFinder {
 public:
  NoOpFinder(const ModelEditor& editor, const Node& node) : editor_(editor), node_(node) {}

  /// The input that the first output equals; kNone if there is none.
  TensorId find() const {
    if (node_.type == "Identity") return inputAt(0);
    if (node_.type == "Where") {
      const size_t port = isFilled(0, 1) ? 1 : 2;
      return isFilled(0, port == 1 ? 1 : 0) && keepsForm(port) ? inputAt(port) : kNone;
    }
    if (keepsForm(0) && keepsFirstInput()) return inputAt(0);
    const bool keepsSecond =
        ((node_.type == "Mul" || node_.type == "And") && isFilled(0, 1)) ||
        ((node_.type == "Or" || (node_.type == "Add" && isIntegral())) && isFilled(0, 0));
    return keepsSecond && keepsForm(1) ? inputAt(1) : kNone;
  }

 private:
  TensorId inputAt(size_t port) const {
    return port < node_.inputs.size() ? node_.inputs[port] : kNone;
  }

  bool isFilled(size_t port, double value) const {
    const auto array = editor_.valueOf(inputAt(port), kMostNeutralBytes);
    return array && array->isFilledWith(value);
  }

  /// Adding zero to a float turns -0 into 0.
  bool isIntegral() const { return isInteger(editor_.factsOf(node_.outputs.front()).type); }

  /// Whether the output has the type and the shape of an input.
  bool keepsForm(size_t port) const {
    if (inputAt(port) == kNone) return false;
    const TensorFacts& input = editor_.factsOf(inputAt(port));
    const TensorFacts& output = editor_.factsOf(node_.outputs.front());
    const auto isSure = [](const Expr& dim) { return !dim.isApproximate(true); };
    return input.type == output.type && onnxNumberOf(input.type) != 0 &&
           (node_.type == "Cast" ||
            (input.dims && input.dims == output.dims && std::ranges::all_of(*output.dims, isSure)));
  }

  bool keepsFirstInput() const {
    const std::string& type = node_.type;
    if (isView(node_) || type == "Cast" || type == "CastLike" || type == "Expand" || type == "Tile")
      return true;
    if (type == "Concat" || type == "Max" || type == "Min" || type == "Sum")
      return node_.inputs.size() == 1;
    if (type == "Split") return node_.outputs.size() == 1;
    if (type == "Slice") return inputAt(4) == kNone || isFilled(4, 1);
    if (type == "Pad") return isFilled(1, 0);
    if (type == "Dropout") return inputAt(2) == kNone || isFilled(2, 0);
    if (type == "Transpose") {
      const auto* order = node_.attributes.get<std::vector<int64_t>>("perm");
      return order != nullptr && !order->empty() && std::ranges::is_sorted(*order);
    }
    if (type == "Mul" || type == "Div" || type == "Pow" || type == "And") return isFilled(1, 1);
    return (type == "Sub" || type == "Or" || (type == "Add" && isIntegral())) && isFilled(1, 0);
  }

  const ModelEditor& editor_;
  const Node& node_;
};

Result<std::vector<NodeId>> removeNoOps(ModelEditor& editor, const FixOptions& /*options*/) {
  const auto isRead = [&](TensorId id) {
    return id != kNone && !editor.graph().tensors[id].consumers.empty();
  };
  std::vector<NodeId> removed;
  for (const NodeId id : editor.editableNodes()) {
    const Node& node = editor.node(id);
    const TensorId output = node.outputs.front();
    if (!node.domain.empty() || output == kNone || editor.isOutput(output) ||
        std::ranges::any_of(std::span(node.outputs).subspan(1), isRead)) {
      continue;
    }
    const TensorId source = NoOpFinder(editor, node).find();
    if (source == kNone) continue;
    editor.redirect(output, editor.sourceOf(source));
    editor.remove(id);
    removed.push_back(id);
  }
  return removed;
}

}  // namespace

const Rewrite kRemoveNoOps = {
    "remove_no_ops",
    [](int64_t count) { return Message("removed {} nodes that change nothing", count); },
    Rewrite::Role::CleansUp, removeNoOps};

}  // namespace tilescope::rewrites

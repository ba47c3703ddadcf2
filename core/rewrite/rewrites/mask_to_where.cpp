// `y[mask] = f(x[mask])` is exported as NonZero, gathers and a scatter, between which every size
// depends on the mask. This computes f for all positions, and chooses with Where.

#include <algorithm>
#include <numeric>

#include "rewrite/node_builder.h"
#include "rewrite/rewrite.h"
#include "rewrite/rewrites/mask_region.h"

namespace tilescope::rewrites {
namespace {

class MaskRewriter {
 public:
  MaskRewriter(ModelEditor& editor, NodeId nonZero, MaskRegion region)
      : editor_(editor),
        nonZero_(nonZero),
        region_(std::move(region)),
        maskDims_(*editor.factsOf(editor.node(nonZero).inputs.front()).dims) {}

  void rewrite() {
    NodeBuilder builder(editor_, nonZero_);
    mask_ = builder.cast(inputOf(nonZero_, 0), DataType::Bool);
    builder.become("Identity",
                   {builder.unravel(builder.countElementsOf(mask_), mask_, std::ssize(maskDims_))});
    for (const NodeId id : region_.nodes) {
      if (!replaceGather(id)) guardOperand(id);
    }
    for (const NodeId id : region_.scatters) {
      if (!replaceScatter(id)) guardScatter(id);
    }
    for (const auto& [tensor, rows] : region_.rows) editor_.noteChanged(tensor);
  }

 private:
  std::string inputOf(NodeId id, int port) const { return editor_.proto(id).input(port); }
  const TensorFacts& factsAt(NodeId id, size_t port) const {
    return editor_.factsOf(editor_.node(id).inputs[port]);
  }

  /// Whether the indices are the picked positions and nothing more, in a tensor whose first axes
  /// are the mask's. All positions are then that tensor in its own order.
  bool indexesByPosition(NodeId id) const {
    const Node& node = editor_.node(id);
    const MaskRegion::Rows* indices = region_.rowsOf(node.inputs[1]);
    const auto& data = factsAt(id, 0).dims;
    std::vector<int64_t> axes(maskDims_.size());
    std::iota(axes.begin(), axes.end(), 0);
    const auto isFixed = [](const Expr& dim) { return dim.constant() > 0; };
    if (indices == nullptr || !indices->tags || indices->tags->integers() != axes || !data ||
        region_.rowsOf(node.inputs[0]) != nullptr || data->size() < axes.size() ||
        !std::equal(maskDims_.begin(), maskDims_.end(), data->begin())) {
      return false;
    }
    const Dims& indexDims = *factsAt(id, 1).dims;
    return std::ranges::all_of(
               indexDims,
               [&](const Expr& dim) { return isFixed(dim) || dim == indexDims[indices->axis]; }) &&
           (node.type == "Gather"
                ? axes.size() == 1 && node.attributes.integer("axis").value_or(0) == 0
                : indexDims.back() == std::ssize(axes) && !node.attributes.isTrue("batch_dims"));
  }

  bool replaceGather(NodeId id) {
    const Node& node = editor_.node(id);
    if ((node.type != "Gather" && node.type != "GatherND") || !indexesByPosition(id)) return false;
    const int64_t rowAxis = region_.rowsOf(node.outputs.front())->axis;
    std::vector<int64_t> sizes;
    for (const Expr& dim : *editor_.factsOf(node.outputs.front()).dims)
      sizes.push_back(std::ssize(sizes) == rowAxis ? -1 : dim.constant().value_or(0));
    if (std::ranges::count(sizes, 0) > 0) return false;
    NodeBuilder builder(editor_, id);
    builder.become("Reshape", {inputOf(id, 0), builder.list(sizes)});
    return true;
  }

  bool replaceScatter(NodeId id) {
    const Node& node = editor_.node(id);
    if (node.type != "ScatterND" || node.attributes.text("reduction", "none") != "none" ||
        !indexesByPosition(id))
      return false;
    NodeBuilder builder(editor_, id);
    const std::string data = inputOf(id, 0);
    const std::vector<int64_t> ones(factsAt(id, 0).dims->size() - maskDims_.size(), 1);
    const std::string maskShape =
        builder.add("Concat", {builder.add("Shape", {mask_}), builder.list(ones)}, {{"axis", 0}});
    const std::string updates =
        builder.add("Reshape", {inputOf(id, 2), builder.add("Shape", {data})});
    builder.become("Identity", {builder.select(builder.add("Reshape", {mask_, maskShape}), updates,
                                               data, factsAt(id, 0).type)});
    return true;
  }

  /// Makes an input hold `otherwise` in the rows that were not picked.
  void maskInput(NodeId id, int port, const std::function<std::string(NodeBuilder&)>& otherwise) {
    NodeBuilder builder(editor_, id);
    const TensorFacts& facts = factsAt(id, port);
    std::vector<int64_t> sizes(facts.dims->size(), 1);
    sizes[region_.rowsOf(editor_.node(id).inputs[port])->axis] = -1;
    const std::string picked = builder.reshape(mask_, sizes);
    const std::string masked =
        builder.select(picked, inputOf(id, port), otherwise(builder), facts.type);
    editor_.editNode(id).set_input(port, masked);
  }

  void maskInput(NodeId id, int port, double otherwise) {
    maskInput(id, port, [&](NodeBuilder& builder) {
      return builder.constant(Array::scalar(factsAt(id, port).type, otherwise));
    });
  }

  /// A row that was not picked may hold an index that is out of range, or a divisor of zero.
  void guardOperand(NodeId id) {
    const Node& node = editor_.node(id);
    if (node.inputs.size() < 2 || region_.rowsOf(node.inputs[1]) == nullptr ||
        !factsAt(id, 1).isRuntimeData)
      return;
    if (node.type.starts_with("Gather") || node.type.starts_with("Scatter")) maskInput(id, 1, 0);
    if ((node.type == "Div" || node.type == "Mod") && isInteger(factsAt(id, 1).type))
      maskInput(id, 1, 1);
  }

  /// The scatter stays, and the rows that were not picked write what is there already.
  void guardScatter(NodeId id) {
    const Node& node = editor_.node(id);
    if (node.attributes.text("reduction") == "add") {
      maskInput(id, 1, 0);
      return maskInput(id, 2, -0.0);
    }
    maskInput(id, 2, [&](NodeBuilder& builder) {
      if (node.type == "ScatterND")
        return builder.add("GatherND", {inputOf(id, 0), inputOf(id, 1)});
      return builder.add("GatherElements", {inputOf(id, 0), inputOf(id, 1)},
                         {{"axis", node.attributes.integer("axis").value_or(0)}});
    });
  }

  ModelEditor& editor_;
  NodeId nonZero_;
  MaskRegion region_;
  const Dims& maskDims_;
  /// The name of the mask, as booleans.
  std::string mask_;
};

/// Writes a Compress as a Gather, so that it shares its count with a NonZero of the same mask.
void shareCount(ModelEditor& editor, NodeId id) {
  const Node& node = editor.node(id);
  if (node.type != "Compress" || node.inputs.size() != 2 || node.inputs[1] == kNone) return;
  const auto isNonZero = [&](NodeId reader) { return editor.node(reader).type == "NonZero"; };
  if (std::ranges::none_of(editor.graph().tensors[node.inputs[1]].consumers, isNonZero)) return;
  NodeBuilder builder(editor, id);
  const auto axis = node.attributes.integer("axis");
  const std::string data = editor.nameOf(node.inputs[0]);
  const std::string positions = builder.add("NonZero", {editor.nameOf(node.inputs[1])});
  builder.become("Gather",
                 {axis ? data : builder.reshape(data, {-1}), builder.reshape(positions, {-1})},
                 {{"axis", axis.value_or(0)}});
}

Result<std::vector<NodeId>> turnMasksIntoWhere(ModelEditor& editor, const FixOptions& options) {
  std::vector<NodeId> rewritten;
  if (editor.graph().opset < NodeBuilder::kFirstOpset) return rewritten;
  // The user has chosen another rewrite for these.
  std::set<std::optional<NodeId>> taken;
  for (const std::string& name : options.splitAt) taken.insert(editor.findSuccessor(name));
  for (const auto& [name, cap] : options.caps) taken.insert(editor.findSuccessor(name));
  for (const NodeId id : editor.editableNodes()) {
    if (!taken.contains(id)) shareCount(editor, id);
  }
  // The new NonZero nodes must merge with their equals first.
  if (editor.hasEdits()) return rewritten;
  for (const NodeId id : editor.editableNodes()) {
    if (editor.node(id).type != "NonZero" || taken.contains(id)) continue;
    auto region = findMaskRegion(editor, id);
    if (!region) continue;
    MaskRewriter(editor, id, std::move(*region)).rewrite();
    rewritten.push_back(id);
  }
  return rewritten;
}

}  // namespace

const Rewrite kMaskToWhere = {
    "mask_to_where",
    [](int64_t count) { return Message("turned {} mask patterns into Where", count); },
    Rewrite::Role::RemovesCause, turnMasksIntoWhere};

}  // namespace tilescope::rewrites

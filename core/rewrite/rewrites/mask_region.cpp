#include "rewrite/rewrites/mask_region.h"

#include <algorithm>

#include "graph/axis_use.h"
#include "graph/evaluate.h"
#include "graph/sample_sizes.h"

namespace tilescope::rewrites {
namespace {

using Rows = MaskRegion::Rows;

constexpr int64_t kMostTags = 1 << 16;

class RegionFinder {
 public:
  RegionFinder(const ModelEditor& editor, const Dims& mask, Expr count)
      : editor_(editor), mask_(mask), count_(std::move(count)) {}

  std::optional<MaskRegion> findFrom(TensorId positions) && {
    Array tags(DataType::Int64, {std::ssize(mask_), 1});
    for (int64_t axis = 0; axis < tags.count(); ++axis) tags.setInteger(axis, axis);
    addRows(positions, {1, true, std::move(tags)});
    // In normal form, a node's id is above those of its producers.
    while (!pending_.empty()) {
      if (!visit(pending_.extract(pending_.begin()).value())) return std::nullopt;
    }
    return std::move(region_);
  }

 private:
  bool mentionsCount(const Expr& expression) const {
    SymbolSet names;
    expression.collectSymbols(names);
    return names.contains(*count_.symbolName());
  }

  void visitReaders(TensorId id) {
    const auto& readers = editor_.graph().tensors[id].consumers;
    pending_.insert(readers.begin(), readers.end());
  }

  void addRows(TensorId id, Rows rows) {
    region_.rows.emplace(id, std::move(rows));
    visitReaders(id);
  }

  /// Nothing unless one axis has exactly the rows, and no other size depends on their number.
  std::optional<int64_t> rowAxisOf(TensorId id) const {
    const auto& dims = editor_.factsOf(id).dims;
    const auto isSure = [&](const Expr& dim) { return editor_.shapes().isExpressible(dim); };
    if (!dims || !std::ranges::all_of(*dims, isSure) ||
        std::ranges::count_if(*dims, [&](const Expr& dim) { return mentionsCount(dim); }) != 1) {
      return std::nullopt;
    }
    const auto axis = std::ranges::find(*dims, count_);
    return axis != dims->end() ? std::optional(axis - dims->begin()) : std::nullopt;
  }

  bool visit(NodeId id) {
    const Node& node = editor_.node(id);
    if (node.isImplicit || !node.subgraphs.empty() || node.outputs.empty() ||
        node.outputs.front() == kNone)
      return false;
    const TensorFacts& facts = editor_.factsOf(node.outputs.front());
    if (facts.values && !facts.isRuntimeData && node.outputs.size() == 1) {
      SymbolSet names;
      facts.collectValueSymbols(names);
      if (!names.contains(*count_.symbolName()))
        return std::ranges::all_of(*facts.values, &Scalar::isKnown);
      sizes_.insert(node.outputs.front());
      visitReaders(node.outputs.front());
      return true;
    }
    for (size_t port = 0; port < node.inputs.size(); ++port) {
      if (sizes_.contains(node.inputs[port]) && !onlyGivesSizes(node, port)) return false;
    }
    const bool isScatter = node.type == "ScatterND" || node.type == "ScatterElements";
    if (isScatter && node.inputs.size() == 3 && region_.rowsOf(node.inputs.front()) == nullptr) {
      region_.scatters.push_back(id);
      return putsRowsBack(node);
    }
    region_.nodes.push_back(id);
    return computeRows(id);
  }

  bool computeRows(NodeId id) {
    const Node& node = editor_.node(id);
    const auto axis = rowAxisOf(node.outputs.front());
    const auto hasThatAxis = [&](TensorId output) {
      return output == kNone || rowAxisOf(output) == axis;
    };
    if (!axis || drawsRandomly(node) || !std::ranges::all_of(node.outputs, hasThatAxis))
      return false;
    const bool isLocal = node.type == "ScatterND" ? editsEachRow(node) : keepsRowsApart(id, *axis);
    // The shape of a tensor that is not local may still be read, so it must be safe to compute.
    const bool cannotFail = node.type == "Range" || node.type == "Add" ||
                            (onlyMovesElements(node) && node.type != "Gather");
    if (!isLocal && !cannotFail) return false;
    std::vector<Array> tags = computeTags(node);
    for (size_t port = 0; port < node.outputs.size(); ++port) {
      if (node.outputs[port] == kNone) continue;
      addRows(node.outputs[port],
              {*axis, isLocal, tags.empty() ? std::nullopt : std::optional(std::move(tags[port]))});
    }
    return true;
  }

  bool keepsRowsApart(NodeId id, int64_t outputAxis) const {
    const Node& node = editor_.node(id);
    if (std::ranges::none_of(node.inputs,
                             [&](TensorId input) { return region_.rows.contains(input); }))
      return node.type == "Expand" || node.type == "ConstantOfShape";
    for (size_t port = 0; port < node.inputs.size(); ++port) {
      const Rows* rows = region_.rowsOf(node.inputs[port]);
      if (rows == nullptr) {
        // These pair the rows with those of another tensor by their numbers.
        const bool isTable =
            node.type == "GatherElements" && port == 0 && isAlong(node, outputAxis);
        const bool isPaired = node.type == "Concat" || node.type == "GatherElements" ||
                              node.type == "ScatterElements" || node.type == "Einsum" ||
                              node.attributes.isTrue("batch_dims");
        if (isPaired && !isTable) return false;

        continue;
      }
      const AxisUse use = useOfAxis(editor_.graph(), editor_.shapes(), id, port, rows->axis);
      if (!rows->isLocal || use.kind != AxisUse::Kind::Separate || use.outputAxis != outputAxis)
        return false;
    }
    return true;
  }

  bool isAlong(const Node& node, int64_t axis) const {
    const int64_t named = node.attributes.integer("axis").value_or(0);
    return named == axis || named + std::ssize(*editor_.factsOf(node.inputs[1]).dims) == axis;
  }

  /// `x[:, i] = y`, which exporters write as a ScatterND whose first index counts the rows.
  bool editsEachRow(const Node& node) const {
    if (node.inputs.size() != 3) return false;
    const Rows* data = region_.rowsOf(node.inputs[0]);
    const Rows* indices = region_.rowsOf(node.inputs[1]);
    const Rows* updates = region_.rowsOf(node.inputs[2]);
    if (data == nullptr || indices == nullptr || updates == nullptr || !data->isLocal ||
        !updates->isLocal || !indices->tags || updates->axis != indices->axis ||
        !isFixedPerRow(node.inputs[1])) {
      return false;
    }
    const int64_t depth = indices->tags->shape().back();
    for (int64_t i = 0; i < indices->tags->count(); ++i) {
      if ((indices->tags->integer(i) == MaskRegion::kRowNumber) != (i % depth == data->axis))
        return false;
    }
    return data->axis < depth;
  }

  /// Whether indices come from sizes and constants alone, so that they are in range for any row.
  bool isFixedPerRow(TensorId id) const { return !editor_.factsOf(id).isRuntimeData; }

  bool putsRowsBack(const Node& node) const {
    const Rows* indices = region_.rowsOf(node.inputs[1]);
    const Rows* updates = region_.rowsOf(node.inputs[2]);
    const auto& data = editor_.factsOf(node.inputs[0]).dims;
    if (indices == nullptr || updates == nullptr || !indices->isLocal || !updates->isLocal ||
        updates->axis != indices->axis || !data ||
        !Array::supports(editor_.factsOf(node.inputs[0]).type)) {
      return false;
    }
    const bool isByElement = node.type == "ScatterElements";
    if (isByElement && !isAlong(node, indices->axis)) return false;
    // Adding zero changes nothing, wherever it is done.
    const std::string_view reduction = node.attributes.text("reduction", "none");
    if (reduction != "none") return reduction == "add";
    if (!indices->tags) return false;
    // No two rows may share a place, so each index must hold the whole position, and fit the data.
    const int64_t depth = isByElement ? 1 : indices->tags->shape().back();
    if (depth < 1 || depth > std::ssize(*data) || indices->tags->count() == 0) return false;
    std::set<int64_t> axesHeld;
    for (int64_t i = 0; i < indices->tags->count(); ++i) {
      const int64_t tag = indices->tags->integer(i);
      const Expr& size = (*data)[isByElement ? indices->axis : i % depth];
      if (tag != indices->tags->integer(i % depth) || (tag >= 0 && !surelyAtMost(mask_[tag], size)))
        return false;
      if (tag >= 0) axesHeld.insert(tag);
    }
    return axesHeld.size() == mask_.size();
  }

  /// Runs the node on the tags of its inputs, with one row. Empty if it computes new values.
  std::vector<Array> computeTags(const Node& node) const {
    const auto blankFor = [&](TensorId id) {
      TensorFacts facts{DataType::Int64, editor_.factsOf(id).dims};
      auto tags = oneOfEach_.allocate(facts, kMostTags);
      for (int64_t i = 0; tags && i < tags->count(); ++i)
        tags->setInteger(i, MaskRegion::kOtherValue);
      return tags;
    };
    const DataType type = editor_.factsOf(node.outputs.front()).type;
    if (type != DataType::Int64 && type != DataType::Int32) return {};
    std::vector<Array> outputs;
    for (const TensorId output : node.outputs) {
      if (auto tags = output != kNone ? blankFor(output) : std::nullopt)
        outputs.push_back(std::move(*tags));
    }
    if (outputs.size() != node.outputs.size()) return {};
    if (node.type == "Range") {
      const bool countsRows =
          editor_.factsOf(node.inputs[0]).fixedIntegers() == std::vector<int64_t>{0} &&
          editor_.factsOf(node.inputs[2]).fixedIntegers() == std::vector<int64_t>{1};
      outputs.front().setInteger(0, MaskRegion::kRowNumber);
      return countsRows ? outputs : std::vector<Array>();
    }
    if (!onlyMovesElements(node) && node.type != "Cast") return {};
    std::vector<std::optional<Array>> given;
    for (size_t port = 0; port < node.inputs.size(); ++port) {
      const Rows* rows = region_.rowsOf(node.inputs[port]);
      if (port > 0 && node.type != "Concat") {
        given.push_back(editor_.valueOf(node.inputs[port], kMostTags));
      } else if (rows != nullptr && !movesRowsWhole(node, port, *rows)) {
        return {};
      } else {
        given.push_back(rows != nullptr && rows->tags ? rows->tags : blankFor(node.inputs[port]));
      }
    }
    std::vector<const Array*> inputs(given.size());
    std::ranges::transform(given, inputs.begin(),
                           [](const auto& each) { return each ? &*each : nullptr; });
    return evaluate(node, inputs, outputs) ? outputs : std::vector<Array>();
  }

  /// Whether the tags of the output tell all: the rows keep their order, and hold nothing that is
  /// neither local nor tagged.
  bool movesRowsWhole(const Node& node, size_t port, const Rows& rows) const {
    const NodeId id = editor_.graph().tensors[node.outputs.front()].producer;
    return (rows.isLocal || rows.tags) &&
           useOfAxis(editor_.graph(), editor_.shapes(), id, port, rows.axis).kind ==
               AxisUse::Kind::Separate;
  }

  const ModelEditor& editor_;
  const Dims& mask_;
  /// How many positions are picked.
  Expr count_;
  SampleSizes oneOfEach_{[](const std::string& /*symbol*/) { return 1; }};
  std::set<NodeId> pending_;
  /// The small tensors that hold the count.
  std::set<TensorId> sizes_;
  MaskRegion region_;
};

}  // namespace

std::optional<MaskRegion> findMaskRegion(const ModelEditor& editor, NodeId nonZero) {
  const Node& node = editor.node(nonZero);
  if (node.inputs.size() != 1 || node.inputs.front() == kNone || node.outputs.front() == kNone)
    return std::nullopt;
  const auto& mask = editor.factsOf(node.inputs.front()).dims;
  const auto& positions = editor.factsOf(node.outputs.front()).dims;
  if (!mask || mask->empty() || !positions || positions->back().symbolName() == nullptr)
    return std::nullopt;
  return RegionFinder(editor, *mask, positions->back()).findFrom(node.outputs.front());
}

}  // namespace tilescope::rewrites

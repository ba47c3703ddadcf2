#include "graph/axis_use.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"

namespace tilescope {
namespace axis_rules {

using Kind = AxisUse::Kind;
using Ints = std::vector<int64_t>;

constexpr AxisUse kMixed{Kind::Mixed};
constexpr AxisUse kUnknown{Kind::Unknown};

constexpr std::string_view kElementwiseTypes =
    "Abs Acos Acosh Add And Asin Asinh Atan Atanh BiasGelu BitShift BitwiseAnd BitwiseNot "
    "BitwiseOr BitwiseXor Cast CastLike Ceil Celu Clip Cos Cosh DequantizeLinear Div Dropout Elu "
    "Equal Erf Exp FastGelu Floor Gelu Greater GreaterOrEqual HardSigmoid HardSwish Identity IsInf "
    "IsNaN LeakyRelu Less LessOrEqual Log Max Mean Min Mish Mod Mul Neg Not Or PRelu Pow "
    "QLinearAdd QLinearMul QLinearSigmoid QuantizeLinear QuickGelu Reciprocal Relu Round Selu "
    "Shrink "
    "Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Sub Sum Swish Tan Tanh ThresholdedRelu Where Xor";
constexpr std::string_view kViewTypes = "Flatten Reshape Squeeze Unsqueeze";

/// One axis of one input of a node whose first output has a known rank.
struct Query {
  const Graph& graph;
  const Shapes& shapes;
  const Node& node;
  size_t port;
  int64_t axis;
  const Dims& dims;
  const Dims& outputDims;

  int64_t rank() const { return std::ssize(dims); }
  int64_t outputRank() const { return std::ssize(outputDims); }
  bool has(size_t input) const { return input < node.inputs.size() && node.inputs[input] != kNone; }
  const TensorFacts& input(size_t index) const {
    static const TensorFacts kAbsent;
    return has(index) ? shapes.tensors[node.inputs[index]] : kAbsent;
  }
  int64_t rankOf(size_t index) const {
    return input(index).dims ? std::ssize(*input(index).dims) : -1;
  }
  int64_t integer(std::string_view name, int64_t otherwise) const {
    return node.attributes.integer(name).value_or(otherwise);
  }
  int64_t resolved(int64_t named) const { return named < 0 ? named + rank() : named; }
  int64_t axisAttribute(int64_t otherwise) const { return resolved(integer("axis", otherwise)); }
  /// Empty if neither is given; nothing if the input's values are not constant.
  std::optional<Ints> attributeOrInput(std::string_view name, size_t index) const {
    if (has(index)) return input(index).fixedIntegers();
    const auto* values = node.attributes.get<Ints>(name);
    return values != nullptr ? *values : Ints();
  }
  int64_t listed(std::string_view name, int64_t index, int64_t otherwise) const {
    const auto* values = node.attributes.get<Ints>(name);
    return values != nullptr && index < std::ssize(*values) ? (*values)[index] : otherwise;
  }
  /// Where the axis is in `axes`.
  std::optional<size_t> placeIn(const Ints& axes) const {
    const auto found = std::ranges::find(axes, axis, [&](int64_t each) { return resolved(each); });
    return found != axes.end() ? std::optional<size_t>(found - axes.begin()) : std::nullopt;
  }
  bool keepsSize() const { return axis < outputRank() && dims[axis] == outputDims[axis]; }

  AxisUse inPlace(Kind kind = Kind::Separate) const { return {kind, axis}; }
  AxisUse fromTheEnd() const { return {Kind::Separate, axis + outputRank() - rank()}; }
  AxisUse mixedIf(bool mixes) const { return inPlace(mixes ? Kind::Mixed : Kind::Separate); }
};

AxisUse view(const Query& q) {
  const auto before = [](const Dims& dims, int64_t end) {
    return product(std::span(dims).first(end));
  };
  const Expr outer = before(q.dims, q.axis);
  const Expr through = outer * q.dims[q.axis];
  for (int64_t axis = 0; axis < q.outputRank(); ++axis) {
    if (q.outputDims[axis] == q.dims[q.axis] && before(q.outputDims, axis) == outer)
      return {Kind::Separate, axis};
  }
  // Joining the axis with its neighbours, or parting them again, keeps the elements in order. It
  // shows in a boundary that both shapes have on either side of the only axis that varies.
  for (int64_t axis = 0; axis < q.outputRank(); ++axis) {
    if (q.outputDims[axis].isConstant()) continue;
    if (before(q.outputDims, axis) == outer || before(q.outputDims, axis + 1) == through ||
        floorMod(q.outputDims[axis], q.dims[q.axis]) == 0)
      return {Kind::Ordered};
  }
  return kUnknown;
}

AxisUse transpose(const Query& q) {
  const Ints order = q.attributeOrInput("perm", 1).value_or(Ints());
  if (order.empty()) return {Kind::Separate, q.rank() - 1 - q.axis};
  const auto place = q.placeIn(order);
  return place ? AxisUse{Kind::Separate, static_cast<int64_t>(*place)} : kUnknown;
}

AxisUse concat(const Query& q) {
  if (q.axis != q.axisAttribute(1)) return q.inPlace();
  // What follows the axis moves when it grows.
  return q.port + 1 == q.node.inputs.size() ? AxisUse{Kind::Ordered} : kUnknown;
}

AxisUse slice(const Query& q) {
  const auto axes = q.attributeOrInput("axes", 3);
  const auto starts = q.attributeOrInput("starts", 1);
  if (!axes) return kUnknown;
  std::optional<size_t> place = q.placeIn(*axes);
  if (axes->empty() && (!starts || q.axis < std::ssize(*starts))) place = q.axis;
  if (!place) return q.inPlace();
  const auto steps = q.attributeOrInput("steps", 4);
  if (!starts || !steps || *place >= starts->size()) return kUnknown;
  const int64_t step = *place < steps->size() ? (*steps)[*place] : 1;
  if ((*starts)[*place] < 0 || step < 0) return kMixed;
  return q.keepsSize() ? q.inPlace() : AxisUse{Kind::Ordered};
}

AxisUse pad(const Query& q) {
  const auto pads = q.attributeOrInput("pads", 1);
  if (!pads || q.has(3) || std::ssize(*pads) != 2 * q.rank())
    return q.keepsSize() ? q.inPlace(Kind::Ordered) : kUnknown;
  if ((*pads)[q.axis + q.rank()] > 0) return kMixed;
  return (*pads)[q.axis] == 0 && q.keepsSize() ? q.inPlace() : AxisUse{Kind::Ordered};
}

AxisUse resize(const Query& q) {
  if (q.keepsSize()) return q.inPlace();
  const bool repeats = q.node.attributes.text("mode", "nearest") == "nearest" &&
                       q.axis < q.outputRank() &&
                       floorMod(q.outputDims[q.axis], q.dims[q.axis]) == 0;
  return repeats ? q.inPlace(Kind::Ordered) : kMixed;
}

/// An index that counts from the end reads the padding.
AxisUse indexedAxis(const Query& q) {
  const auto isNegative = [](int64_t index) { return index < 0; };
  return std::ranges::any_of(q.input(1).fixedIntegers().value_or(Ints()), isNegative)
             ? kMixed
             : AxisUse{Kind::Ordered};
}

AxisUse gather(const Query& q) {
  const int64_t named = q.integer("axis", 0);
  const int64_t along = named < 0 ? named + q.rankOf(0) : named;
  if (q.port == 1) return {Kind::Separate, along + q.axis};
  if (q.axis == along) return indexedAxis(q);
  return q.axis < along ? q.inPlace() : q.fromTheEnd();
}

AxisUse gatherElements(const Query& q) {
  return q.port == 0 && q.axis == q.axisAttribute(0) ? indexedAxis(q) : q.inPlace();
}

/// How many axes of the data the indices of a GatherND or ScatterND name.
std::optional<int64_t> indexDepth(const Query& q) {
  return q.rankOf(1) > 0 ? q.input(1).dims->back().constant() : std::nullopt;
}

AxisUse gatherND(const Query& q) {
  const int64_t batch = q.integer("batch_dims", 0);
  const auto depth = indexDepth(q);
  if (!depth) return kUnknown;
  if (q.port == 1 || q.axis < batch) return q.inPlace();
  return q.axis < batch + *depth ? indexedAxis(q) : q.fromTheEnd();
}

/// Indices that follow from sizes alone are positions. Those of padded data may point anywhere.
AxisUse scatteredRows(const Query& q) {
  return q.input(1).isRuntimeData ? kMixed : AxisUse{Kind::Ordered};
}

AxisUse scatterND(const Query& q) {
  const auto depth = indexDepth(q);
  if (!depth) return kUnknown;
  if (q.port == 0) return q.inPlace(q.axis < *depth ? Kind::Ordered : Kind::Separate);
  return q.axis < q.rankOf(1) - 1 ? scatteredRows(q) : q.fromTheEnd();
}

AxisUse scatterElements(const Query& q) {
  if (q.axis != q.axisAttribute(0)) return q.inPlace();
  return q.port == 0 ? q.inPlace(Kind::Ordered) : scatteredRows(q);
}

AxisUse reduceOver(const Query& q, const Ints& axes) {
  if (q.placeIn(axes)) return kMixed;
  if (q.rank() == q.outputRank()) return q.inPlace();
  const auto isEarlier = [&](int64_t axis) { return q.resolved(axis) < q.axis; };
  return {Kind::Separate, q.axis - std::ranges::count_if(axes, isEarlier)};
}

AxisUse reduce(const Query& q) {
  const auto axes = q.attributeOrInput("axes", 1);
  if (!axes) return kUnknown;
  return axes->empty() && q.integer("noop_with_empty_axes", 0) == 0 ? kMixed : reduceOver(q, *axes);
}

AxisUse softmax(const Query& q) {
  // Before opset 13, it ran over all the axes from the named one on.
  return q.mixedIf(q.graph.opset < 13 ? q.axis >= q.axisAttribute(1)
                                      : q.axis == q.axisAttribute(-1));
}

AxisUse cumulativeSum(const Query& q) {
  const auto along = q.input(1).fixedIntegers();
  if (!along) return kUnknown;
  if (!q.placeIn(*along)) return q.inPlace();
  return q.inPlace(q.integer("reverse", 0) != 0 ? Kind::Mixed : Kind::Ordered);
}

AxisUse matMul(const Query& q) {
  const bool isLeft = q.port == 0;
  if (q.rank() == 1 || q.axis == q.rank() - (isLeft ? 1 : 2)) return kMixed;
  const int64_t otherRank = q.rankOf(isLeft ? (q.node.type == "QLinearMatMul" ? 3 : 1) : 0);
  if (otherRank != 1) return q.fromTheEnd();
  return {Kind::Separate, std::min(q.axis, q.outputRank() - 1)};
}

AxisUse gemm(const Query& q) {
  if (q.port == 2) return q.fromTheEnd();
  const bool isTransposed = q.integer(q.port == 0 ? "transA" : "transB", 0) != 0;
  const int64_t axis = isTransposed ? 1 - q.axis : q.axis;
  return std::cmp_equal(axis, q.port) ? AxisUse{Kind::Separate, axis} : kMixed;
}

AxisUse einsum(const Query& q) {
  std::string equation(q.node.attributes.text("equation"));
  std::erase(equation, ' ');
  const size_t arrow = equation.find("->");
  const auto terms = splitAt(std::string_view(equation).substr(0, arrow), ",");
  if (arrow == std::string::npos || equation.find('.') != std::string::npos ||
      q.port >= terms.size() || std::ssize(terms[q.port]) != q.rank()) {
    return kUnknown;
  }
  const size_t place = equation.find(terms[q.port][q.axis], arrow);
  if (place == std::string::npos) return kMixed;
  return {Kind::Separate, static_cast<int64_t>(place - arrow - 2)};
}

/// The extent of a convolution's or a pooling's window along the axis; 0 if it is not known.
int64_t windowOf(const Query& q) {
  const size_t weights = q.node.type == "QLinearConv" ? 3 : 1;
  const int64_t stored =
      q.rankOf(weights) == q.rank() ? (*q.input(weights).dims)[q.axis].constant().value_or(0) : 0;
  const int64_t size = q.listed("kernel_shape", q.axis - 2, stored);
  return size == 0 ? 0 : (size - 1) * q.listed("dilations", q.axis - 2, 1) + 1;
}

int64_t endPadOf(const Query& q) { return q.listed("pads", q.rank() + q.axis - 4, 0); }

bool padsItself(const Query& q) { return q.node.attributes.text("auto_pad").starts_with("SAME"); }

AxisUse window(const Query& q) {
  if (q.port != 0) return kUnknown;
  if (q.axis < 2) return q.mixedIf(q.axis == 1 && q.node.type.find("Conv") != std::string::npos);
  if (windowOf(q) == 1 && q.keepsSize()) return q.inPlace();
  const bool passesTheEdge = endPadOf(q) > 0 || padsItself(q) || q.integer("ceil_mode", 0) != 0;
  return q.inPlace(passesTheEdge ? Kind::Mixed : Kind::Ordered);
}

AxisUse transposedConvolution(const Query& q) {
  if (q.port != 0) return kUnknown;
  if (q.axis < 2) return q.mixedIf(q.axis == 1);
  // The window of the first padded position starts one stride after that of the last true one.
  const int64_t overlap = windowOf(q) - q.listed("strides", q.axis - 2, 1) - endPadOf(q) +
                          q.listed("output_padding", q.axis - 2, 0);
  return q.inPlace(overlap > 0 || windowOf(q) == 0 ? Kind::Mixed : Kind::Ordered);
}

AxisUse recurrent(const Query& q) {
  const int64_t timeAxis = q.integer("layout", 0);
  const AxisUse batch{Kind::Separate, timeAxis == 0 ? 2 : 0};
  if (q.port != 0) return q.port >= 4 && q.port <= 6 ? batch : kUnknown;
  if (q.axis != timeAxis) return q.axis == 2 ? kMixed : batch;
  const auto isRead = [&](TensorId id) {
    return id != kNone && !q.graph.tensors[id].consumers.empty();
  };
  const bool endsEarly = q.node.attributes.text("direction", "forward") == "forward" &&
                         std::ranges::none_of(std::span(q.node.outputs).subspan(1), isRead);
  return {endsEarly ? Kind::Ordered : Kind::Mixed, timeAxis};
}

AxisUse attention(const Query& q) {
  if (q.axis == 0) return q.inPlace();
  if (!q.node.domain.empty()) return kUnknown;
  if (q.port == 0 || q.port == 3)
    return q.port == 0 ? q.inPlace(Kind::Ordered) : AxisUse{Kind::Ordered};
  return q.integer("is_causal", 0) != 0 ? AxisUse{Kind::Ordered} : kMixed;
}

using Rule = AxisUse (*)(const Query&);

std::unordered_map<std::string_view, Rule> makeRules() {
  std::unordered_map<std::string_view, Rule> rules;
  const auto add = [&](std::string_view types, Rule rule) {
    for (const std::string_view type : splitAt(types, " ")) rules[type] = rule;
  };
  using Q = const Query&;
  add(kElementwiseTypes, [](Q q) { return q.fromTheEnd(); });
  add(kViewTypes, view);
  add("Expand", [](Q q) { return q.fromTheEnd(); });
  add("Transpose", transpose);
  add("Concat", concat);
  add("Slice", slice);
  add("Pad", pad);
  add("Resize Upsample", resize);
  add("Split Tile", [](Q q) { return q.keepsSize() ? q.inPlace() : kUnknown; });
  add("Gather", gather);
  add("GatherElements", gatherElements);
  add("GatherND", gatherND);
  add("ScatterND", scatterND);
  add("Scatter ScatterElements", scatterElements);
  add("OneHot", [](Q q) { return q.integer("axis", -1) == -1 ? q.inPlace() : kUnknown; });
  add("ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd "
      "ReduceSum ReduceSumSquare",
      reduce);
  add("ArgMax ArgMin", [](Q q) { return reduceOver(q, {q.integer("axis", 0)}); });
  add("Softmax LogSoftmax Hardmax", softmax);
  add("TopK LpNormalization", [](Q q) { return q.mixedIf(q.axis == q.axisAttribute(-1)); });
  add("LayerNormalization SimplifiedLayerNormalization RMSNormalization SkipLayerNormalization "
      "SkipSimplifiedLayerNormalization",
      [](Q q) { return q.mixedIf(q.axis >= q.axisAttribute(-1)); });
  add("InstanceNormalization GlobalAveragePool GlobalLpPool GlobalMaxPool",
      [](Q q) { return q.mixedIf(q.axis >= 2); });
  add("GroupNormalization", [](Q q) { return q.mixedIf(q.axis >= 1); });
  add("LRN", [](Q q) { return q.mixedIf(q.axis == 1); });
  add("BatchNormalization", [](Q q) { return q.mixedIf(q.integer("training_mode", 0) != 0); });
  add("CumSum", cumulativeSum);
  add("MatMul MatMulInteger MatMulIntegerToFloat MatMulNBits QLinearMatMul", matMul);
  add("Gemm", gemm);
  add("Einsum", einsum);
  add("Conv ConvInteger QLinearConv AveragePool LpPool MaxPool", window);
  add("ConvTranspose", transposedConvolution);
  add("GRU LSTM RNN", recurrent);
  add("Attention GroupQueryAttention MultiHeadAttention", attention);
  add("RoiAlign", [](Q q) { return q.port > 0 ? q.inPlace() : AxisUse{Kind::Ordered}; });
  add("Bernoulli DepthToSpace EyeLike RandomNormalLike RandomUniformLike RotaryEmbedding STFT "
      "SpaceToDepth Trilu",
      [](Q q) { return q.keepsSize() ? q.inPlace(Kind::Ordered) : AxisUse{Kind::Ordered}; });
  // These take their scale, or their output's size, from every element.
  add("Compress DynamicQuantizeLSTM DynamicQuantizeLinear DynamicQuantizeMatMul "
      "MeanVarianceNormalization NonMaxSuppression NonZero Unique",
      [](Q /*q*/) { return kMixed; });
  return rules;
}

bool isAmong(const Node& node, const std::vector<std::string_view>& sortedTypes) {
  return std::ranges::binary_search(sortedTypes, std::string_view(node.type)) &&
         hasShapeRule(node.domain, node.type);
}

}  // namespace axis_rules

AxisUse useOfAxis(const Graph& graph, const Shapes& shapes, NodeId id, size_t port, int64_t axis) {
  static const auto kRules = axis_rules::makeRules();
  const Node& node = graph.nodes[id];
  const auto rule = kRules.find(node.type);
  const auto output =
      std::ranges::find_if(node.outputs, [](TensorId each) { return each != kNone; });
  if (rule == kRules.end() || !hasShapeRule(node.domain, node.type) || output == node.outputs.end())
    return axis_rules::kUnknown;
  const auto& dims = shapes.tensors[node.inputs[port]].dims;
  const auto& outputDims = shapes.tensors[*output].dims;
  if (!dims || !outputDims) return axis_rules::kUnknown;
  AxisUse use = rule->second({graph, shapes, node, port, axis, *dims, *outputDims});
  if (use.outputAxis < 0 || use.outputAxis >= std::ssize(*outputDims)) use.outputAxis = kNone;
  return use;
}

bool isElementwise(const Node& node) {
  static const auto kTypes = splitAt(axis_rules::kElementwiseTypes, " ");
  return axis_rules::isAmong(node, kTypes);
}

bool isView(const Node& node) {
  static const auto kTypes = splitAt(axis_rules::kViewTypes, " ");
  return axis_rules::isAmong(node, kTypes);
}

bool onlyGivesSizes(const Node& node, size_t port) {
  static const std::map<std::string_view, size_t> kPorts = {
      {"ConstantOfShape", 0}, {"Expand", 1}, {"OneHot", 1}, {"Range", 1},
      {"Reshape", 1},         {"Resize", 3}, {"Slice", 2},  {"Tile", 1}};
  const auto found = kPorts.find(node.type);
  return node.domain.empty() && found != kPorts.end() && found->second == port;
}

}  // namespace tilescope

#include "analysis/padding.h"

#include <algorithm>

#include "analysis/mask_values.h"
#include "graph/axis_use.h"
#include "graph/evaluate.h"

namespace tilescope {
namespace {

using PadKind = PaddedValue::Kind;
using Verdict = PaddingRisk::Verdict;

bool isOneOf(const Node& node, std::initializer_list<std::string_view> types) {
  return std::ranges::count(types, std::string_view(node.type)) > 0;
}

/// Follows one symbol, and what the padded positions hold, from each node to the next.
class PaddingTracer {
 public:
  PaddingTracer(const Graph& graph, const Shapes& shapes, const std::string& symbol, int64_t filler)
      : graph_(graph),
        shapes_(shapes),
        filler_(filler),
        masks_(graph, shapes, symbol, filler),
        risk_{.dimension = symbol} {
    std::multimap<std::string_view, std::string_view> derived;
    for (const auto& [name, info] : shapes.symbols) {
      for (const std::string& source : info.sources) derived.emplace(source, name);
    }
    for (std::vector<std::string_view> pending = {symbol}; !pending.empty();) {
      const std::string_view next = pending.back();
      pending.pop_back();
      if (!symbols_.emplace(next).second) continue;
      for (auto [at, end] = derived.equal_range(next); at != end; ++at)
        pending.push_back(at->second);
    }
  }

  PaddingRisk trace() && {
    traceSubgraph(kRoot);
    risk_.verdict = !risk_.exposedNodes.empty()   ? Verdict::Unsafe
                    : !risk_.unknownNodes.empty() ? Verdict::Unknown
                    : !risk_.maskedNodes.empty()  ? Verdict::Masked
                                                  : Verdict::Safe;
    risk_.firstType = firstTypes_[risk_.verdict];
    return std::move(risk_);
  }

 private:
  bool mentions(const SymbolSet& names) const {
    return std::ranges::any_of(names,
                               [&](const std::string& name) { return symbols_.contains(name); });
  }

  bool isPadded(const Expr& dim) const {
    if (dim.isConstant()) return false;
    if (const std::string* name = dim.symbolName()) return symbols_.contains(*name);
    SymbolSet names;
    dim.collectSymbols(names);
    return mentions(names);
  }

  /// Whether the tensor holds the size itself.
  bool holdsSize(const TensorFacts& facts) const {
    if (!facts.values) return false;
    SymbolSet names;
    facts.collectValueSymbols(names);
    return mentions(names);
  }

  PaddedValue paddedValue(TensorId id, int64_t axis) {
    if (id == kNone) return {};
    if (const auto value = masks_.at(id, axis)) return *value;
    const auto known = values_.find({id, axis});
    return known != values_.end() ? known->second : PaddedValue();
  }

  /// Of an input that is broadcast, along the axis that is `fromEnd` before the last.
  PaddedValue operandValue(const Node& node, size_t port, int64_t fromEnd) {
    if (port >= node.inputs.size() || node.inputs[port] == kNone) return {};
    const auto& dims = shapes_.tensors[node.inputs[port]].dims;
    return dims ? paddedValue(node.inputs[port], std::ssize(*dims) - 1 - fromEnd) : PaddedValue();
  }

  PaddedValue elementwiseValue(const Node& node, int64_t fromEnd) {
    const auto operand = [&](size_t port) { return operandValue(node, port, fromEnd); };
    const auto eitherIs = [&](PadKind kind) {
      for (const PadKind wanted : {kind, PadKind::Unproven}) {
        for (const size_t port : {0, 1}) {
          if (const PaddedValue value = operand(port); value.kind == wanted) return value;
        }
      }
      return PaddedValue();
    };
    if (isOneOf(node, {"Cast", "Dropout", "Identity"})) return operand(0);
    if (node.type == "Mul") return eitherIs(PadKind::Zero);
    if (node.type == "Add") {
      const bool areBothZero = operand(0).kind == PadKind::Zero && operand(1).kind == PadKind::Zero;
      return areBothZero ? operand(0) : eitherIs(PadKind::VeryNegative);
    }
    if (node.type == "Where") {
      const PaddedValue condition = operand(0);
      if (condition.kind != PadKind::Zero && condition.kind != PadKind::One)
        return condition.kind == PadKind::Unproven ? condition : PaddedValue();
      return {operand(condition.kind == PadKind::One ? 1 : 2).kind, condition.mask};
    }
    if (!isOneOf(node, {"Abs", "Div", "Exp", "Gelu", "LeakyRelu", "Max", "Neg", "Pow", "Relu",
                        "Sqrt", "Sub", "Tanh"})) {
      return {};
    }
    const PaddedValue first = operand(0);
    if (first.kind == PadKind::VeryNegative) {
      if (node.type == "Exp") return {PadKind::Zero, first.mask};
      const bool staysNegative = isOneOf(node, {"Div", "Sub"}) ||
                                 (node.type == "Max" && operand(1).kind == PadKind::VeryNegative);
      return staysNegative ? first : PaddedValue();
    }
    const bool keepsZero = first.kind == PadKind::Zero && !isOneOf(node, {"Exp", "Max", "Sub"});
    return keepsZero || first.kind == PadKind::Unproven ? first : PaddedValue();
  }

  /// The value that keeps the padding out of a node that mixes values along the axis.
  std::optional<PaddedValue> protectionOf(NodeId id, size_t port, int64_t axis) {
    const Node& node = graph_.nodes[id];
    const auto ifItIs = [](const PaddedValue& value, PadKind kind) {
      return value.kind == kind || value.kind == PadKind::Unproven ? std::optional(value)
                                                                   : std::nullopt;
    };
    if (isOneOf(node, {"Softmax", "LogSoftmax", "ReduceMax", "ReduceLogSumExp", "ArgMax", "TopK"}))
      return ifItIs(paddedValue(node.inputs[port], axis), PadKind::VeryNegative);
    const bool padsWithZeros = node.type == "Pad" &&
                               node.attributes.text("mode", "constant") == "constant" &&
                               (node.inputs.size() < 3 || node.inputs[2] == kNone ||
                                paddedValue(node.inputs[2], kNone).kind == PadKind::Zero);
    if (padsWithZeros || isOneOf(node, {"Conv", "ConvTranspose", "NonZero", "ReduceL1", "ReduceL2",
                                        "ReduceSum", "ReduceSumSquare"})) {
      return ifItIs(paddedValue(node.inputs[port], axis), PadKind::Zero);
    }
    if (node.type == "MatMul") {
      const auto left = ifItIs(operandValue(node, 0, 0), PadKind::Zero);
      return left ? left : ifItIs(operandValue(node, 1, 1), PadKind::Zero);
    }
    if (node.type == "Attention" && node.inputs.size() > 3 && node.inputs[3] != kNone) {
      const bool isBoolean = shapes_.tensors[node.inputs[3]].type == DataType::Bool;
      return ifItIs(operandValue(node, 3, 0), isBoolean ? PadKind::Zero : PadKind::VeryNegative);
    }
    const bool hasLengths = isOneOf(node, {"GRU", "LSTM", "RNN"}) && node.inputs.size() > 4 &&
                            node.inputs[4] != kNone &&
                            shapes_.tensors[node.inputs[4]].isRuntimeData;
    if (!hasLengths) return std::nullopt;
    return PaddedValue{PadKind::Zero, graph_.tensors[node.inputs[4]].producer};
  }

  Verdict traceAxis(NodeId id, size_t port, int64_t axis) {
    const Node& node = graph_.nodes[id];
    const AxisUse use = useOfAxis(graph_, shapes_, id, port, axis);
    if (use.kind == AxisUse::Kind::Unknown) return Verdict::Unknown;
    if (use.kind != AxisUse::Kind::Mixed) {
      if (use.outputAxis != kNone && onlyMovesElements(node) && node.type != "Concat" &&
          port == 0) {
        const auto known = values_.find({node.inputs[port], axis});
        for (const TensorId output : node.outputs) {
          if (known != values_.end()) values_[{output, use.outputAxis}] = known->second;
        }
      }
      return Verdict::Safe;
    }
    const auto protection = protectionOf(id, port, axis);
    if (!protection) return Verdict::Unsafe;
    const bool isProven = protection->kind != PadKind::Unproven;
    if (node.type == "Softmax")
      values_[{node.outputs.front(), axis}] = {isProven ? PadKind::Zero : PadKind::Unproven,
                                               protection->mask};
    if (!isProven) return Verdict::Unknown;
    if (protection->mask == kNone) return Verdict::Safe;
    noteMask(protection->mask);
    return Verdict::Masked;
  }

  /// A length is named by the input that it comes from, if it only passes through views.
  void noteMask(NodeId mask) {
    const auto isLength = [&](TensorId id) {
      return id != kNone && shapes_.tensors[id].isRuntimeData;
    };
    NodeId source = mask;
    while (!graph_.nodes[source].isData() && (source == mask || isView(graph_.nodes[source]) ||
                                              graph_.nodes[source].type == "Cast")) {
      const auto& inputs = graph_.nodes[source].inputs;
      const auto length = std::find_if(inputs.rbegin(), inputs.rend(), isLength);
      if (length == inputs.rend()) break;
      source = graph_.tensors[*length].producer;
    }
    const PaddingRisk::Mask named{graph_.pathOf(graph_.nodes[source].isData() ? source : mask),
                                  filler_};
    if (std::ranges::count(risk_.masks, named) == 0) risk_.masks.push_back(named);
  }

  Verdict traceInput(NodeId id, size_t port) {
    const Node& node = graph_.nodes[id];
    const TensorFacts& facts = shapes_.tensors[node.inputs[port]];
    if (!facts.dims) {
      SymbolSet names;
      facts.collectShapeSymbols(names);
      return mentions(names) ? Verdict::Unknown : Verdict::Safe;
    }
    if (holdsSize(facts) && !onlyGivesSizes(node, port)) {
      // A mean that divides by the size, or an index that counts back from it.
      const bool meetsData =
          node.outputs.front() != kNone && shapes_.tensors[node.outputs.front()].isRuntimeData;
      return meetsData && (isElementwise(node) || node.type == "Gather") ? Verdict::Unsafe
                                                                         : Verdict::Unknown;
    }
    Verdict worst = Verdict::Safe;
    // The nodes in the body of a Loop speak for the tensors that it carries.
    for (int64_t axis = 0; axis < std::ssize(*facts.dims) && node.type != "Loop"; ++axis) {
      if (isPadded((*facts.dims)[axis])) worst = std::max(worst, traceAxis(id, port, axis));
    }
    return worst;
  }

  void traceNode(NodeId id) {
    const Node& node = graph_.nodes[id];
    if (node.isImplicit || node.outputs.empty() || isOneOf(node, {"Shape", "Size"})) return;
    const TensorFacts* output =
        node.outputs.front() != kNone ? &shapes_.tensors[node.outputs.front()] : nullptr;
    // Arithmetic on sizes matters only where its result is used.
    if (output != nullptr && output->values && !output->isRuntimeData) return;
    Verdict worst = Verdict::Safe;
    for (size_t port = 0; port < node.inputs.size(); ++port) {
      if (node.inputs[port] != kNone) worst = std::max(worst, traceInput(id, port));
    }
    if (worst != Verdict::Safe) {
      firstTypes_.try_emplace(worst, node.type);
      (worst == Verdict::Unsafe   ? risk_.exposedNodes
       : worst == Verdict::Masked ? risk_.maskedNodes
                                  : risk_.unknownNodes)
          .push_back(graph_.pathOf(id));
    }
    if (output == nullptr || !output->dims || !output->isRuntimeData || !isElementwise(node))
      return;
    const auto rank = std::ssize(*output->dims);
    for (int64_t axis = 0; axis < rank; ++axis) {
      if (!isPadded((*output->dims)[axis])) continue;
      const PaddedValue value = elementwiseValue(node, rank - 1 - axis);
      if (value.kind != PadKind::Anything) values_[{node.outputs.front(), axis}] = value;
    }
  }

  void traceSubgraph(SubgraphId subgraph) {
    if (shapes_.deadSubgraphs.contains(subgraph)) return;
    for (const NodeId id : graph_.subgraphs[subgraph].nodes) {
      for (const SubgraphId inner : graph_.nodes[id].subgraphs) traceSubgraph(inner);
      traceNode(id);
    }
  }

  const Graph& graph_;
  const Shapes& shapes_;
  int64_t filler_;
  MaskValues masks_;
  /// The symbol, and those that are derived from it.
  std::set<std::string, std::less<>> symbols_;
  /// By tensor and axis.
  std::map<std::pair<TensorId, int64_t>, PaddedValue> values_;
  std::map<Verdict, std::string> firstTypes_;
  PaddingRisk risk_;
};

}  // namespace

PaddingRisk assessPadding(const Graph& graph, const Shapes& shapes, const std::string& symbol) {
  PaddingRisk risk = PaddingTracer(graph, shapes, symbol, 0).trace();
  const auto isMask = [&](const BoundInput& input) {
    const Node& node = graph.nodes[input.node];
    return looksLikeMask(node, shapes.tensors[node.outputs.front()].type);
  };
  if (risk.verdict == Verdict::Unsafe && std::ranges::any_of(shapes.inputs.inputs, isMask)) {
    // PyTorch's key_padding_mask is true at the padding.
    PaddingRisk inverted = PaddingTracer(graph, shapes, symbol, 1).trace();
    if (inverted.exposedNodes.size() < risk.exposedNodes.size()) risk = std::move(inverted);
  }
  const SymbolInfo& info = shapes.symbols.at(symbol);
  if (info.kind != SymbolInfo::Kind::Input) risk.origin = graph.pathOf(info.node);
  return risk;
}

Result<Shapes> inferPaddableShapes(const Analysis& analysis) {
  const std::vector<InputDim> dims = analysis.shapes().inputs.namedDims();
  if (std::ranges::none_of(
          dims, [](const InputDim& dim) { return dim.range.isFixed() && dim.range.min > 1; }))
    return analysis.shapes();
  Binding binding;
  for (const BoundInput& input : analysis.shapes().inputs.inputs) {
    if (!input.dims) continue;
    std::vector<DimRange>& shape = binding.inputs[analysis.graph().nodes[input.node].name];
    for (const InputDim& dim : *input.dims) {
      const bool staysBound =
          dim.name.empty() || (dim.range.isFixed() && dim.range.min <= 1 && !dim.formula);
      shape.push_back(staysBound ? dim.range : DimRange());
    }
  }
  return inferShapes(analysis.graph(), binding, {analysis.settings().ignoreStoredShapes});
}

std::vector<PaddingRisk> assessPadding(const Analysis& analysis, bool withDataSizes) {
  if (!analysis.graph().isOnnx()) return {};
  const Shapes shapes = inferPaddableShapes(analysis).value_or(analysis.shapes());
  std::vector<PaddingRisk> risks;
  const auto add = [&](const Shapes& known, const std::string& symbol) {
    if (risks.size() < kMaxPaddedDimensions)
      risks.push_back(assessPadding(analysis.graph(), known, symbol));
  };
  for (const InputDim& dim : shapes.inputs.namedDims()) {
    if (!dim.range.isFixed()) add(shapes, dim.name);
  }
  std::map<NodeId, std::string> dataSizes;
  for (const auto& [name, symbol] : analysis.shapes().symbols) {
    if (withDataSizes && symbol.kind == SymbolInfo::Kind::DataDependent)
      dataSizes.try_emplace(symbol.node, name);
  }
  for (const auto& [node, name] : dataSizes) add(analysis.shapes(), name);
  return risks;
}

}  // namespace tilescope

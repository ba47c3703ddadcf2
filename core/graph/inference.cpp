// Walks a graph, applies each node's rule, and gives every size that is left unknown a symbol.

#include <algorithm>
#include <array>

#include "base/arithmetic.h"
#include "base/text.h"
#include "graph/rules/sequence.h"
#include "graph/rules/table.h"

namespace tilescope {
namespace {

using Kind = SymbolInfo::Kind;

// More than these are bundled into one Derived symbol, so that a long chain stays linear.
constexpr size_t kMostValueSymbols = 32;

Dims storedDims(const std::vector<int64_t>& shape) {
  Dims dims;
  for (const int64_t size : shape) dims.push_back(size < 0 ? Expr::unknown() : size);
  return dims;
}

Shapes storedShapes(const Graph& graph, BoundInputs inputs) {
  Shapes shapes{.tensors = std::vector<TensorFacts>(graph.tensors.size()),
                .inputs = std::move(inputs)};
  for (size_t id = 0; id < graph.tensors.size(); ++id) {
    const Tensor& tensor = graph.tensors[id];
    TensorFacts& facts = shapes.tensors[id];
    facts.isRuntimeData = !graph.nodes[tensor.producer].isConstant();
    if (!tensor.stored) continue;
    facts.type = tensor.stored->type;
    if (tensor.stored->shape) facts.dims = storedDims(*tensor.stored->shape);
    const Constant* value = graph.nodes[tensor.producer].attributes.constant("value");
    const auto* integers = value != nullptr ? std::get_if<rules::Ints>(&value->elements) : nullptr;
    if (integers != nullptr && !facts.isRuntimeData) {
      facts.values = std::make_shared<const Scalars>(integers->begin(), integers->end());
    }
  }
  return shapes;
}

/// The nodes whose elements NonZero or Compress counts, directly or through others.
std::vector<bool> findCountedNodes(const Graph& graph) {
  std::vector<bool> isCounted(graph.nodes.size());
  std::vector<NodeId> pending;
  for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
    const std::string_view type = graph.nodes[id].type;
    if (type == "NonZero" || type == "Compress") pending.push_back(id);
  }
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    for (const NodeId producer : graph.producersOf(id)) {
      if (!isCounted[producer]) pending.push_back(producer);
      isCounted[producer] = true;
    }
  }
  return isCounted;
}

/// Passes a bound on the elements through nodes that keep every element, or add a number to each.
void followLargestElement(rules::Context& c) {
  constexpr auto kKeepers = std::to_array<std::string_view>(
      {"Identity", "Reshape", "Flatten", "Squeeze", "Unsqueeze", "Transpose", "Expand", "Tile"});
  const auto largest = c.input(0).largestElement;
  if (!largest || c.outputCount() != 1) return;
  const std::string& type = c.node().type;
  std::optional<int64_t>& result = c.output().largestElement;
  if (std::ranges::count(kKeepers, type) > 0 ||
      (type == "Cast" && isInteger(c.output().type) && bitsOf(c.output().type) >= 32)) {
    result = largest;
  } else if (const auto added = type == "Add" ? c.input(1).fixedIntegers() : std::nullopt;
             added && added->size() == 1) {
    result = checkedAdd(*largest, added->front());
  } else {
    result.reset();
  }
}

/// What decides the kind of the symbols that a node's unknown sizes get.
struct Blame {
  NodeId node;
  bool hasRule = true;
  bool isDataDependent = false;
};

class Inference {
 public:
  /// Contradictions at the nodes that `isExcused` are recorded as faults, and do not end the walk.
  Inference(const Graph& graph, BoundInputs inputs, const InferenceOptions& options,
            std::function<bool(NodeId)> isExcused)
      : graph_(graph),
        isExcused_(std::move(isExcused)),
        neededValues_(options.neededValues),
        onContradiction_(options.onContradiction),
        usesStoredShapes_(!options.ignoreStoredShapes && !inputs.overridesModel),
        // Nested loops multiply the visits; no real model comes near this.
        visitsLeft_(1'000'000 + 64 * std::ssize(graph.nodes)),
        shapes_{.tensors = std::vector<TensorFacts>(graph.tensors.size()),
                .inputs = std::move(inputs)} {}

  Result<Shapes> run() && try {
    for (const BoundInput& input : shapes_.inputs.inputs) bindInput(input);
    inferNodes(kRoot);
    addWarnings();
    return std::move(shapes_);
  } catch (const rules::Contradiction& problem) {
    if (onContradiction_) onContradiction_(problem.node);
    return fail(Errc::ShapeMismatch, "the binding contradicts {}", describe(problem));
  }

 private:
  Message describe(const rules::Contradiction& problem) const {
    const Node& node = graph_.nodes[problem.node];
    return {"node {} ({}): {}", node.name, node.type, problem.message};
  }

  bool isInDeadBranch(NodeId id) const {
    for (; id != kNone; id = graph_.subgraphs[graph_.nodes[id].owner].parent) {
      if (shapes_.deadSubgraphs.contains(graph_.nodes[id].owner)) return true;
    }
    return false;
  }

  void addWarnings() {
    if (!shapes_.faults.empty()) {
      shapes_.warnings.emplace_back("the model contradicts itself at {} nodes, first at {}",
                                    shapes_.faults.size(), shapes_.faults.begin()->second);
    }
    for (const auto& [id, problem] : shapes_.blockedBranches) {
      const Subgraph& branch = graph_.subgraphs[id];
      if (isInDeadBranch(branch.parent)) continue;
      shapes_.warnings.emplace_back(
          "the {} of {} cannot run under this binding, and is left out of the cut, but it is still "
          "in the file: {}",
          branch.role, graph_.pathOf(branch.parent), problem);
    }
    const auto isApproximate = [](const TensorFacts& facts) {
      return facts.dims && std::ranges::any_of(*facts.dims, [](const Expr& dim) {
               return dim.isApproximate(true);
             });
    };
    if (const auto count = std::ranges::count_if(shapes_.tensors, isApproximate); count > 0) {
      shapes_.warnings.emplace_back(
          "{} shapes follow from a float division of free sizes, which is taken as exact; bind the "
          "dimensions to be sure of them",
          count);
    }
  }

  void bindInput(const BoundInput& input) {
    const Node& node = graph_.nodes[input.node];
    const TensorDesc desc = graph_.tensors[node.outputs.front()].stored.value_or(TensorDesc{});
    TensorFacts facts{.type = desc.type, .isRuntimeData = true};
    if (input.dims) {
      facts.dims.emplace();
      for (const auto& [name, range, storedName, formula] : *input.dims) {
        if (!range.isFixed() && !formula)
          shapes_.symbols.try_emplace(name, SymbolInfo{Kind::Input, input.node});
        facts.dims->push_back(
            formula.value_or(range.isFixed() ? range.min : Expr::symbol(name, range.min)));
        if (!name.empty()) inputSizes_[name] = facts.dims->back();
      }
    }
    if (desc.isSequence) {
      // Its items need not share a free size.
      if (desc.shape) facts.dims = storedDims(*desc.shape);
      facts = rules::sequenceLike(std::move(facts), Expr::unknown());
    }
    if (!facts.dims) facts.rankSymbol = addSymbol(node.name + "_shape", {Kind::Input, input.node});
    shapes_.tensors[node.outputs.front()] = std::move(facts);
  }

  void inferNodes(SubgraphId subgraph) {
    const auto& nodes = graph_.subgraphs[subgraph].nodes;
    for (size_t i = 0; i < nodes.size(); ++i) {
      const Node& node = graph_.nodes[nodes[i]];
      if (node.isImplicit && !node.isConstant()) continue;
      try {
        inferNode(nodes[i]);
      } catch (rules::Contradiction& problem) {
        if (problem.node == kNone) problem.node = nodes[i];
        if (subgraph == kRoot && isExcused_(nodes[i])) {
          shapes_.faults[nodes[i]] = describe(problem);
          inferNode(nodes[i]);
          continue;
        }
        for (const NodeId skipped : std::span(nodes).subspan(i)) forget(skipped);
        throw;
      }
    }
  }

  void forget(NodeId id) {
    for (const TensorId output : graph_.nodes[id].outputs) {
      if (output != kNone) shapes_.tensors[output] = {};
    }
  }

  /// An input that `given` lacks is known only from the file.
  std::vector<TensorFacts> inferSubgraph(SubgraphId id, std::span<const TensorFacts> given) {
    const Subgraph& subgraph = graph_.subgraphs[id];
    if (visitsLeft_ < 0) throw rules::Unresolved();
    isEntered_[id] = true;
    for (size_t i = 0; i < subgraph.inputs.size(); ++i) {
      const Tensor& tensor = graph_.tensors[subgraph.inputs[i]];
      TensorFacts facts = i < given.size() ? given[i] : TensorFacts{.isRuntimeData = true};
      if (i >= given.size()) fillFromFile(tensor, facts);
      const bool hasRule =
          hasShapeRule(graph_.nodes[subgraph.parent].domain, graph_.nodes[subgraph.parent].type);
      nameUnknowns(facts, {subgraph.parent, hasRule, hasRule});
      shapes_.tensors[subgraph.inputs[i]] = std::move(facts);
    }
    inferNodes(id);
    std::vector<TensorFacts> results;
    results.reserve(subgraph.outputs.size());
    for (const TensorId output : subgraph.outputs) results.push_back(shapes_.tensors[output]);
    return results;
  }

  void inferNode(NodeId id) {
    const Node& node = graph_.nodes[id];
    --visitsLeft_;
    const rules::Rule* rule =
        shapes_.faults.contains(id) ? nullptr : rules::onnxRules().find(node.domain, node.type);
    rules::Context context(graph_, id, shapes_, enterSubgraph_, isCounted_[id]);
    if (rule != nullptr && !node.outputs.empty()) applyRule(*rule, context);
    followLargestElement(context);
    if (neededValues_) hideSizesFromData(context);
    for (const SubgraphId subgraph : node.subgraphs) {
      if (!isEntered_[subgraph]) enterOpaque(subgraph);
    }

    const Blame blame{id, rule != nullptr, context.isDataDependent()};
    const bool readsData = rule == nullptr || readsRuntimeData(node);
    for (size_t port = 0; port < node.outputs.size(); ++port) {
      if (node.outputs[port] == kNone) continue;
      TensorFacts& facts = context.output(port);
      const Tensor& tensor = graph_.tensors[node.outputs[port]];
      checkFacts(facts);
      if (!blame.isDataDependent && (usesStoredShapes_ || facts.type == DataType::Undefined)) {
        fillFromFile(tensor, facts, usesStoredShapes_);
      }
      const bool allFollowed = facts.values && std::ranges::all_of(*facts.values, &Scalar::isKnown);
      facts.isRuntimeData = !allFollowed && (facts.isRuntimeData || readsData);
      facts.valueSymbols = nullptr;
      if (!allFollowed && !facts.isRuntimeData) {
        SymbolSet read = symbolsRead(node);
        if (read.size() > kMostValueSymbols) read = {freshSymbol({id})};
        if (!read.empty()) facts.valueSymbols = std::make_shared<const SymbolSet>(std::move(read));
      }
      nameUnknowns(facts, blame);
      shapes_.tensors[node.outputs[port]] = std::move(facts);
    }
  }

  void hideSizesFromData(rules::Context& context) const {
    const auto isData = [&](int64_t port) {
      return port >= 0 && context.input(port).isRuntimeData;
    };
    if (std::ranges::none_of(neededValues_(context.node()), isData)) return;
    context.markDataDependent();
    for (size_t port = 0; port < context.outputCount(); ++port) {
      TensorFacts& facts = context.output(port);
      if (facts.isStatic() && facts.dims) std::ranges::fill(*facts.dims, Expr::unknown());
    }
  }

  static void applyRule(const rules::Rule& rule, rules::Context& context) {
    DataType type = rule.type.fixed;
    if (type == DataType::Undefined) type = context.input(rule.type.likeInput).type;
    if (rule.type.attribute != nullptr && context.integer(rule.type.attribute, 0) != 0) {
      type = onnxDataType(context.integer(rule.type.attribute));
    }
    for (size_t port = 0; port < context.outputCount(); ++port) context.output(port).type = type;
    try {
      rule.infer(context);
    } catch (const rules::Unresolved&) {
      // What the rule had set by then stands.
    }
  }

  /// For a subgraph that no rule entered: its owner's meaning is unknown, but its nodes' is not.
  void enterOpaque(SubgraphId subgraph) {
    try {
      inferSubgraph(subgraph, {});
    } catch (const rules::Contradiction&) {
      // Its inputs are a guess from the file, so this proves nothing about the model.
    } catch (const rules::Unresolved&) {
      // The budget of visits is spent.
    }
  }

  static void checkFacts(TensorFacts& facts) {
    if (facts.dims && std::ssize(*facts.dims) > rules::kMaxRank) facts.dims.reset();
    if (!facts.dims) {
      facts.values = nullptr;
      return;
    }
    for (const Expr& dim : *facts.dims) {
      const int64_t size = dim.constant().value_or(0);
      rules::require(size >= 0, "an output would have a size of {}", size);
    }
    if (facts.values && product(*facts.dims) != std::ssize(*facts.values)) facts.values = nullptr;
  }

  bool readsRuntimeData(const Node& node) const {
    // Shape and Size read only a shape, which symbols stand for.
    const std::string_view type = node.type;
    if (type == "Shape" || type == "Size") return false;
    const auto isData = [&](TensorId id) {
      return id != kNone && shapes_.tensors[id].isRuntimeData;
    };
    return std::ranges::any_of(node.inputs, isData) || std::ranges::any_of(node.captures, isData);
  }

  SymbolSet symbolsRead(const Node& node) const {
    SymbolSet names;
    for (const auto* list : {&node.inputs, &node.captures}) {
      for (const TensorId id : *list) {
        if (id == kNone) continue;
        shapes_.tensors[id].collectShapeSymbols(names);
        shapes_.tensors[id].collectValueSymbols(names);
      }
    }
    return names;
  }

  void fillFromFile(const Tensor& tensor, TensorFacts& facts, bool withShape = true) const {
    if (!tensor.stored) return;
    const TensorDesc& desc = *tensor.stored;
    if (facts.type == DataType::Undefined) facts.type = desc.type;
    if (!withShape || !desc.shape || desc.isSequence || facts.sequence) return;
    if (!facts.dims) facts.dims = Dims(desc.shape->size(), Expr::unknown());
    if (facts.dims->size() != desc.shape->size()) return;
    facts.rankSymbol.clear();
    for (size_t axis = 0; axis < desc.shape->size(); ++axis) {
      Expr& dim = (*facts.dims)[axis];
      if (dim.isKnown()) continue;
      if ((*desc.shape)[axis] >= 0) dim = (*desc.shape)[axis];
      if (axis >= desc.dimNames.size()) continue;
      if (const auto size = inputSizes_.find(desc.dimNames[axis]); size != inputSizes_.end()) {
        dim = size->second;
      }
    }
  }

  void nameUnknowns(TensorFacts& facts, const Blame& blame) {
    if (facts.dims) {
      for (Expr& dim : *facts.dims) {
        if (!dim.isKnown()) dim = Expr::symbol(freshSymbol(blame), 0);
      }
    } else if (facts.sequence && facts.sequence->items) {
      SequenceFacts sequence = *facts.sequence;
      for (TensorFacts& item : *sequence.items) nameUnknowns(item, blame);
      facts.sequence = std::make_shared<const SequenceFacts>(std::move(sequence));
    } else if (facts.rankSymbol.empty()) {
      facts.rankSymbol = freshSymbol(blame);
    }
  }

  std::string freshSymbol(const Blame& blame) {
    const Node& node = graph_.nodes[blame.node];
    SymbolInfo symbol{blame.isDataDependent ? Kind::DataDependent : Kind::NotInferred, blame.node};
    if (blame.hasRule && !blame.isDataDependent) {
      symbol.sources = symbolsRead(node);
      if (!symbol.sources.empty()) symbol.kind = Kind::Derived;
    }

    symbol.restsOnNotInferred = symbol.kind == Kind::NotInferred ||
                                std::ranges::any_of(symbol.sources, [&](const std::string& source) {
                                  return shapes_.symbols.at(source).restsOnNotInferred;
                                });
    const std::string stem = lowerCase(node.type);
    return addSymbol(stem + "_" + std::to_string(++symbolCounts_[stem]), std::move(symbol));
  }

  std::string addSymbol(std::string name, SymbolInfo symbol) {
    while (shapes_.symbols.contains(name) || inputSizes_.contains(name)) name += '_';
    shapes_.symbols.emplace(name, std::move(symbol));
    return name;
  }

  const Graph& graph_;
  std::function<bool(NodeId)> isExcused_;
  decltype(InferenceOptions::neededValues) neededValues_;
  decltype(InferenceOptions::onContradiction) onContradiction_;
  bool usesStoredShapes_;
  int64_t visitsLeft_;
  Shapes shapes_;
  std::map<std::string, Expr> inputSizes_;
  std::map<std::string, int64_t> symbolCounts_;
  std::vector<bool> isCounted_ = findCountedNodes(graph_);
  std::vector<bool> isEntered_ = std::vector<bool>(graph_.subgraphs.size());
  rules::SubgraphInference enterSubgraph_ = std::bind_front(&Inference::inferSubgraph, this);
};

Result<Shapes> inferOnnx(const Graph& graph, const BoundInputs& inputs, bool isBound,
                         const InferenceOptions& options) {
  auto shapes = Inference(graph, inputs, options, [&](NodeId) { return !isBound; }).run();
  if (shapes) return shapes;
  // The binding is not to blame for a node that fails without it too.
  const auto faults = TS_TRY(inferShapes(graph, {}, options)).faults;
  if (faults.empty()) return shapes;
  return Inference(graph, inputs, options, [&](NodeId id) { return faults.contains(id); }).run();
}

const InputDim* findFormula(const BoundInputs& inputs) {
  for (const BoundInput& input : inputs.inputs) {
    for (size_t axis = 0; input.dims && axis < input.dims->size(); ++axis) {
      if ((*input.dims)[axis].formula) return &(*input.dims)[axis];
    }
  }
  return nullptr;
}

}  // namespace

Result<Shapes> inferShapes(const Graph& graph, const Binding& binding,
                           const InferenceOptions& options) {
  BoundInputs inputs = TS_TRY(bindInputs(graph, binding));
  if (!graph.isOnnx()) return storedShapes(graph, std::move(inputs));
  auto shapes = inferOnnx(graph, inputs, !binding.empty(), options);
  const InputDim* hinted = shapes ? nullptr : findFormula(inputs);
  if (hinted == nullptr) return shapes;
  // A decoder's mask is often named "past + 1", though it takes longer steps too.
  auto unhinted = inferOnnx(graph, TS_TRY(bindInputs(graph, binding, true)), true,
                            {options.ignoreStoredShapes, options.neededValues});
  if (!unhinted) return shapes;
  unhinted->warnings.emplace_back(
      "the dimension '{}' stays free, since the model cannot run at the size that its name gives; "
      "bind it too",
      hinted->name);
  return unhinted;
}

bool hasShapeRule(std::string_view domain, std::string_view type) {
  return rules::onnxRules().find(domain, type) != nullptr;
}

}  // namespace tilescope

#include "partition/causes.h"

#include <algorithm>
#include <array>

#include "graph/node_order.h"

namespace tilescope {

using CauseKind = Cause::Kind;

/// An ONNX tensor's causes are the symbols in its shape. A GE dump has no symbols, so there they
/// are traced along the edges, from the inputs and from the nodes where unknown sizes appear.
class CauseTracer {
 public:
  using SetId = CauseSets::Id;

  CauseTracer(const PartitionModel& model, const Shapes& shapes, const TraitTable& traits,
              CauseMap& map)
      : model_(model), graph_(*model.graph), shapes_(shapes), traits_(traits), map_(map) {}

  void trace() {
    map_.tensorSets_.resize(graph_.tensors.size());
    map_.shapeSets_.resize(graph_.nodes.size());
    map_.nodeSets_.resize(graph_.nodes.size());
    for (const BoundInput& input : shapes_.inputs.inputs) traceInput(input);
    for (SubgraphId id = 0; id < std::ssize(graph_.subgraphs); ++id) {
      if (graph_.subgraphs[id].parent == kNone) traceSubgraph(id);
    }
  }

 private:
  static constexpr SetId kEmpty = CauseSets::kEmpty;

  SetId unite(std::vector<SetId> parts) { return map_.sets_.unite(std::move(parts)); }

  SetId single(Cause cause) {
    const auto [entry, isNew] =
        byKey_.try_emplace(cause.key(), static_cast<CauseId>(map_.causes_.size()));
    if (isNew) map_.causes_.push_back(std::move(cause));
    return map_.sets_.single(entry->second);
  }

  SetId blame(CauseKind kind, NodeId id) { return single({kind, graph_.pathOf(id), id}); }

  void traceInput(const BoundInput& input) {
    const Node& node = graph_.nodes[input.node];
    const TensorId tensor = node.outputs.front();
    for (const InputDim& dim : input.dims.value_or(std::vector<InputDim>())) {
      if (dim.storedName.empty() || (dim.storedName == dim.name && !dim.formula)) continue;
      auto& keys = map_.aliases_["dim:" + dim.storedName];
      if (!dim.formula && !dim.range.isFixed()) keys.insert("dim:" + dim.name);
    }
    if (graph_.isOnnx() || !model_.isUnknown[tensor]) return;
    std::vector<SetId> parts;
    if (!input.dims)
      parts.push_back(single({CauseKind::FreeDimension, node.name + "_shape", input.node}));
    for (const InputDim& dim : input.dims.value_or(std::vector<InputDim>())) {
      if (dim.name.empty()) continue;
      parts.push_back(single({CauseKind::FreeDimension, dim.name, input.node}));
      if (dim.range.isFixed()) map_.boundDims_.push_back(map_.sets_.expand(parts.back()).front());
    }
    map_.tensorSets_[tensor] = unite(std::move(parts));
  }

  SetId symbolCauses(TensorId id) {
    SymbolSet names;
    shapes_.tensors[id].collectShapeSymbols(names);
    std::vector<SetId> parts;
    for (const std::string& name : names) parts.push_back(causesOfSymbol(name));
    return unite(std::move(parts));
  }

  /// Without recursion, since each symbol of a long chain may be derived from the one before.
  SetId causesOfSymbol(const std::string& wanted) {
    std::vector<const std::string*> pending = {&wanted};
    while (!pending.empty()) {
      const std::string& name = *pending.back();
      if (symbolSets_.contains(name)) {
        pending.pop_back();
        continue;
      }
      const SymbolInfo& symbol = shapes_.symbols.at(name);
      std::vector<SetId> parts;
      for (const std::string& source : symbol.sources) {
        const auto known = symbolSets_.find(source);
        if (known != symbolSets_.end()) parts.push_back(known->second);
        if (known == symbolSets_.end()) pending.push_back(&source);
      }
      if (parts.size() < symbol.sources.size()) continue;
      symbolSets_[name] = parts.empty() ? rootCause(name, symbol) : unite(std::move(parts));
    }
    return symbolSets_.at(wanted);
  }

  SetId rootCause(const std::string& name, const SymbolInfo& symbol) {
    if (symbol.kind == SymbolInfo::Kind::Input)
      return single({CauseKind::FreeDimension, name, symbol.node});
    const Node& node = graph_.nodes[symbol.node];
    const bool countsData = traits_.of(graph_, node).isDataDependent;
    const bool readsConstants =
        !node.inputs.empty() && std::ranges::all_of(node.inputs, [&](TensorId id) {
          return id == kNone || shapes_.tensors[id].isConstant();
        });
    if (countsData && readsConstants)
      return single({CauseKind::NotInferred, graph_.pathOf(symbol.node), symbol.node, true});
    return blame(countsData || symbol.kind == SymbolInfo::Kind::DataDependent
                     ? CauseKind::DataDependent
                     : CauseKind::NotInferred,
                 symbol.node);
  }

  /// The recursion follows the nesting of subgraphs, which the readers limit.
  void traceSubgraph(SubgraphId subgraph) {
    for (const NodeId id : producersFirst(graph_, subgraph).nodes) {
      for (const SubgraphId inner : graph_.nodes[id].subgraphs) traceSubgraph(inner);
      traceNode(id);
    }
  }

  /// What a node reads; for a GE subgraph's Data node, what its caller passes.
  std::vector<TensorId> sourcesOf(const Node& node) const {
    std::vector<TensorId> sources = node.inputs;
    sources.insert(sources.end(), node.captures.begin(), node.captures.end());
    const NodeId caller = graph_.subgraphs[node.owner].parent;
    const int64_t slot = node.attributes.integer("_parent_node_index").value_or(-1);
    if (node.isData() && caller != kNone && slot >= 0 &&
        slot < std::ssize(graph_.nodes[caller].inputs)) {
      sources.push_back(graph_.nodes[caller].inputs[slot]);
    }
    std::erase(sources, kNone);
    return sources;
  }

  /// The causes of what the subgraphs of a GE node give to one of its ports.
  SetId returnedCauses(const Node& caller, int32_t port) {
    std::vector<SetId> parts;
    for (const SubgraphId inner : caller.subgraphs) {
      for (const NodeId id : graph_.subgraphs[inner].nodes) {
        const Node& sink = graph_.nodes[id];
        for (size_t i = 0; model_.nodes[id].isNetOutput && i < sink.inputs.size(); ++i) {
          const int32_t target =
              i < sink.inputDescs.size() ? sink.inputDescs[i].parentIndex : kNone;
          if (sink.inputs[i] != kNone && (target == port || target == kNone)) {
            parts.push_back(map_.tensorSets_[sink.inputs[i]]);
          }
        }
      }
    }
    return unite(std::move(parts));
  }

  SetId geOutputCauses(NodeId id, int32_t port, SetId inherited) {
    // GE's DEPEND_SHAPE_RANGE and DEPEND_COMPUTE.
    constexpr int64_t kFirstRuntimeShapeType = 3;
    const Node& node = graph_.nodes[id];
    if (const SetId returned = returnedCauses(node, port); returned != kEmpty) return returned;
    const bool isDataDependent =
        traits_.of(graph_, node).isDataDependent ||
        node.attributes.integer("_unknown_shape_type") >= kFirstRuntimeShapeType;
    return isDataDependent || inherited == kEmpty ? blame(CauseKind::DataDependent, id) : inherited;
  }

  void traceNode(NodeId id) {
    const Node& node = graph_.nodes[id];
    const PartitionNode& facts = model_.nodes[id];
    std::vector<SetId> shapeParts;
    std::vector<SetId> valueParts;
    bool readsData = false;
    for (const TensorId source : sourcesOf(node)) {
      shapeParts.push_back(map_.tensorSets_[source]);
      valueParts.push_back(valueSets_[source]);
      readsData |= isRuntimeData_[source];
    }
    const SetId read = unite(shapeParts);
    const SetId inherited = unite({read, unite(std::move(valueParts))});
    const bool readsOnlyShape =
        node.type == "Shape" || node.type == "ShapeN" || node.type == "Size";
    const bool givesData =
        !facts.isConstant && !readsOnlyShape && (readsData || node.inputs.empty() || node.isData());

    shapeParts = {read};
    for (const TensorId output : node.outputs) {
      if (output == kNone) continue;
      SetId& causes = map_.tensorSets_[output];
      if (model_.isUnknown[output] && causes == kEmpty) {
        causes = graph_.isOnnx() ? symbolCauses(output)
                                 : geOutputCauses(id, graph_.tensors[output].port, inherited);
      }
      shapeParts.push_back(causes);
      isRuntimeData_[output] = givesData;
      valueSets_[output] = givesData ? kEmpty : inherited;
    }
    SetId& shapeCauses = map_.shapeSets_[id];
    if (facts.hasUnknownShape) shapeCauses = unite(std::move(shapeParts));
    if (facts.hasUnknownShape && shapeCauses == kEmpty)
      shapeCauses = blame(CauseKind::NotInferred, id);
    map_.nodeSets_[id] = unite({shapeCauses, ownCauses(id)});
  }

  SetId ownCauses(NodeId id) {
    const PartitionNode& facts = model_.nodes[id];
    const Node& node = graph_.nodes[id];
    const OperatorTraits& traits = traits_.of(graph_, node);
    // GE itself marks the nodes that it finds dynamic, so such a mark is no cause of its own.
    if (facts.isForced || (facts.isMarkedUnknown && !facts.hasUnknownShape)) {
      return blame(traits.isDataDependent ? CauseKind::DataDependent : CauseKind::Forced, id);
    }
    if (facts.runsOnHost) return blame(CauseKind::Host, id);
    if (facts.lacksAddressRefresh) return blame(CauseKind::NoAddressRefresh, id);
    if (!facts.tilingNeedsValue) return kEmpty;
    // A value that is computed from shapes alone folds once they are fixed.
    std::vector<SetId> parts;
    std::vector<int64_t> ports = traits.valueInputs;
    ports.insert(ports.end(), traits.shapeValueInputs.begin(), traits.shapeValueInputs.end());
    for (const int64_t port : graph_.isOnnx() ? ports : std::vector<int64_t>()) {
      if (port < 0 || port >= std::ssize(node.inputs) || node.inputs[port] == kNone) continue;
      if (isRuntimeData_[node.inputs[port]]) return blame(CauseKind::ValueTiling, id);
      parts.push_back(valueSets_[node.inputs[port]]);
    }
    const SetId causes = unite(std::move(parts));
    return causes != kEmpty ? causes : blame(CauseKind::ValueTiling, id);
  }

  const PartitionModel& model_;
  const Graph& graph_;
  const Shapes& shapes_;
  const TraitTable& traits_;
  CauseMap& map_;
  std::map<std::string, SetId> symbolSets_;
  std::map<std::string, CauseId> byKey_;
  std::vector<bool> isRuntimeData_ = std::vector<bool>(graph_.tensors.size());
  /// For a tensor that is not run-time data: the causes that keep it from being a constant.
  std::vector<SetId> valueSets_ = std::vector<SetId>(graph_.tensors.size());
};

CauseMap::CauseMap(const PartitionModel& model, const Shapes& shapes, const TraitTable& traits) {
  CauseTracer(model, shapes, traits, *this).trace();
}

Result<CauseSet> CauseMap::resolve(const std::set<std::string>& keys) const {
  std::set<CauseId> found(boundDims_.begin(), boundDims_.end());
  std::set<std::string> missing = keys;
  for (const auto& [alias, meant] : aliases_) {
    if (missing.erase(alias) > 0) missing.insert(meant.begin(), meant.end());
  }
  for (CauseId id = 0; id < std::ssize(causes_); ++id) {
    if (missing.erase(causes_[id].key()) > 0) found.insert(id);
  }
  if (!missing.empty()) {
    return fail(Errc::UnknownCause, "there is no root cause '{}'; `explain` lists them",
                *missing.begin());
  }
  return CauseSet(found.begin(), found.end());
}

std::string_view nameOf(CauseKind kind) {
  constexpr std::array<std::string_view, 7> kNames = {
      "free_dimension", "data_dependent", "not_inferred",      "value_tiling",
      "forced",         "host",           "no_address_refresh"};
  return kNames[static_cast<size_t>(kind)];
}

std::string Cause::key() const {
  return (kind == CauseKind::FreeDimension ? "dim:" : "node:") + name;
}

Message Cause::description() const {
  switch (kind) {
    case CauseKind::FreeDimension: return {"the input dimension {} is free", name};
    case CauseKind::DataDependent: return {"the output size of {} depends on its data", name};
    case CauseKind::NotInferred:
      if (isUnreadConstant)
        return {"the size at {} follows from a constant that was not read", name};
      return {"the shape at {} was not inferred", name};
    case CauseKind::ValueTiling:
      return {"the tiling of {} needs a value that is not constant", name};
    case CauseKind::Forced: return {"{} is forced to be dynamic", name};
    case CauseKind::Host: return {"{} runs on the host CPU", name};
    case CauseKind::NoAddressRefresh: break;
  }
  return {"{} cannot refresh its addresses", name};
}

Message Cause::remedy() const {
  switch (kind) {
    case CauseKind::FreeDimension: return {"fix {} with --input_shape, or give it gears", name};
    case CauseKind::DataDependent:
      return {"use `fix` to replace {} with a mask, or to split there", name};
    case CauseKind::NotInferred:
      if (isUnreadConstant) return {"fold {} into a constant; no input reaches it", name};
      return {"store the output shapes of {} in the model; GE may know them", name};
    case CauseKind::ValueTiling: return {"make that input of {} constant", name};
    case CauseKind::Forced: return {"remove the mark that forces {}", name};
    case CauseKind::Host: return {"replace {} with an operator that the NPU runs", name};
    case CauseKind::NoAddressRefresh: break;
  }
  return {"replace {} with an operator that can refresh addresses", name};
}

}  // namespace tilescope

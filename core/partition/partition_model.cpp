#include "partition/partition_model.h"

#include <algorithm>
#include <numeric>

#include "base/arithmetic.h"
#include "graph/node_order.h"
#include "partition/causes.h"
#include "partition/frames.h"
#include "partition/ge_node_facts.h"
#include "partition/preparation.h"

namespace tilescope {
namespace {

/// GE's measure for ordering nodes, in which an unknown size counts as -1.
int64_t orderingBytes(const TensorFacts& facts) {
  if (!facts.dims) return -1;
  int64_t bytes = bytesOf(facts.type);
  for (const Expr& dim : *facts.dims) {
    if (dim == 0) return 0;
    if (!dim.isConstant()) return -1;
    bytes = saturatingMul(bytes, dim.constantTerm());
  }
  return bytes;
}

class Lowering {
 public:
  Lowering(const Graph& graph, const Shapes& shapes, const TraitTable& traits)
      : graph_(graph),
        shapes_(shapes),
        traits_(traits),
        model_{.graph = &graph, .nodes = std::vector<PartitionNode>(graph.nodes.size())} {}

  Result<PartitionModel> lower(const Assumptions& assumptions, const CauseMap* causes) && {
    if (const Status usable = graph_.isOnnx() ? Status() : checkDump(); !usable) {
      model_.obstacle = usable.error();
    }
    if (causes != nullptr) {
      removed_ = TS_TRY(causes->resolve(assumptions.removedCauses));
      causes_ = causes;
      isCleared_ = causes->sets().findWithin(removed_);
    }
    model_.isAsStored = assumptions.empty() && causes == nullptr;
    for (TensorId id = 0; id < std::ssize(graph_.tensors); ++id) {
      const bool isStatic = shapes_.tensors[id].isStatic() ||
                            (!graph_.isOnnx() && !graph_.tensors[id].stored) ||
                            (causes_ != nullptr && isCleared_[causes_->ofTensor(id)]);
      model_.isUnknown.push_back(!isStatic);
    }
    // An ONNX subgraph comes after the one that it captures from, and lists producers first.
    for (const Subgraph& subgraph : graph_.subgraphs) {
      for (const NodeId id : subgraph.nodes) lowerNode(id);
    }
    std::set<NodeId> named;
    for (const std::string& name : assumptions.forcedNodes) {
      const NodeId id = *named.insert(TS_TRY(graph_.findNode(name))).first;
      model_.nodes[id].isForced = true;
    }
    for (const auto& [name, engine] : assumptions.engines) {
      const NodeId id = *named.insert(TS_TRY(graph_.findNode(name))).first;
      model_.nodes[id].runsOnHost = engine == kHostEngine || engine == "host";
    }
    for (const CauseId cause : removed_) forgive(causes_->all()[cause]);
    if (graph_.isOnnx()) prepareAsGeDoes(shapes_, named, model_);
    connect();
    return std::move(model_);
  }

 private:
  Status checkDump() const {
    const auto isDescribed = [](const Tensor& tensor) { return tensor.stored.has_value(); };
    if (graph_.format == Format::GeOnnx && std::ranges::none_of(graph_.tensors, isDescribed)) {
      return fail(Errc::NoShapes, "this dump holds no shapes; dump again with DUMP_GE_GRAPH=2");
    }
    for (SubgraphId id = 0; id < std::ssize(graph_.subgraphs); ++id) {
      const NodeId onCycle = producersFirst(graph_, id).onCycle;
      if (onCycle != kNone) {
        return fail(Errc::CyclicGraph, "the graph has a cycle through {}", graph_.pathOf(onCycle));
      }
    }
    return {};
  }

  void forgive(const Cause& cause) {
    if (cause.kind == Cause::Kind::FreeDimension) return;
    PartitionNode& facts = model_.nodes[cause.node];
    facts.isForced = facts.isMarkedUnknown = facts.runsOnHost = false;
    facts.tilingNeedsValue = facts.lacksAddressRefresh = false;
  }

  void lowerNode(NodeId id) {
    const Node& node = graph_.nodes[id];
    PartitionNode& facts = model_.nodes[id];
    const bool isGeType = !graph_.isOnnx() || node.isImplicit;
    facts.name = node.name;
    facts.geType = node.type;
    facts.isData = isGeType && node.isData();
    facts.isConstant = node.isConstant();
    facts.isNetOutput = isGeType && node.type == "NetOutput";
    for (const TensorId output : node.outputs) {
      if (output == kNone || (!graph_.isOnnx() && !graph_.tensors[output].stored)) continue;
      facts.outputBytes = saturatingAdd(facts.outputBytes, orderingBytes(shapes_.tensors[output]));
      facts.hasUnknownShape |= model_.isUnknown[output];
    }
    std::ranges::copy_if(node.subgraphs, std::back_inserter(facts.subgraphs),
                         [&](SubgraphId inner) { return !shapes_.deadSubgraphs.contains(inner); });
    if (graph_.isOnnx()) {
      lowerOnnxNode(node, facts);
    } else {
      lowerGeNode(id, facts);
    }
  }

  bool isInRecordedFrame(const Node& node) const {
    const auto isFrame = [&](SubgraphId id) {
      return frameKindOf(graph_.subgraphs[id].name).has_value();
    };
    return graph_.stage != "Before_DSP" &&
           (isFrame(node.owner) || std::ranges::any_of(node.subgraphs, isFrame) ||
            graph_.subgraphs[kRoot].attributes.isTrue("_graph_unknown_flag"));
  }

  void lowerGeNode(NodeId id, PartitionNode& facts) {
    const Node& node = graph_.nodes[id];
    readGeAttributes(node, facts);
    // There the mark is a result of GE's cut, and says nothing of the cause.
    if (facts.isMarkedUnknown && isInRecordedFrame(node)) facts.isMarkedUnknown = false;
    facts.inputPorts = static_cast<int32_t>(node.inputDescs.size());
    facts.hasUnknownShape |= !std::ranges::all_of(node.inputDescs, &TensorDesc::isStatic);
    if (causes_ != nullptr && facts.hasUnknownShape && isCleared_[causes_->ofShapesAt(id)]) {
      // GE sets this mark on what it found dynamic, so it goes with the shape.
      facts.hasUnknownShape = facts.isMarkedUnknown = false;
    }
    if (facts.hasUnknownShape) judgeNoTiling(graph_, node, facts);
    if (traits_.of(graph_, node).runsOnHost && !facts.runsOnHost) {
      facts.runsOnHost = true;
      model_.isAsStored = false;
    }
  }

  bool isFolded(TensorId id) const { return model_.nodes[graph_.tensors[id].producer].isConstant; }

  void lowerOnnxNode(const Node& node, PartitionNode& facts) const {
    const OperatorTraits& traits = traits_.of(graph_, node);
    if (!traits.geType.empty()) facts.geType = traits.geType;
    bool readsOnlyConstants = true;
    for (const auto* list : {&node.inputs, &node.captures}) {
      for (const TensorId input : *list) {
        if (input == kNone) continue;
        ++facts.inputPorts;
        facts.hasUnknownShape |= model_.isUnknown[input];
        readsOnlyConstants &= isFolded(input);
      }
    }
    if (node.isImplicit) return;
    const bool readsOnlyShape = node.type == "Shape" || node.type == "Size";

    if (!facts.hasUnknownShape && (readsOnlyConstants || readsOnlyShape) && !drawsRandomly(node) &&
        node.subgraphs.empty() && hasShapeRule(node.domain, node.type)) {
      facts.isConstant = true;
      facts.geType = "Const";
      return;
    }
    // Whatever shapes the file stores, the size of such an output is known only at run time.
    facts.isForced = traits.isDataDependent && !facts.hasUnknownShape;
    facts.runsOnHost = traits.runsOnHost;
    facts.weight = traits.geNodes;
    // GE's Maximum and Minimum take two inputs.
    if (node.type == "Max" || node.type == "Min") facts.weight = std::max(1, facts.inputPorts - 1);
    const auto isVariable = [&](int64_t port) {
      return port >= 0 && port < std::ssize(node.inputs) && node.inputs[port] != kNone &&
             !isFolded(node.inputs[port]);
    };
    facts.shapeNeedsValue = std::ranges::any_of(traits.shapeValueInputs, isVariable);
    facts.tilingNeedsValue =
        facts.shapeNeedsValue || std::ranges::any_of(traits.valueInputs, isVariable);
  }

  struct Connection {
    NodeId producer, consumer;
    int32_t port;  ///< Control edges come after every port.
    int32_t rank;  ///< Among the consumers of that port.
  };
  static constexpr int32_t kLast = INT32_MAX;

  /// Calls `visit` for the edges into each node in turn.
  template <typename Visit>
  void forEachConnection(const Visit& visit) const {
    for (NodeId id = 0; id < std::ssize(graph_.nodes); ++id) {
      const Node& node = graph_.nodes[id];

      const auto* ranks = node.attributes.get<std::vector<int64_t>>(kConsumerOrderAttribute);
      size_t entry = 0;
      const auto add = [&](NodeId producer, int32_t port) {
        const bool isRanked = ranks != nullptr && entry < ranks->size();
        visit(Connection{producer, id, port,
                         isRanked ? static_cast<int32_t>((*ranks)[entry]) : kLast});
      };
      for (const TensorId input : loweredInputs(model_, id)) {
        const Tensor* tensor = input != kNone ? &graph_.tensors[input] : nullptr;
        // Only an ONNX subgraph can read a tensor of another graph.
        if (tensor != nullptr &&
            (node.owner == kRoot || graph_.nodes[tensor->producer].owner == node.owner)) {
          add(tensor->producer, tensor->port);
        }
        ++entry;
      }
      for (const NodeId producer : node.controlInputs) {
        add(producer, kLast);
        ++entry;
      }
    }
  }

  void connect() {
    std::vector<Connection> all;
    all.reserve(graph_.counts.dataEdges + graph_.counts.controlEdges);
    std::vector<uint32_t> inStarts(graph_.nodes.size() + 1);
    std::vector<uint32_t> outStarts(graph_.nodes.size() + 1);
    forEachConnection([&](const Connection& edge) {
      all.push_back(edge);
      ++inStarts[edge.consumer + 1];
      ++outStarts[edge.producer + 1];
    });
    std::partial_sum(inStarts.begin(), inStarts.end(), inStarts.begin());
    std::partial_sum(outStarts.begin(), outStarts.end(), outStarts.begin());

    std::vector<Edge> producers(all.size());
    std::vector<uint32_t> byProducer(all.size());
    std::vector<uint32_t> next = outStarts;
    for (uint32_t i = 0; i < all.size(); ++i) {
      producers[i] = {all[i].producer, all[i].port == kLast};
      byProducer[next[all[i].producer]++] = i;
    }
    for (size_t id = 0; id < graph_.nodes.size(); ++id) {
      const auto own =
          std::span(byProducer).subspan(outStarts[id], outStarts[id + 1] - outStarts[id]);
      const auto place = [&](uint32_t i) { return std::tuple(all[i].port, all[i].rank, i); };
      if (!std::ranges::is_sorted(own, {}, place)) std::ranges::sort(own, {}, place);
    }
    std::vector<Edge> consumers(all.size());
    std::ranges::transform(byProducer, consumers.begin(), [&](uint32_t i) {
      return Edge{all[i].consumer, all[i].port == kLast};
    });
    model_.edges = {{std::move(producers), std::move(inStarts)},
                    {std::move(consumers), std::move(outStarts)}};
  }

  const Graph& graph_;
  const Shapes& shapes_;
  const TraitTable& traits_;
  const CauseMap* causes_ = nullptr;
  CauseSet removed_;
  /// For each set of causes: whether all of it is removed.
  std::vector<bool> isCleared_;
  PartitionModel model_;
};

}  // namespace

EdgeLists::EdgeLists(const std::vector<std::vector<Edge>>& lists) {
  starts_.reserve(lists.size() + 1);
  for (const auto& list : lists) {
    edges_.insert(edges_.end(), list.begin(), list.end());
    starts_.push_back(edges_.size());
  }
}

std::vector<std::vector<Edge>> EdgeLists::unpacked() const {
  std::vector<std::vector<Edge>> lists;
  for (NodeId node = 0; node + 1 < std::ssize(starts_); ++node) {
    lists.emplace_back((*this)[node].begin(), (*this)[node].end());
  }
  return lists;
}

bool drawsRandomly(const Node& node) {
  return node.type.starts_with("Random") || node.type == "Bernoulli" || node.type == "Multinomial";
}

bool removesCauses(const Graph& graph, const Shapes& shapes, const Assumptions& assumptions) {
  const auto isBound = [](const InputDim& dim) { return dim.range.isFixed(); };
  return !assumptions.removedCauses.empty() ||
         (!graph.isOnnx() && std::ranges::any_of(shapes.inputs.namedDims(), isBound));
}

Result<PartitionModel> makePartitionModel(const Graph& graph, const Shapes& shapes,
                                          const TraitTable& traits, const Assumptions& assumptions,
                                          const CauseMap* causes) {
  return Lowering(graph, shapes, traits).lower(assumptions, causes);
}

}  // namespace tilescope

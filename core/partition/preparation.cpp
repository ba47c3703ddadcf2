#include "partition/preparation.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "partition/frames.h"

namespace tilescope {
namespace {

// Longer constants are weights, which are rarely equal and mostly not read.
constexpr size_t kLongestComparedConstant = 64;

/// Appends a value to a key, so that equal keys mean equal values. False if it was not read whole.
struct AppendValue {
  std::string& key;

  template <typename T>
  bool operator()(const T& value) const {
    fmt::format_to(std::back_inserter(key), "{},", value);
    return true;
  }
  bool operator()(const std::string& text) const {
    return (*this)(text.size()) && (*this).operator()<std::string>(text);
  }
  template <typename T>
  bool operator()(const std::vector<T>& list) const {
    return (*this)(list.size()) && std::ranges::all_of(list, *this);
  }
  bool operator()(std::monostate /*unread*/) const { return false; }
  bool operator()(const std::shared_ptr<const Constant>& constant) const {
    return (*this)(static_cast<int>(constant->type)) && (*this)(constant->shape) &&
           std::visit(*this, constant->elements);
  }
};

class Preparation {
 public:
  Preparation(const Shapes& shapes, const std::set<NodeId>& kept, PartitionModel& model)
      : graph_(*model.graph), shapes_(shapes), kept_(kept), model_(model) {
    model_.sources.resize(graph_.tensors.size());
    std::iota(model_.sources.begin(), model_.sources.end(), 0);
    equals_ = model_.sources;
  }

  void run() {
    // Producers come first, also across subgraphs.
    std::vector<NodeId> order;
    for (const Subgraph& subgraph : graph_.subgraphs)
      order.insert(order.end(), subgraph.nodes.begin(), subgraph.nodes.end());
    removeDeadNodes(order);
    for (const NodeId id : order) {
      if (model_.nodes[id].isConstant) noteEqualConstant(id);
      if (mayGo(id) && !bypassCopy(id)) mergeWithEqual(id);
    }
    settleReshapes(order);
  }

 private:
  bool mayGo(NodeId id) const {
    return !model_.nodes[id].isBoundary() && !model_.nodes[id].isRemoved && !kept_.contains(id);
  }

  void removeDeadNodes(const std::vector<NodeId>& order) {
    for (auto id = order.rbegin(); id != order.rend(); ++id) {
      const auto& outputs = graph_.nodes[*id].outputs;
      if (mayGo(*id) &&
          std::ranges::none_of(outputs, [&](TensorId output) { return isRead(output); }))
        model_.nodes[*id].isRemoved = true;
    }
  }

  bool isRead(TensorId id) const {
    return id != kNone && std::ranges::any_of(graph_.tensors[id].consumers, [&](NodeId consumer) {
             return !model_.nodes[consumer].isRemoved;
           });
  }

  /// An input that goes straight to an output still takes a node to copy it.
  bool carriesInputToOutput(NodeId id, TensorId source) const {
    const NodeId producer = graph_.tensors[source].producer;
    const bool isFromOutside = model_.nodes[producer].isBoundary() ||
                               graph_.nodes[producer].owner != graph_.nodes[id].owner;
    return isFromOutside &&
           std::ranges::any_of(graph_.tensors[graph_.nodes[id].outputs.front()].consumers,
                               [&](NodeId consumer) { return model_.nodes[consumer].isNetOutput; });
  }

  bool hasDataPorts(const Node& node) const {
    return node.domain.empty() && !node.inputs.empty() && node.inputs.front() != kNone &&
           !node.outputs.empty() && node.outputs.front() != kNone;
  }

  /// Returns whether the node was one that only passes its input on, and has gone.
  bool bypassCopy(NodeId id) {
    const Node& node = graph_.nodes[id];
    if ((node.type != "Identity" && node.type != "Dropout") || !hasDataPorts(node)) return false;
    if (node.outputs.size() > 1 && isRead(node.outputs[1])) return false;
    const TensorId source = model_.sources[node.inputs.front()];
    if (carriesInputToOutput(id, source)) return false;
    model_.sources[node.outputs.front()] = source;
    return model_.nodes[id].isRemoved = true;
  }

  /// What a node computes, from which tensors; nothing if that cannot be told.
  std::optional<std::string> keyOf(const Node& node) const {
    if (!node.subgraphs.empty() || drawsRandomly(node) || !hasShapeRule(node.domain, node.type))
      return std::nullopt;
    std::string key = fmt::format("{} {} {} ", node.owner, node.domain, node.type);
    const AppendValue append{key};
    for (const TensorId output : node.outputs) append(output != kNone);
    for (const TensorId input : node.inputs)
      append(input != kNone ? equals_[model_.sources[input]] : kNone);
    std::vector<const Attributes::Entry*> attributes;
    for (const Attributes::Entry& entry : node.attributes.entries()) attributes.push_back(&entry);
    std::ranges::stable_sort(attributes, {}, &Attributes::Entry::first);
    for (const auto* attribute : attributes) {
      if (!append(attribute->first) || !std::visit(append, attribute->second)) return std::nullopt;
    }
    return key;
  }

  /// Constants count towards no threshold, so they stay; but their readers may now be equal.
  void noteEqualConstant(NodeId id) {
    for (const TensorId output : graph_.nodes[id].outputs) {
      if (output == kNone) continue;
      const TensorFacts& facts = shapes_.tensors[output];
      if (!facts.values || facts.values->size() > kLongestComparedConstant || !facts.isConstant())
        continue;
      std::string key = fmt::format("{} ", static_cast<int>(facts.type));
      const AppendValue append{key};
      const auto appendScalar = [&](const Scalar& value) {
        if (const auto whole = value.integer().constant()) return append(*whole);
        return value.concrete() && append(*value.concrete());
      };
      if (append(*facts.fixedShape()) && std::ranges::all_of(*facts.values, appendScalar)) {
        equals_[output] = constants_.try_emplace(std::move(key), output).first->second;
      }
    }
  }

  void mergeWithEqual(NodeId id) {
    const Node& node = graph_.nodes[id];
    auto key = keyOf(node);
    if (!key) return;
    const auto [first, isNew] = nodes_.try_emplace(std::move(*key), id);
    if (isNew) return;
    for (size_t port = 0; port < node.outputs.size(); ++port) {
      if (node.outputs[port] != kNone)
        model_.sources[node.outputs[port]] = graph_.nodes[first->second].outputs[port];
    }
    model_.nodes[id].isRemoved = true;
  }

  bool isStaticReshape(NodeId id) const {
    const Node& node = graph_.nodes[id];
    const PartitionNode& facts = model_.nodes[id];
    return (node.type == "Reshape" || node.type == "Squeeze" || node.type == "Unsqueeze") &&
           mayGo(id) && hasDataPorts(node) && !facts.hasUnknownShape && !facts.tilingNeedsValue;
  }

  /// GE removes every static reshape, and puts one back on each edge whose ends differ in shape.
  void settleReshapes(const std::vector<NodeId>& order) {
    std::vector<int32_t> readers(graph_.tensors.size());
    std::vector<bool> staysAsItIs(graph_.tensors.size());
    for (const NodeId id : order) {
      if (model_.nodes[id].isRemoved || isStaticReshape(id)) continue;
      for (const TensorId input : loweredInputs(model_, id)) {
        if (input == kNone) continue;
        ++readers[input];
        if (graph_.nodes[id].type == "GatherND") staysAsItIs[input] = true;
      }
    }
    // For the output of a reshape: the tensor that its chain starts from.
    std::map<TensorId, TensorId> starts;
    for (const NodeId id : order) {
      if (!isStaticReshape(id)) continue;
      const TensorId output = graph_.nodes[id].outputs.front();
      if (staysAsItIs[output]) continue;
      const TensorId input = model_.sources[graph_.nodes[id].inputs.front()];
      const bool isLocal =
          graph_.nodes[graph_.tensors[input].producer].owner == graph_.nodes[id].owner;
      const TensorId start = starts[output] =
          isLocal && starts.contains(input) ? starts[input] : input;
      PartitionNode& facts = model_.nodes[id];
      const bool keepsShape = shapes_.tensors[start].dims == shapes_.tensors[output].dims &&
                              !carriesInputToOutput(id, start);
      facts.isRemoved = keepsShape || readers[output] == 0;
      facts.firstInput = start;
      // Copies that read a graph's input share no neighbour, so they would not form one cluster.
      if (!model_.nodes[graph_.tensors[start].producer].isBoundary())
        facts.weight = readers[output];
    }
    for (TensorId& source : model_.sources) {
      if (starts.contains(source) && model_.nodes[graph_.tensors[source].producer].isRemoved)
        source = starts[source];
    }
  }

  const Graph& graph_;
  const Shapes& shapes_;
  const std::set<NodeId>& kept_;
  PartitionModel& model_;
  /// For each tensor, the first constant with the same elements; or else itself.
  std::vector<TensorId> equals_;
  std::unordered_map<std::string, TensorId> constants_;
  std::unordered_map<std::string, NodeId> nodes_;
};

}  // namespace

void prepareAsGeDoes(const Shapes& shapes, const std::set<NodeId>& kept, PartitionModel& model) {
  Preparation(shapes, kept, model).run();
}

}  // namespace tilescope

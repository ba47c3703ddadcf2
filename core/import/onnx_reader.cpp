#include <algorithm>
#include <memory_resource>
#include <unordered_set>

#include "graph/node_order.h"
#include "import/onnx_functions.h"
#include "import/onnx_values.h"
#include "import/readers.h"
#include "import/unique_names.h"

namespace tilescope {
namespace {

constexpr int64_t kFirstVersionWithOpsets = 3;

bool isStandardDomain(const std::string& domain) { return domain.empty() || domain == "ai.onnx"; }

/// Calls `visit(subgraph)` for each graph that an attribute holds.
template <typename Visit>
Status forEachGraph(const onnx::AttributeProto& attribute, const Visit& visit) {
  if (attribute.has_g()) TS_TRY(visit(attribute.g()));
  for (const onnx::GraphProto& graph : attribute.graphs()) TS_TRY(visit(graph));
  return {};
}

/// The tensors that the nodes of one subgraph can name.
struct Scope {
  SubgraphId subgraph;
  Scope* outer;
  int64_t depth;
  std::pmr::monotonic_buffer_resource memory{};
  std::pmr::unordered_map<std::string_view, TensorId> tensors{&memory};
  /// The outer tensors that the subgraph's owner has captured.
  std::unordered_set<TensorId> captured;
};

class OnnxReader {
 public:
  OnnxReader(const onnx::ModelProto& model, const ImportLimits& limits)
      : model_(model), limits_(limits), functions_(model, limits) {}

  Result<Graph> read() && {
    for (const auto& opset : model_.opset_import()) {
      if (isStandardDomain(opset.domain())) graph_.opset = std::max(graph_.opset, opset.version());
    }
    if (model_.opset_import().empty() && model_.ir_version() >= kFirstVersionWithOpsets) {
      return fail(Errc::BadFile, "the model names no opset; the file may be truncated");
    }
    TS_TRY(countFile(model_.graph()));
    graph_.counts.topLevelNodes = model_.graph().node_size();
    const std::string& name = model_.graph().name();
    TS_TRY(readGraph(model_.graph(), functions_.outermost(), nullptr,
                     {.name = name.empty() ? "main" : name}));
    giveUniqueNames();
    return std::move(graph_);
  }

 private:
  Status countFile(const onnx::GraphProto& proto) {
    FileCounts& counts = graph_.counts;
    ++counts.graphs;
    counts.totalNodes += proto.node_size();
    implicitNodes_ += proto.initializer_size() + proto.input_size() + 1;
    for (const onnx::NodeProto& node : proto.node()) {
      counts.dataEdges += node.input_size() - std::ranges::count(node.input(), std::string_view());
      for (const auto& attribute : node.attribute()) {
        TS_TRY(forEachGraph(attribute, [&](const auto& inner) { return countFile(inner); }));
      }
    }
    return {};
  }

  Status readGraph(const onnx::GraphProto& proto, const OnnxCall& call, Scope* outer,
                   Subgraph subgraph) {
    Scope scope{static_cast<SubgraphId>(graph_.subgraphs.size()), outer,
                outer != nullptr ? outer->depth + 1 : 0};
    if (scope.depth > limits_.nesting) return overLimit("levels of nesting", limits_.nesting);
    if (outer != nullptr) graph_.nodes[subgraph.parent].subgraphs.push_back(scope.subgraph);
    graph_.subgraphs.push_back(std::move(subgraph));
    std::vector<InlinedNode> inlined;
    TS_TRY(functions_.inlineCalls(proto.node(), call, inlined));
    const size_t declared = inlined.size() + proto.initializer_size() + proto.input_size();
    scope.tensors.reserve(declared);
    if (outer == nullptr) reserveGraph(std::ssize(inlined));
    graph_.subgraphs.back().nodes.reserve(declared + 1);

    // Everything is declared before anything is connected, since files need not be sorted.
    TS_TRY(declareSources(proto, call, scope));
    const auto first = static_cast<NodeId>(graph_.nodes.size());
    for (const InlinedNode& node : inlined) TS_TRY(declareNode(node, scope));
    const NodeId sink =
        addNode({.name = "Node_Output", .type = "NetOutput", .isImplicit = true}, scope);
    for (NodeId id = first; id < sink; ++id) TS_TRY(connectNode(id, inlined[id - first], scope));
    for (const auto& output : proto.output()) {
      TS_TRY(connectInput(sink, call.tensorName(output.name()), scope));
    }
    if (std::ranges::count(graph_.nodes[sink].inputs, kNone) > 0) {
      return fail(Errc::BadGraph, "an output of the graph {} has no name", proto.name());
    }
    graph_.subgraphs[scope.subgraph].outputs = graph_.nodes[sink].inputs;
    for (const auto* list : {&proto.value_info(), &proto.output()}) {
      for (const auto& info : *list) describe(call.tensorName(info.name()), info.type(), scope);
    }

    NodeOrder order = producersFirst(graph_, scope.subgraph);
    if (order.onCycle != kNone) {
      return fail(Errc::BadGraph, "the graph has a cycle through {}", labelOf(order.onCycle));
    }
    graph_.subgraphs[scope.subgraph].nodes = std::move(order.nodes);
    return {};
  }

  /// Nodes are large, and moving them as the list grows is a fair share of a small model's time.
  void reserveGraph(int64_t topLevelNodes) {
    const int64_t nested = graph_.counts.totalNodes - graph_.counts.topLevelNodes;
    graph_.nodes.reserve(topLevelNodes + nested + implicitNodes_);
    graph_.tensors.reserve(graph_.nodes.capacity() * 9 / 8);
  }

  Status declareSources(const onnx::GraphProto& proto, const OnnxCall& call, Scope& scope) {
    std::pmr::unordered_set<std::string_view> initialized(proto.initializer_size(), &scope.memory);
    for (const auto& tensor : proto.initializer()) initialized.insert(tensor.name());
    for (const auto& input : proto.input()) {
      // Old files list their weights as inputs too.
      if (initialized.contains(input.name())) continue;
      const TensorId id = TS_TRY(addSource("Data", call.tensorName(input.name()), scope));
      graph_.tensors[id].stored = descOf(input.type());
      graph_.subgraphs[scope.subgraph].inputs.push_back(id);
    }
    const auto addConstant = [&](const std::string& name, const auto& tensor) -> Status {
      TS_TRY(addSource("Const", call.tensorName(name), scope));
      graph_.nodes.back().attributes.add("value", constantOf(tensor));
      return {};
    };
    for (const auto& tensor : proto.initializer()) TS_TRY(addConstant(tensor.name(), tensor));
    for (const auto& tensor : proto.sparse_initializer()) {
      TS_TRY(addConstant(tensor.values().name(), tensor));
    }
    return {};
  }

  Result<TensorId> addSource(const char* type, const std::string& name, Scope& scope) {
    if (name.empty()) return fail(Errc::BadGraph, "an input or initializer has no name");
    return addOutput(addNode({.name = name, .type = type, .isImplicit = true}, scope), name, scope);
  }

  NodeId addNode(Node node, const Scope& scope) {
    const auto id = static_cast<NodeId>(graph_.nodes.size());
    node.owner = scope.subgraph;
    graph_.nodes.push_back(std::move(node));
    graph_.subgraphs[scope.subgraph].nodes.push_back(id);
    return id;
  }

  Result<TensorId> addOutput(NodeId node, const std::string& name, Scope& scope) {
    auto& outputs = graph_.nodes[node].outputs;
    if (name.empty()) return outputs.emplace_back(kNone);
    const auto id = static_cast<TensorId>(graph_.tensors.size());
    if (id >= limits_.tensors) return overLimit("tensors", limits_.tensors);
    // Tools that edit a model append a new Constant and leave the old one, and runtimes allow it.
    const auto [entry, isNew] = scope.tensors.emplace(name, id);
    if (!isNew) graph_.tensors[std::exchange(entry->second, id)].name += "#replaced";
    if (!isNew && !std::exchange(repeatsNames_, true)) {
      graph_.warnings.emplace_back("tensors are defined twice, such as {}; the last counts", name);
    }
    graph_.tensors.push_back({name, node, static_cast<int32_t>(outputs.size())});
    return outputs.emplace_back(id);
  }

  Status declareNode(const InlinedNode& inlined, Scope& scope) {
    const onnx::NodeProto& proto = *inlined.proto;
    const NodeId id =
        addNode({.name = proto.name().empty() ? "" : inlined.call->prefix + proto.name(),
                 .type = proto.op_type(),
                 .domain = isStandardDomain(proto.domain()) ? "" : proto.domain()},
                scope);
    for (const std::string& output : proto.output()) {
      TS_TRY(addOutput(id, inlined.call->tensorName(output), scope));
    }
    return {};
  }

  Status connectNode(NodeId id, const InlinedNode& inlined, Scope& scope) {
    graph_.nodes[id].inputs.reserve(inlined.proto->input_size());
    for (const std::string& input : inlined.proto->input()) {
      TS_TRY(connectInput(id, inlined.call->tensorName(input), scope));
    }
    graph_.nodes[id].attributes.reserve(inlined.proto->attribute_size());
    for (const auto& written : inlined.proto->attribute()) {
      const onnx::AttributeProto* attribute = inlined.call->resolve(written);
      if (attribute == nullptr) continue;
      if (auto value = valueOf(*attribute)) {
        graph_.nodes[id].attributes.add(written.name(), std::move(*value));
      }
      TS_TRY(forEachGraph(*attribute, [&](const onnx::GraphProto& inner) {
        return readGraph(
            inner, *inlined.call, &scope,
            {.name = labelOf(id) + "/" + written.name(), .parent = id, .role = written.name()});
      }));
    }
    return {};
  }

  Status connectInput(NodeId id, const std::string& name, Scope& scope) {
    const TensorId tensor = name.empty() ? kNone : lookUp(name, scope);
    if (tensor == kNone && !name.empty()) {
      return fail(Errc::BadGraph, "{} reads the tensor {}, which nothing produces", labelOf(id),
                  name);
    }
    graph_.nodes[id].inputs.push_back(tensor);
    if (tensor != kNone) graph_.tensors[tensor].consumers.push_back(id);
    return {};
  }

  /// Each owner on the way to an outer tensor captures it.
  TensorId lookUp(const std::string& name, Scope& scope) {
    if (const auto own = scope.tensors.find(name); own != scope.tensors.end()) return own->second;
    const TensorId tensor = scope.outer != nullptr ? lookUp(name, *scope.outer) : kNone;
    if (tensor != kNone && scope.captured.insert(tensor).second) {
      const NodeId owner = graph_.subgraphs[scope.subgraph].parent;
      graph_.nodes[owner].captures.push_back(tensor);
      graph_.tensors[tensor].consumers.push_back(owner);
    }
    return tensor;
  }

  void describe(const std::string& name, const onnx::TypeProto& type, const Scope& scope) {
    const auto found = scope.tensors.find(name);
    if (found == scope.tensors.end()) return;
    auto& stored = graph_.tensors[found->second].stored;
    if (!stored || !stored->shape) stored = descOf(type);
  }

  /// An unnamed node goes by its type and first output, which other edits to a model leave alone.
  std::string labelOf(NodeId id) const {
    const Node& node = graph_.nodes[id];
    if (!node.name.empty()) return node.name;
    const auto output = std::ranges::find_if(node.outputs, [](TensorId t) { return t != kNone; });
    return output == node.outputs.end() ? node.type
                                        : node.type + "_" + graph_.tensors[*output].name;
  }

  void giveUniqueNames() {
    std::vector<std::string*> stated;
    std::vector<std::string*> invented;
    for (NodeId id = 0; id < std::ssize(graph_.nodes); ++id) {
      Node& node = graph_.nodes[id];
      // Users bind inputs by name, so the model's inputs keep theirs before all others.
      const bool isInput = node.isImplicit && node.isData() && node.owner == kRoot;
      (isInput || (!node.isImplicit && !node.name.empty()) ? stated : invented)
          .push_back(&node.name);
      if (node.name.empty()) node.name = labelOf(id);
    }
    stated.insert(stated.end(), invented.begin(), invented.end());
    makeUnique(stated);
    if (graph_.subgraphs.size() == 1 && !repeatsNames_) return;
    makeUnique(namesOf(graph_.tensors));
    makeUnique(namesOf(graph_.subgraphs));
  }

  const onnx::ModelProto& model_;
  const ImportLimits& limits_;
  OnnxFunctions functions_;
  Graph graph_;
  int64_t implicitNodes_ = 0;
  bool repeatsNames_ = false;
};

}  // namespace

Result<Graph> readOnnx(const onnx::ModelProto& model, const ImportLimits& limits) {
  return OnnxReader(model, limits).read();
}

}  // namespace tilescope

#include "import/ge_assembler.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "import/unique_names.h"

namespace tilescope {
namespace {

class Assembler {
 public:
  Assembler(std::vector<GeGraph> graphs, Format format, const ImportLimits& limits)
      : sources_(std::move(graphs)), limits_(limits), graph_{.format = format} {}

  Result<Graph> assemble() && {
    if (sources_.empty() || sources_.front().nodes.empty()) {
      return fail(Errc::BadFile, "the file holds no nodes");
    }
    for (GeGraph& source : sources_) TS_TRY(addSubgraph(source));
    TS_TRY(attachSubgraphs());
    makeUnique(namesOf(graph_.subgraphs));
    graph_.counts.graphs = std::ssize(graph_.subgraphs);
    graph_.counts.topLevelNodes = std::ssize(graph_.subgraphs[kRoot].nodes);
    graph_.counts.totalNodes = std::ssize(graph_.nodes);
    return std::move(graph_);
  }

 private:
  Status addSubgraph(GeGraph& source) {
    const auto id = static_cast<SubgraphId>(graph_.subgraphs.size());
    const auto first = static_cast<NodeId>(graph_.nodes.size());
    Subgraph subgraph{.name = source.name, .attributes = std::move(source.attributes)};
    std::unordered_map<std::string, NodeId> byName;
    std::vector<std::string*> names;
    for (GeNode& node : source.nodes) {
      subgraph.nodes.push_back(first + static_cast<NodeId>(names.size()));
      byName.emplace(node.node.name, subgraph.nodes.back());
      if (node.node.name.empty()) node.node.name = node.node.type;
      node.node.owner = id;
      names.push_back(&node.node.name);
    }
    if (first + std::ssize(names) > limits_.nodes) return overLimit("nodes", limits_.nodes);
    makeUnique(names);
    graph_.subgraphs.push_back(std::move(subgraph));

    for (GeNode& node : source.nodes) {
      graph_.nodes.push_back(std::move(node.node));
      for (TensorDesc& desc : node.outputs) {
        TS_TRY(addOutput(static_cast<NodeId>(graph_.nodes.size()) - 1));
        graph_.tensors.back().stored = std::move(desc);
      }
    }
    for (size_t i = 0; i < source.nodes.size(); ++i) {
      TS_TRY(connect(first + static_cast<NodeId>(i), source.nodes[i].inputs, byName));
    }
    return {};
  }

  Status addOutput(NodeId id) {
    if (std::ssize(graph_.tensors) >= limits_.tensors) return overLimit("tensors", limits_.tensors);
    Node& node = graph_.nodes[id];
    const auto port = static_cast<int32_t>(node.outputs.size());
    node.outputs.push_back(static_cast<TensorId>(graph_.tensors.size()));
    graph_.tensors.push_back({graph_.pathOf(id) + ":" + std::to_string(port), id, port});
    return {};
  }

  Status connect(NodeId id, const std::vector<std::string>& inputs,
                 const std::unordered_map<std::string, NodeId>& byName) {
    constexpr int64_t kMaxUndescribedPorts = 4096;
    Node& node = graph_.nodes[id];
    std::vector<bool> isControl;
    for (const std::string& input : inputs) {
      const size_t colon = input.rfind(':');
      const auto port =
          colon == std::string::npos ? std::nullopt : parseInteger(input.substr(colon + 1));
      isControl.push_back(port == -1);
      if (input.empty()) {
        node.inputs.push_back(kNone);
        continue;
      }
      const auto producer = byName.find(input.substr(0, colon));
      if (!port || *port < -1 || producer == byName.end() ||
          *port > std::ssize(graph_.nodes[producer->second].outputs) + kMaxUndescribedPorts) {
        return fail(Errc::BadGraph, "{} reads {}, which does not exist", node.name, input);
      }
      if (port == -1) {
        node.controlInputs.push_back(producer->second);
        ++graph_.counts.controlEdges;
        continue;
      }
      const auto& outputs = graph_.nodes[producer->second].outputs;
      while (std::ssize(outputs) <= *port) TS_TRY(addOutput(producer->second));
      node.inputs.push_back(outputs[*port]);
      graph_.tensors[outputs[*port]].consumers.push_back(id);
      ++graph_.counts.dataEdges;
    }
    moveControlRanksLast(node, isControl);
    return {};
  }

  /// The list of consumer ranks is parallel to the file's inputs, and must stay so with the control
  /// edges last.
  static void moveControlRanksLast(Node& node, const std::vector<bool>& isControl) {
    const auto* ranks = node.attributes.get<std::vector<int64_t>>(kConsumerOrderAttribute);
    if (ranks == nullptr || ranks->size() != isControl.size() ||
        std::ranges::is_sorted(isControl)) {
      return;
    }
    std::vector<int64_t> moved;
    for (const bool control : {false, true}) {
      for (size_t i = 0; i < ranks->size(); ++i) {
        if (isControl[i] == control) moved.push_back((*ranks)[i]);
      }
    }
    node.attributes.add(std::string(kConsumerOrderAttribute), std::move(moved));
  }

  /// The first node to name a subgraph owns it.
  Status attachSubgraphs() {
    std::unordered_map<std::string_view, SubgraphId> byName;
    for (SubgraphId id = kRoot + 1; id < std::ssize(sources_); ++id)
      byName.emplace(sources_[id].name, id);
    NodeId id = 0;
    for (const GeGraph& source : sources_) {
      for (const GeNode& node : source.nodes) {
        for (const std::string& name : node.subgraphNames) {
          const auto found = byName.find(name);
          if (found == byName.end() || graph_.subgraphs[found->second].parent != kNone) continue;
          graph_.subgraphs[found->second].parent = id;
          graph_.nodes[id].subgraphs.push_back(found->second);
        }
        ++id;
      }
    }
    // This also finds a subgraph that contains itself.
    for (const Subgraph& subgraph : graph_.subgraphs) {
      int64_t depth = 0;
      for (NodeId up = subgraph.parent; up != kNone;
           up = graph_.subgraphs[graph_.nodes[up].owner].parent) {
        if (++depth > limits_.nesting) return overLimit("levels of nesting", limits_.nesting);
      }
    }
    return {};
  }

  std::vector<GeGraph> sources_;
  const ImportLimits& limits_;
  Graph graph_;
};

}  // namespace

Result<Graph> assembleGeGraph(std::vector<GeGraph> graphs, Format format,
                              const ImportLimits& limits) {
  return Assembler(std::move(graphs), format, limits).assemble();
}

DataType geDataType(std::string_view name) {
  if (name.starts_with("DT_")) name.remove_prefix(3);
  if (name.starts_with("HI")) name.remove_prefix(2);
  if (name.starts_with("DUAL_SUB_")) name.remove_prefix(9);
  // FLOAT8_E5M2 and its kin differ only in how they spend their bits.
  return parseDataType(name.substr(0, name.find('_'))).value_or(DataType::Undefined);
}

std::optional<std::vector<int64_t>> geShape(std::vector<int64_t> dims) {
  if (dims.size() == 1 && dims.front() == -2) return std::nullopt;
  return dims;
}

}  // namespace tilescope

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/work.h"
#include "report/json.h"

namespace tilescope {
namespace {

Json shapeOf(const Shapes& shapes, TensorId id) {
  const auto& dims = shapes.tensors[id].dims;
  if (!dims) return nullptr;
  Json shape = Json::array();
  for (const Expr& dim : *dims) {
    shape.push_back(dim.isConstant()            ? Json(dim.constantTerm())
                    : shapes.isExpressible(dim) ? Json(dim.text())
                                                : Json());
  }
  return shape;
}

/// For keys that are known to be distinct: `operator[]` would search all earlier ones.
void append(Json& object, const std::string& key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

}  // namespace

Json pathsOf(const Graph& graph, const std::vector<NodeId>& nodes) {
  Json paths = Json::array();
  for (const NodeId id : nodes) paths.push_back(graph.pathOf(id));
  return paths;
}

Json textsOf(const std::vector<Message>& messages) {
  Json texts = Json::array();
  for (const Message& message : messages) texts.push_back(message.text());
  return texts;
}

Json graphJson(const Graph& graph, const Shapes& shapes) {
  const FileCounts& counts = graph.counts;
  const auto hasUnknownOutput = [&](const Node& node) {
    return !node.isImplicit && std::ranges::any_of(node.outputs, [&](TensorId id) {
      return id != kNone && (graph.isOnnx() || graph.tensors[id].stored) &&
             !shapes.tensors[id].isStatic();
    });
  };
  Json json = {
      {"format", nameOf(graph.format)},
      {"graphs", counts.graphs},
      {"top_level_nodes", counts.topLevelNodes},
      {"total_nodes", counts.totalNodes},
      {"data_edges", counts.dataEdges},
      {"control_edges", counts.controlEdges},
      {"nodes_with_unknown_output_dims", std::ranges::count_if(graph.nodes, hasUnknownOutput)},
      {"inputs", Json::array()},
      {"free_dimensions", Json::array()},
      {"warnings", textsOf(graph.warnings)}};
  for (const Message& warning : shapes.warnings) json["warnings"].push_back(warning.text());
  if (graph.isOnnx()) json["opset"] = graph.opset;
  if (!graph.stage.empty()) json["stage"] = graph.stage;
  for (const BoundInput& input : shapes.inputs.inputs) {
    const Node& node = graph.nodes[input.node];
    json["inputs"].push_back({{"name", node.name},
                              {"dtype", nameOf(shapes.tensors[node.outputs.front()].type)},
                              {"shape", shapeOf(shapes, node.outputs.front())}});
  }
  for (const InputDim& dim : shapes.inputs.namedDims()) {
    if (!dim.range.isFixed()) json["free_dimensions"].push_back(dim.name);
  }
  return json;
}

Json shapesJson(const Graph& graph, const Shapes& shapes) {
  Json all = Json::object();
  Json notInferred = Json::array();
  for (TensorId id = 0; id < std::ssize(graph.tensors); ++id) {
    append(all, graph.tensors[id].name, shapeOf(shapes, id));
    if (shapes.isNotInferred(id)) notInferred.push_back(graph.tensors[id].name);
  }
  Json symbols = Json::object();
  for (const auto& [name, symbol] : shapes.symbols) {
    if (symbol.kind > SymbolInfo::Kind::DataDependent) continue;
    append(symbols, name,
           {{"kind", symbol.kind == SymbolInfo::Kind::Input ? "input" : "data_dependent"},
            {"node", graph.pathOf(symbol.node)}});
  }
  return {{"shapes", std::move(all)},
          {"symbols", std::move(symbols)},
          {"not_inferred", std::move(notInferred)}};
}

Json amountJson(double amount) {
  return amount < 0x1p63 ? Json(static_cast<int64_t>(amount)) : Json(amount);
}

Json workJson(const Work& work) {
  return {{"flops", amountJson(work.flops)}, {"bytes", amountJson(work.bytes)}};
}

Json nodesJson(const Analysis& analysis, const std::vector<NodeId>& nodes) {
  const Graph& graph = analysis.graph();
  const GraphWork work = countWork(analysis);
  Json list = Json::array();
  for (const NodeId id : nodes) {
    const Node& node = graph.nodes[id];
    Json inputs = Json::array();
    for (const TensorId input : node.inputs)
      inputs.push_back(input != kNone ? Json(graph.tensors[input].name) : Json());
    Json outputs = Json::array();
    for (const TensorId output : node.outputs) {
      if (output == kNone) continue;
      outputs.push_back({{"name", graph.tensors[output].name},
                         {"dtype", nameOf(analysis.shapes().tensors[output].type)},
                         {"shape", shapeOf(analysis.shapes(), output)}});
    }
    list.push_back({{"name", graph.pathOf(id)},
                    {"type", node.type},
                    {"graph", graph.subgraphs[node.owner].name},
                    {"placement", nameOf(analysis.partition().placements[id])},
                    {"inputs", std::move(inputs)},
                    {"control_inputs", pathsOf(graph, node.controlInputs)},
                    {"outputs", std::move(outputs)}});
    list.back().update(workJson(work.nodes[id]));
  }
  return list;
}

Json diffJson(const Analysis& before, const Analysis& after, const PartitionDiff& diff) {
  const auto names = [&](const std::vector<NodePair>& pairs) {
    Json paths = Json::array();
    for (const NodePair& pair : pairs) paths.push_back(after.graph().pathOf(pair.after));
    return paths;
  };
  Json reshaped = Json::array();
  for (const NodePair& pair : diff.graph.reshaped) {
    reshaped.push_back({{"node", after.graph().pathOf(pair.after)},
                        {"before", outputsText(before.graph(), before.shapes(), pair.before)},
                        {"after", outputsText(after.graph(), after.shapes(), pair.after)}});
  }
  return {{"identical", diff.empty()},
          {"added", pathsOf(after.graph(), diff.graph.added)},
          {"removed", pathsOf(before.graph(), diff.graph.removed)},
          {"reshaped", std::move(reshaped)},
          {"retyped", names(diff.graph.retyped)},
          {"turned_dynamic", names(diff.turnedDynamic)},
          {"turned_static", names(diff.turnedStatic)}};
}

Json gearJson(const GearPlan& plan, const std::string& flags) {
  Json uncovered = Json::array();
  for (const auto& [sizes, count] : plan.uncovered)
    uncovered.push_back({{"sizes", sizes}, {"count", count}});
  return {{"dims", plan.dims},
          {"gears", plan.gears},
          {"served", plan.served},
          {"static_shares", plan.staticShares},
          {"static_flops_shares", plan.staticFlopsShares},
          {"waste", plan.waste()},
          {"optimal", plan.isOptimal},
          {"waste_by_budget", plan.wasteByBudget},
          {"uncovered", uncovered},
          {"atc_flags", flags},
          {"warnings", textsOf(plan.warnings)}};
}

}  // namespace tilescope

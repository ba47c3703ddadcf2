#include <nlohmann/json.hpp>
#include <numeric>

#include "analysis/compare.h"
#include "analysis/graph_pair.h"
#include "analysis/stages.h"
#include "base/files.h"
#include "cli/context.h"
#include "draw/svg.h"
#include "export/export.h"
#include "graph/extract.h"
#include "report/bar_charts.h"
#include "report/json.h"
#include "report/partition_tables.h"
#include "report/stage_table.h"
#include "session/opening.h"

namespace tilescope {

Result<Exit> inspectCommand(Context& context) {
  const Arguments& args = context.args;
  const Analysis analysis = TS_TRY(context.analyse(args.target));
  const Graph& graph = analysis.graph();
  const Shapes& shapes = analysis.shapes();
  context.warnOf(graph.warnings);
  context.warnOf(shapes.warnings);
  context.warnOf(findParserProblems(analysis));
  std::vector<NodeId> nodes(args.showsNodes ? graph.nodes.size() : 0);
  std::iota(nodes.begin(), nodes.end(), 0);
  if (args.json) {
    Json document = graphJson(graph, shapes);
    if (args.showsShapes) document.update(shapesJson(graph, shapes));
    if (args.showsNodes) document["nodes"] = nodesJson(analysis, nodes);
    context.print(document);
    return Exit::Success;
  }
  const FileCounts& counts = graph.counts;
  context.say({"Format: {}", nameOf(graph.format)});
  if (graph.isOnnx()) context.say({"Opset: {}", graph.opset});
  context.say({"Graphs: {}", counts.graphs});
  context.say({"Nodes: {}, of which {} at the top level", counts.totalNodes, counts.topLevelNodes});
  context.say({"Edges: {} data, {} control", counts.dataEdges, counts.controlEdges});
  for (const BoundInput& input : shapes.inputs.inputs) {
    context.say(
        {"Input {}: {}", graph.nodes[input.node].name, outputsText(graph, shapes, input.node)});
  }
  for (const InputDim& dim : shapes.inputs.namedDims()) {
    if (!dim.range.isFixed()) context.say({"Free dimension: {}", dim.name});
  }
  context.show(nodeTable(analysis, nodes));
  if (args.showsShapes) context.show(shapeTable(graph, shapes));
  return Exit::Success;
}

Result<Exit> diffCommand(Context& context) {
  const Arguments& args = context.args;
  const auto open = [&](const std::string& path) -> Result<Analysis> {
    const Session session = TS_TRY(openSession(path));
    context.warnOf(session.notes);
    return session.requireAnalysis();
  };
  const Analysis first = TS_TRY(open(args.target));
  const Analysis second = args.second.empty() ? first : TS_TRY(open(args.second));
  const auto [before, after] =
      TS_TRY(applyToPair(first, second, std::bind_front(applyFlags, args.settings),
                         std::bind_front(applyFlags, args.settingsAfter)));
  for (const Analysis* side : {&before, &after}) {
    if (const auto& failure = side->partition().failure)
      context.warn({"no cuts are compared: {}", failure->message});
  }
  const PartitionDiff diff = diffPartitions(before, after);
  context.print(diffJson(before, after, diff));
  context.say({"{} added, {} removed, {} reshaped, {} retyped, {} turned dynamic, {} turned static",
               diff.graph.added.size(), diff.graph.removed.size(), diff.graph.reshaped.size(),
               diff.graph.retyped.size(), diff.turnedDynamic.size(), diff.turnedStatic.size()});
  context.show(diffTable(before, after, diff));
  return args.failsOnChange && !diff.empty() ? Exit::CheckFailed : Exit::Success;
}

Result<Exit> extractCommand(Context& context) {
  const Arguments& args = context.args;
  TS_TRY(context.checkOutputs(kNodeFormats));
  const Session session = TS_TRY(context.open(args.target));
  const Analysis analysis = TS_TRY(session.requireAnalysis());
  const Graph& graph = analysis.graph();
  const NodeId center = TS_TRY(graph.findNode(args.second));
  std::vector<NodeId> nodes = neighbourhood(graph, center, args.radius);
  if (!args.farNode.empty())
    nodes = TS_TRY(nodesBetween(graph, center, TS_TRY(graph.findNode(args.farNode))));
  if (!args.output.empty()) TS_TRY(exportNodes(session, nodes, args.output));
  context.print({{"nodes", nodesJson(analysis, nodes)}});
  context.say({"{} nodes", nodes.size()});
  context.show(nodeTable(analysis, nodes));
  return Exit::Success;
}

Result<Exit> stagesCommand(Context& context) {
  const std::string& node = context.args.second;
  const StageHistory history = TS_TRY(traceStages(context.args.target, node, context.stop));
  if (!history.folder.advice.empty()) context.warn(history.folder.advice);
  context.print(history);
  context.say(node.empty() ? Message("{} stages", history.states.size()) : history.verdict(node));
  context.show(stageTable(history).text());
  return Exit::Success;
}

Result<Exit> gearsCommand(Context& context) {
  const Arguments& args = context.args;
  TS_TRY(context.checkOutputs({".svg"}));
  Session model;
  if (!args.target.empty()) {
    model = TS_TRY(context.open(args.target));
    TS_TRY(model.requireAnalysis());
  }
  const auto [plan, flags, command] =
      TS_TRY(adviseGears(args.gears, model.analysis, model.atcTarget(args.soc), context.stop));

  if (!args.output.empty()) TS_TRY(writeFile(args.output, svgOf({drawWaste(plan)})));
  context.warnOf(plan.warnings);
  Json document = gearJson(plan, flags);
  document.update(atcJson(command));
  context.print(document);
  context.say(gearSummary(plan));
  context.show(gearTable(plan));
  context.show(wasteTable(plan).text());
  context.show(gearCommandLines(command, flags));
  return Exit::Success;
}

}  // namespace tilescope

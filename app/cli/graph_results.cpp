#include "api/views.h"
#include "cli/results.h"

namespace tilescope {
namespace {

Message placementSentence(const Analysis& analysis, NodeId id) {
  const std::string name = analysis.graph().pathOf(id);
  const Placement placement = analysis.partition().placements[id];
  if (analysis.model().nodes[id].isRemoved)
    return {"GE removes {} before it cuts, so it is neither static nor dynamic", name};
  if (placement == Placement::Neither)
    return {"{} is an input, a constant or an output, so neither static nor dynamic", name};
  return {"{} is {} ({})", name, nameOf(placement), analysis.partition().fidelity()};
}

}  // namespace

void print(Terminal& terminal, const api::InspectResult& result) {
  const Graph& graph = result.analysis.graph();
  const Shapes& shapes = result.analysis.shapes();
  const FileCounts& counts = graph.counts;
  terminal.warn(result.warnings);
  terminal.say({"Format: {}", nameOf(graph.format)});
  if (graph.isOnnx()) terminal.say({"Opset: {}", graph.opset});
  terminal.say({"Graphs: {}", counts.graphs});
  terminal.say(
      {"Nodes: {}, of which {} at the top level", counts.totalNodes, counts.topLevelNodes});
  terminal.say({"Edges: {} data, {} control", counts.dataEdges, counts.controlEdges});
  for (const BoundInput& input : shapes.inputs.inputs) {
    terminal.say(
        {"Input {}: {}", graph.nodes[input.node].name, outputsText(graph, shapes, input.node)});
  }
  for (const InputDim& dim : shapes.inputs.namedDims()) {
    if (!dim.range.isFixed()) terminal.say({"Free dimension: {}", dim.name});
  }
  if (result.nodes) terminal.show(nodeTable(result.analysis, *result.nodes));
  if (result.listsShapes) terminal.show(shapeTable(graph, shapes));
}

void print(Terminal& terminal, const api::DiffResult& result) {
  const PartitionDiff& diff = result.diff;
  terminal.warn(result.warnings);
  terminal.say(
      {"{} added, {} removed, {} reshaped, {} retyped, {} turned dynamic, {} turned static",
       diff.graph.added.size(), diff.graph.removed.size(), diff.graph.reshaped.size(),
       diff.graph.retyped.size(), diff.turnedDynamic.size(), diff.turnedStatic.size()});
  terminal.show(diffTable(result.before, result.after, diff));
}

void print(Terminal& terminal, const api::ExtractResult& result) {
  terminal.say({"{} nodes", result.nodes.size()});
  terminal.show(nodeTable(result.analysis, result.nodes));
}

void print(Terminal& terminal, const api::StagesResult& result) {
  terminal.warn(result.warnings);
  terminal.say(result.verdict.empty() ? Message("{} stages", result.history.states.size())
                                      : result.verdict);
  terminal.show(stageTable(result.history).text());
}

void print(Terminal& terminal, const api::GearsResult& result) {
  const GearAdvice& advice = result.advice;
  terminal.warn(result.warnings);
  terminal.say(gearSummary(advice.plan));
  terminal.show(gearTable(advice.plan));
  terminal.show(wasteTable(advice.plan).text());
  terminal.show(gearCommandLines(advice.command, advice.atcFlags));
}

void print(Terminal& terminal, const api::PartitionResult& result) {
  const Analysis& analysis = result.analysis;
  terminal.warn(result.warnings);
  if (analysis.partition().failure) return;
  terminal.say(partitionSummary(analysis));
  terminal.show(clusterTable(analysis));
  if (analysis.graph().isOnnx()) terminal.show(compileAdvice(analysis, result.atcTarget));
  if (const auto& differences = result.differences) {
    terminal.show(differences->empty() ? "The cut equals GE's own.\n"
                                       : differenceTable(*differences).text());
  }
}

void print(Terminal& terminal, const api::ExplainResult& result) {
  const Analysis& analysis = result.analysis;
  terminal.warn(result.warnings);
  if (analysis.partition().failure) return;
  if (result.node != kNone) {
    terminal.say(placementSentence(analysis, result.node));
    terminal.show(chainTable(analysis, result.chain));
    return;
  }
  terminal.say(partitionSummary(analysis));
  terminal.show(remedyTable(analysis, result.explanation));
  terminal.show(causeTable(analysis, result.explanation));
  terminal.show(paddingTable(result.padding, analysis.graph()));
}

void print(Terminal& terminal, const api::FixResult& result) {
  const FixPlan& plan = result.plan;
  terminal.warn(result.warnings);
  terminal.say({"Before: {}", partitionSummary(result.original)});
  terminal.say({"After: {}", fixSummary(plan)});
  terminal.show(rewriteTable(plan, result.original.graph()));
  terminal.show(pieceTable(plan));
  terminal.show(remainderTable(plan));
  terminal.show(paddingTable(plan.padding, result.original.graph()));
  terminal.show(commandLines(result.commands));
  terminal.show({result.verification.summary()});
}

void print(Terminal& terminal, const api::TimeResult& result) {
  constexpr size_t kMostProfiledOperators = 10;
  const TimingOutcome& outcome = result.outcome;
  terminal.warn(result.warnings);
  for (const Message& finding : timingFindings(outcome.runs)) terminal.say(finding);
  terminal.show(modelRunTable(outcome.runs));
  terminal.show(modelProvenanceTable(outcome.runs));
  terminal.show(compiledCutTable(outcome.cuts));
  for (const VariantProfile& profile : outcome.profiles) {
    terminal.show({Message("The profile of {} is in {}", profile.variant, profile.file.string())});
    Table operators = operatorTable(profile.report);
    operators.rows.resize(std::min(operators.rows.size(), kMostProfiledOperators));
    terminal.show(operators);
    terminal.show(clusterTimeTable(profile.report));
  }
}

void print(Terminal& terminal, const api::SweepResult& result) {
  terminal.warn(result.warnings);
  for (const Message& line : sweepAdvice(result.sweep, result.atcTarget)) terminal.say(line);
  terminal.show(sweepTable(result.sweep));
}

}  // namespace tilescope

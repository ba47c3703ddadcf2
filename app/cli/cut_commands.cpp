#include <nlohmann/json.hpp>

#include "analysis/compare.h"
#include "analysis/explain.h"
#include "analysis/sweep_options.h"
#include "base/text.h"
#include "cli/context.h"
#include "export/export.h"
#include "report/json.h"
#include "report/partition_tables.h"
#include "session/opening.h"

namespace tilescope {
namespace {

Status checkCuttable(const Context& context, const Analysis& analysis) {
  if (const auto& obstacle = analysis.model().obstacle)
    return failIn(context.args.target, *obstacle);
  return {};
}

Exit reportFailure(const Context& context, const Analysis& analysis) {
  Json document = partitionJson(analysis);
  document.update(atcJson({}));
  context.print(document);
  context.warn(partitionSummary(analysis));
  return Exit::CheckFailed;
}

Result<std::vector<ClusterDifference>> compareWithGe(const std::string& path,
                                                     const Analysis& ours) {
  auto differences = checkAgainstGe(ours, TS_TRY(TS_TRY(openSession(path)).requireAnalysis()));
  if (!differences) return failIn(path, differences.error());
  return differences;
}

void showDifferences(const Context& context, const std::vector<ClusterDifference>& differences,
                     Json& document) {
  const Table table = differenceTable(differences);
  document["differences"] = Json::array();
  for (const auto& [node, message] : differences) {
    document["differences"].push_back({{"node", node}, {"description", message.text()}});
  }
  context.show(table.rows.empty() ? Message("The cut equals GE's own.\n").text() : table.text());
}

}  // namespace

Result<Exit> partitionCommand(Context& context) {
  const Arguments& args = context.args;
  TS_TRY(context.checkOutputs(kPartitionFormats));
  Session session = TS_TRY(context.open(args.target));
  const Analysis analysis = TS_TRY(session.requireAnalysis());
  TS_TRY(checkCuttable(context, analysis));
  if (analysis.partition().failure) return reportFailure(context, analysis);
  std::optional<std::vector<ClusterDifference>> differences;
  if (!args.geDump.empty()) differences = TS_TRY(compareWithGe(args.geDump, analysis));
  if (!args.output.empty()) TS_TRY(exportPartition(session, args.output));
  TS_TRY(context.record(session));

  context.warnOf(warningsOf(analysis));
  context.say(partitionSummary(analysis));
  context.show(clusterTable(analysis));
  Json document = partitionJson(analysis);
  document.update(atcJson(makeAtcCommand(analysis, session.atcTarget(args.soc))));
  if (analysis.graph().isOnnx()) context.show(compileAdvice(analysis, session.atcTarget(args.soc)));
  if (differences) showDifferences(context, *differences, document);
  bool passes = !differences || differences->empty();
  if (const double share = analysis.partition().staticShare();
      args.minStaticShare && share < *args.minStaticShare) {
    context.warn({"the static share, {}, is below the {} required", percentText(share),
                  percentText(*args.minStaticShare)});
    passes = false;
  }
  context.print(document);
  return passes ? Exit::Success : Exit::CheckFailed;
}

Result<Exit> explainCommand(Context& context) {
  const Analysis analysis = TS_TRY(context.analyse(context.args.target));
  TS_TRY(checkCuttable(context, analysis));
  if (analysis.partition().failure) return reportFailure(context, analysis);
  if (const std::string& name = context.args.second; !name.empty()) {
    const NodeId id = TS_TRY(analysis.graph().findNode(name));
    const Chain chain = explainNode(analysis, id);
    const Placement placement = analysis.partition().placements[id];
    context.print(chainJson(analysis, id, chain));
    context.say(
        analysis.model().nodes[id].isRemoved
            ? Message("GE removes {} before it cuts, so it is neither static nor dynamic", name)
        : placement == Placement::Neither
            ? Message("{} is an input, a constant or an output, so neither static nor dynamic",
                      name)
            : Message("{} is {} ({})", name, nameOf(placement), analysis.partition().fidelity()));
    context.show(chainTable(analysis, chain));
    return Exit::Success;
  }
  const Explanation explanation = TS_TRY(explainGraph(analysis, context.stop));
  context.warnOf(warningsOf(analysis));
  context.print(explanationJson(analysis, explanation));
  context.say(partitionSummary(analysis));
  context.show(remedyTable(analysis, explanation));
  context.show(causeTable(analysis, explanation));
  return Exit::Success;
}

Result<Exit> sweepCommand(Context& context) {
  const Session session = TS_TRY(context.open(context.args.target));
  const Analysis analysis = TS_TRY(session.requireAnalysis());
  std::vector<Binding> bindings;
  for (const std::string& text : context.args.extraBindings)
    bindings.push_back(TS_TRY(parseBinding(text)));
  const auto sweep = sweepOptions(analysis, bindings, context.args.costs, context.stop);
  if (!sweep) return failIn(context.args.target, sweep.error());
  const AtcTarget target = session.atcTarget(context.args.soc);
  context.warnOf(warningsOf(sweep->rows[sweep->recommended].analysis));
  context.print(sweepJson(*sweep, target));
  for (const Message& line : sweepAdvice(*sweep, target)) context.say(line);
  context.show(sweepTable(*sweep));
  return Exit::Success;
}

}  // namespace tilescope

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"
#include "cli/orders.h"
#include "export/code_exports.h"
#include "export/export.h"
#include "manifest/manifest.h"
#include "report/run_tables.h"
#include "report/workload_tables.h"

namespace tilescope {
namespace {

Result<Exit> answerRequests(const Context& context) {
  const std::string& name = context.args.requestsFile;
  const Soc soc = TS_TRY(findSoc(context.args.soc.empty() ? kDefaultSoc : context.args.soc));
  const std::string text = TS_TRY(readTextFile(name == "-" ? "/dev/stdin" : name));
  Exit exit = Exit::Success;
  int64_t number = 0;
  for (const std::string_view line : splitAt(text, "\n")) {
    ++number;
    if (line.empty()) continue;
    const auto result = parseJson(line).and_then(
        [&](const Json& request) { return context.workbench.operators().answer(request, soc); });
    if (result) {
      context.printLine({{"result", *result}});
      continue;
    }
    const Error& error = result.error();
    if (error.code != Errc::BadJson && error.code != Errc::UnknownOp &&
        error.code != Errc::BadExpression) {
      context.printLine({{"refuse", nameOf(error.code)}});
      continue;
    }
    // A bad line still gets its answer, so that the others keep their places.
    context.printLine({{"error", nameOf(error.code)}, {"message", error.message.text()}});
    context.warn({"{}: line {}: {}", name, number, error.message});
    exit = Exit::BadInput;
  }
  return exit;
}

Result<Exit> tileWithFreeSizes(Context& context) {
  const Arguments& args = context.args;
  const OperatorSet& operators = context.workbench.operators();
  Session session;
  FreeWorkload work;
  if (args.node.empty()) {
    work = TS_TRY(typedFreeWorkload(args.target, args.workload));
  } else {
    const NodeId id = TS_TRY(nodeOf(context, session));
    work = TS_TRY(freeWorkloadOf(*session.analysis, id, operators, args.operand));
  }
  if (!args.output.empty())
    return fail(Errc::Usage, "a tiling with free sizes has no record to export");
  const RunSpec spec = TS_TRY(placeOf(context, session, std::string(kDefaultSoc)));
  const FreeTiling tiling =
      TS_TRY(tileFree(operators, work, TS_TRY(context.workbench.socFor(spec)), spec.config));
  context.print({{"soc", tiling.soc.name}, {"config", tiling.config}, {"symbolic", tiling}});
  context.say({"{} on {}", work.text(), tiling.soc.name});
  for (const Message& line : limitsText(tiling)) context.say(line);
  context.show(knobTable(tiling.knobs, tiling.config));
  context.show(symbolicPlanTable(tiling));
  return Exit::Success;
}

}  // namespace

Result<Exit> tileCommand(Context& context) {
  const Arguments& args = context.args;
  if (!args.requestsFile.empty()) return answerRequests(context);
  if (args.target.empty())
    return fail(Errc::Usage, "name an operator, a graph, or --requests FILE");
  TS_TRY(context.checkOutputs(kTilingFormats));
  if (args.keepsSizesFree || args.workload.hasFreeSizes()) return tileWithFreeSizes(context);
  Session session;
  const Tiling tiling =
      TS_TRY(context.workbench.tile(TS_TRY(orderOf(context, session, std::string(kDefaultSoc)))));
  if (!tiling.plan) return Failure(tiling.plan.error());
  const Plan& plan = *tiling.plan;
  if (!args.output.empty())
    TS_TRY(exportTiling(context.workbench.operators(), tiling, args.output));
  context.warnOf(plan.warnings);
  context.print(tilingJson(tiling));
  context.say({"{} on {}: {} blocks, {} of {} B of UB", tiling.workload.text(), tiling.soc.name,
               plan.blockDim, plan.ubBytes(), tiling.soc.usableUbBytes()});
  context.show(knobTable(tiling.knobs, tiling.config));
  context.show(fieldTable(plan));
  context.show(bufferTable(plan));
  return Exit::Success;
}

Result<Exit> runCommand(Context& context) {
  TS_TRY(context.checkOutputs());
  Session session;
  const SessionRun run = TS_TRY(context.workbench.run(
      TS_TRY(orderOf(context, session, std::string(kDefaultSoc))), context.stop));
  session.runs.push_back(run);
  TS_TRY(context.record(session));
  const std::vector<Trial> trials = run.trials();
  context.print({{"trials", trials}, {"database", context.workbench.database().string()}});
  context.warnOf(caveatsOf(trials));
  context.say({"Stored in {}", context.workbench.database().string()});
  showTrials(context, trials);
  context.show(countTable(trials.front()));
  // A compiler's message does not fit in the table.
  if (const std::string& detail = trials.front().outcome.detail;
      detail.find('\n') != std::string::npos) {
    for (const std::string_view line : splitAt(trim(detail), "\n"))
      context.warn(Message::verbatim(line));
  }
  // A chip that compiles nothing runs the vendor's kernel alone.
  const bool runsOurs =
      trials.size() == 1 || !TS_TRY(context.workbench.describe(run.spec.device)).language.empty();
  return (runsOurs ? trials.front() : trials.back()).outcome.verdict == Verdict::Ok
             ? Exit::Success
             : Exit::CheckFailed;
}

Result<Exit> workloadsCommand(Context& context) {
  const std::vector<Analysis> analyses =
      TS_TRY(analysesOf(context, TS_TRY(context.analyse(context.args.target))));
  const Graph& graph = analyses.front().graph();
  const GraphWorkloads found = findWorkloads(analyses, context.workbench.operators());
  context.print(workloadsJson(graph, found));
  context.say({"{} distinct workloads, the heaviest first", found.entries.size()});
  context.show(workloadTable(graph, found));
  context.show(obstacleTable(graph, found));
  return Exit::Success;
}

Result<Exit> newKernelCommand(Context& context) {
  const std::string manifest = TS_TRY(writeNewKernel(context.args.target));
  context.print({{"manifest", manifest}});
  context.say(
      {"Wrote {} and its sources. It computes RMSNorm; make it yours, and try it with:", manifest});
  context.show("  tilescope run " + shellWord(manifest) + " --shape 64,1000\n");
  return Exit::Success;
}

}  // namespace tilescope

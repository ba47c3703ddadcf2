#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"
#include "cli/context.h"
#include "report/cut_tables.h"
#include "report/documents.h"
#include "report/run_tables.h"
#include "session/export.h"
#include "session/node_workload.h"
#include "session/replay.h"

namespace tilescope {
namespace {

/// The flags that change only the input values apply to a node's workload too.
Status applyWorkloadFlag(const std::string& name, const std::string& text, bool isFromNode,
                         Workload& work) {
  if (name == "distribution") {
    work.distribution = TS_TRY(parseDistribution(text));
  } else if (name == "seed") {
    const auto seed = parseInteger(text);
    if (!seed) return fail("usage", "--seed takes a whole number, not '{}'", text);
    work.seed = *seed;
  } else if (isFromNode) {
    return fail("usage", "--{} does not go with --node, which sets it", name);
  } else if (name == "dtype") {
    const auto type = parseDataType(text);
    if (!type) return fail("bad_dtype", "'{}' is not a data type", text);
    work.type = *type;
  } else {
    const auto numbers = parseIntegerList(text);
    if (!numbers)
      return fail("usage", "--{} takes whole numbers such as 4,50, not '{}'", name, text);
    (name == "shape" ? work.shape : work.arguments[name]) = *numbers;
  }
  return {};
}

/// From `OP --shape …`, or from `FILE --node NAME`, which also fills in `session`.
Result<RunOrder> orderOf(const Context& context, Session& session) {
  const Arguments& args = context.args;
  const OperatorSet& operators = context.workbench.operators();
  RunOrder order{
      .workload = {.op = args.target}, .device = args.device, .coldCache = !args.warmCache};
  if (!args.node.empty()) {
    session = TS_TRY(context.open(args.target));
    const Analysis analysis = TS_TRY(session.requireAnalysis());
    const NodeId id = TS_TRY(analysis.graph().findNode(args.node));
    const auto work = workloadOf(analysis, id, operators);
    if (!work) return failIn(args.node, work.error());
    order.node = analysis.graph().pathOf(id);
    order.workload = *work;
  } else if (const auto op = operators.find(args.target); !op) {
    return fail(op.error().code, "{}; for a node of a graph, add --node NAME", op.error().message);
  } else if (!args.workload.contains("shape")) {
    return fail("usage", "{} needs --shape", op->name);
  }
  for (const auto& [name, text] : args.workload)
    TS_TRY(applyWorkloadFlag(name, text, !args.node.empty(), order.workload));
  if (!args.soc.empty()) session.soc = TS_TRY(findSoc(args.soc)).name;
  order.soc = session.soc;
  order.config = TS_TRY(parseConfig(args.knobs));
  return order;
}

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
    if (error.code != "bad_json" && error.code != "unknown_op" && error.code != "bad_expression") {
      context.printLine({{"refuse", error.code}});
      continue;
    }
    // A bad line still gets its answer, so that the others keep their places.
    context.printLine({{"error", error.code}, {"message", error.message.text()}});
    context.warn({"{}: line {}: {}", name, number, error.message});
    exit = Exit::BadInput;
  }
  return exit;
}

void showTrials(const Context& context, const std::vector<Trial>& trials) {
  context.show(trialTable(trials).text());
  context.show(provenanceTable(trials).text());
}

}  // namespace

Result<Exit> tileCommand(Context& context) {
  if (!context.args.requestsFile.empty()) return answerRequests(context);
  if (context.args.target.empty())
    return fail("usage", "name an operator, a graph, or --requests FILE");
  Session session;
  Tiling tiling = TS_TRY(context.workbench.tile(TS_TRY(orderOf(context, session))));
  const Plan plan = TS_TRY(std::move(tiling.plan));
  context.warnOf(plan.warnings);
  context.print({{"workload", tiling.workload},
                 {"soc", tiling.soc.name},
                 {"config", tiling.config},
                 {"plan", plan}});
  context.say({"{} on {}: {} blocks, {} of {} B of UB", tiling.workload.text(), tiling.soc.name,
               plan.blockDim, plan.ubBytes(), tiling.soc.ubBytes});
  context.show(knobTable(tiling.knobs, tiling.config).text());
  context.show(fieldTable(plan).text());
  context.show(bufferTable(plan).text());
  return Exit::Success;
}

Result<Exit> runCommand(Context& context) {
  Session session;
  const SessionRun run = TS_TRY(context.workbench.run(TS_TRY(orderOf(context, session))));
  session.runs.push_back(run);
  TS_TRY(context.record(session));
  const std::vector<Trial> trials = {run.trial.value_or(Trial())};
  context.print({{"trials", trials}, {"database", context.workbench.database().string()}});
  context.say({"Stored in {}", context.workbench.database().string()});
  showTrials(context, trials);
  return trials.front().outcome.verdict == Verdict::Ok ? Exit::Success : Exit::CheckFailed;
}

Result<Exit> replayCommand(Context& context) {
  const Arguments& args = context.args;
  TS_TRY(openFile(args.target));
  const Replay result =
      TS_TRY(replay(context.workbench, TS_TRY(context.open(args.target)), !args.skipsMeasuring));
  if (!args.output.empty()) TS_TRY(exportReport(context.workbench, result.session, args.output));
  Json document = {{"ok", result.failures.empty()},
                   {"graph_changed", result.session.graphChanged},
                   {"cut_changed", result.cutChanged},
                   {"failures", textsOf(result.failures)},
                   {"trials", result.trials}};
  if (const auto& analysis = result.session.analysis) {
    document["partition"] = partitionDocument(*analysis);
    context.say(cutSummary(*analysis));
  }
  context.warnOf(result.failures);
  context.print(document);
  context.say(result.failures.empty()
                  ? Message("Replayed {} runs; the cut and the Plans are as saved",
                            result.session.runs.size())
                  : Message("The replay failed {} checks", result.failures.size()));
  showTrials(context, result.trials);
  if (!args.output.empty()) context.show(Message("Report: {}\n", plainLine(args.output)).text());
  return result.failures.empty() ? Exit::Success : Exit::CheckFailed;
}

Result<Exit> reportCommand(Context& context) {
  TS_TRY(exportReport(context.workbench, TS_TRY(context.open(context.args.target)),
                      context.args.output));
  context.print({{"output", context.args.output}});
  context.say({"Report: {}", context.args.output});
  return Exit::Success;
}

Result<Exit> historyCommand(Context& context) {
  const auto trials = TS_TRY(context.workbench.history(std::nullopt, context.args.limit));
  context.print({{"trials", trials}, {"database", context.workbench.database().string()}});
  context.say({"The latest {} trials in {}", trials.size(), context.workbench.database().string()});
  showTrials(context, trials);
  return Exit::Success;
}

Result<Exit> devicesCommand(Context& context) {
  const auto devices = TS_TRY(context.workbench.devices());
  context.print({{"devices", devices}});
  for (const DeviceStatus& device : devices) {
    context.say(device.problem.empty()
                    ? Message("{}: {}", device.name, device.model)
                    : Message("{}: not available: {}", device.name, device.problem));
  }
  return Exit::Success;
}

Result<Exit> socsCommand(Context& context) {
  Json socs = Json::array();
  Table table{{{"SoC"}, {"Family"}, {"Cores", true}, {"UB bytes", true}}};
  for (const Soc& soc : knownSocs()) {
    socs.push_back({{"name", soc.name},
                    {"family", soc.family},
                    {"cores", soc.cores},
                    {"ub_bytes", soc.ubBytes}});
    table.rows.push_back(
        {{soc.name, soc.family, std::to_string(soc.cores), std::to_string(soc.ubBytes)}});
  }
  context.print({{"default", kDefaultSoc}, {"socs", socs}});
  context.say({"The default is {}", kDefaultSoc});
  context.show(table.text());
  return Exit::Success;
}

}  // namespace tilescope

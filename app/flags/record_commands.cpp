#include <algorithm>

#include "flags/commands.h"
#include "flags/shared_flags.h"

namespace tilescope {

void describe(Syntax& syntax, api::ReplayRequest& request) {
  ReplayOptions& options = request.options;
  syntax.setCommand(
      "replay",
      "Repeat a session; exit with 1 on a changed cut or Plan, a wrong result or a slow-down");
  syntax.add("SESSION", request.source.path, "A session file").required();
  addTrust(syntax, request.source.trustsKernels);
  addSoc(syntax, request.soc);
  syntax.add("--no-measure", options.skipsMeasuring, "Compare the cut and the Plans only");
  syntax.add("--retune", options.searchesAgain, "Repeat each tuning's search");
  syntax.add("--graph", request.otherGraph, "Use this graph in place of the session's");
  syntax
      .add("--max-slowdown", options.tolerance,
           "The share by which a kernel may be slower than saved")
      .atLeast(0)
      .withDefault();
  addShard(syntax, options.shard, "Only this part of the runs and tunings");
  syntax.add("--junit", request.junit, "Write the checks as JUnit XML");
  addOutput(syntax, request.output, "Also write a report");
  addDevice(syntax, options.device);
}

void describe(Syntax& syntax, api::ReportRequest& request) {
  syntax.setCommand("report", "Write a report, or one that compares two sessions");
  addFile(syntax, request.source);
  addSoc(syntax, request.soc);
  addOutput(syntax, request.output, "An .html, .pdf, .md, .csv or .json file").required();
  syntax.add("--against", request.against, "The earlier session or graph to compare with");
  syntax.add("--timeline", request.wantsTimeline,
             "Repeat the last run, if it was on the emulator, and draw its timeline");
}

void describe(Syntax& syntax, api::ProfileRequest& request) {
  syntax.setCommand("profile", "Rank the operators of an msprof file, and join it to its graph");
  syntax
      .add("FILE", request.profile.paths,
           "op_summary, kernel_details or a summary table, or their folder")
      .required();
  addSource(syntax, request.graph, "--graph", "The graph that was profiled");
  addOutput(syntax, request.output, "Draw the graph coloured by time, as .svg");
  syntax.add("--limit", request.limit, "Most rows in a table").atLeast(1).withDefault();
}

void describe(Syntax& syntax, api::EstimateRequest& request) {
  syntax.setCommand("estimate", "Fit the cost model to a profile or to stored trials");
  addWorkload(syntax, request.workload, "Also estimate this operator, or with --node a graph's");
  addTarget(syntax, request.target);
  addWarm(syntax, request.target);
  syntax.add("--profile", request.profile.paths,
             "Fit to this msprof file, not to the device's trials");
}

void describe(Syntax& syntax, api::DatabaseRequest& request) {
  // In the order of DatabaseAction.
  const Flag::Words actions = {"list", "merge", "check", "prune"};
  const auto readAction = [&request, actions](const std::string& word) {
    request.action =
        static_cast<api::DatabaseAction>(std::ranges::find(actions, word) - actions.begin());
    return Status();
  };
  const auto writeAction = [&request, actions] {
    return Flag::Words{actions[static_cast<size_t>(request.action)]};
  };
  syntax.setCommand("db", "List, merge, check or prune the stored trials");
  syntax.add({"ACTION", "What to do; list by default", Flag::Kind::Text, readAction, writeAction})
      .oneOf(actions);
  syntax.add("FILES", request.others, "For merge: the databases to add");
  syntax.add("--limit", request.filter.limit, "For list: how many of the latest")
      .atLeast(1)
      .withDefault();
  syntax.add("--op", request.filter.op, "For list: only this operator's");
  // Release 0.2.0 let this flag repeat, and went by the first.
  Flag& device =
      syntax.add("--device", request.filter.device, "For list: only this device's").as("DEVICE");
  device.kind = Flag::Kind::List;
  device.read = [&request, read = device.read](const std::string& word) {
    return request.filter.device.empty() ? read(word) : Status();
  };
  syntax.add("--stale", request.prune.stale,
             "For prune: those of a replaced kernel, driver or toolchain");
  syntax.add("--failed", request.prune.failed, "For prune: those whose verdict is not ok");
  syntax.add("--before", request.prune.before, "For prune: those before a day").as("YYYY-MM-DD");
}

}  // namespace tilescope

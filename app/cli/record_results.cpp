#include <fmt/format.h>

#include "api/views.h"
#include "cli/results.h"

namespace tilescope {

void print(Terminal& terminal, const api::ReplayResult& result) {
  const Replay& replay = result.replay;
  if (replay.session.analysis) terminal.say(partitionSummary(*replay.session.analysis));
  terminal.warn(result.warnings);
  if (!result.passes) {
    terminal.say({"The replay failed {} checks", replay.failures().size()});
  } else if (replay.checks.empty()) {
    terminal.say("The replay checked nothing");
  } else {
    terminal.say(
        {"The replay passed {} checks; the cut and the Plans are as saved", replay.checks.size()});
  }
  printTrials(terminal, replay.trials);
  terminal.show(modelRunTable(replay.modelRuns));
  if (!result.output.empty()) terminal.show("Report: " + plainLine(result.output.string()) + "\n");
}

void print(Terminal& terminal, const api::ReportResult& result) {
  terminal.say({"Report: {}", result.output.string()});
}

void print(Terminal& terminal, const api::ProfileResult& result) {
  terminal.warn(result.warnings);
  terminal.say(profileSummary(result.report));
  for (const auto makeTable : {operatorTable, clusterTimeTable, jobTable, leftOverTable}) {
    Table table = makeTable(result.report);
    const int64_t leftOut = std::ssize(table.rows) - result.limit;
    if (leftOut > 0) table.rows.resize(result.limit);
    terminal.show(table);
    if (leftOut > 0) terminal.say({"and {} more; raise --limit", leftOut});
  }
}

void print(Terminal& terminal, const api::EstimateResult& result) {
  if (const auto& outlook = result.outlook) {
    terminal.say(forecastText(outlook->tilings.front(), outlook->forecast));
    terminal.say("A second model ranks the tilings, and does not predict their times");
    return terminal.show(shortListTable(outlook->tilings));
  }
  terminal.say({"From {}. {}", result.basis, costModelText(result.model)});
  if (!result.estimate) return;
  const auto& [workload, cost] = *result.estimate;
  terminal.say({"Estimated for {}: {} µs, from {} B on {} blocks. The model cannot rank tilings",
                workload.text(), fmt::format("{:.1f}", cost.timeUs), cost.bytes, cost.blocks});
}

void print(Terminal& terminal, const api::DatabaseResult& result) {
  using enum api::DatabaseAction;
  const std::string path = result.database;
  terminal.warn(result.warnings);
  if (!result.passes) return;
  switch (result.action) {
    case List:
      terminal.say({"The latest {} trials in {}", result.trials.size(), path});
      printTrials(terminal, result.trials);
      return terminal.show(modelRunTable({result.modelRuns.rbegin(), result.modelRuns.rend()}));
    case Merge: return terminal.say({"Added {} trials to {}", result.changed, path});
    case Check: return terminal.say({"{} is sound, with {} trials", path, result.count});
    case Prune: return terminal.say({"Deleted {} trials from {}", result.changed, path});
  }
}

}  // namespace tilescope

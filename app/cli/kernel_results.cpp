#include <algorithm>

#include "api/views.h"
#include "base/text.h"
#include "cli/results.h"

namespace tilescope {
namespace {

void printTiling(Terminal& terminal, const Tiling& tiling) {
  const Plan& plan = *tiling.plan;
  const Memory first = plan.memories().front();
  terminal.say({"{} on {}: {} blocks, {} of {} B of {}", tiling.workload.text(), tiling.soc.name,
                plan.blockDim, plan.bytesIn(first), tiling.soc.usableBytes(first), nameOf(first)});
  terminal.show(knobTable(tiling.knobs, tiling.config));
  terminal.show(fieldTable(plan));
  terminal.show(bufferTable(plan));
}

void printFreeTiling(Terminal& terminal, const FreeTiling& tiling) {
  terminal.say({"{} on {}", tiling.workload.text(), tiling.soc.name});
  for (const Message& line : limitsText(tiling)) terminal.say(line);
  terminal.show(knobTable(tiling.knobs, tiling.config));
  terminal.show(symbolicPlanTable(tiling));
}

}  // namespace

void printTrials(Terminal& terminal, const std::vector<Trial>& trials) {
  terminal.show(trialTable(trials));
  terminal.show(provenanceTable(trials));
}

void print(Terminal& terminal, const api::TileResult& result) {
  terminal.warn(result.warnings);
  if (result.answers) terminal.write(*result.answers);
  if (result.tiling) printTiling(terminal, *result.tiling);
  if (result.freeTiling) printFreeTiling(terminal, *result.freeTiling);
}

void print(Terminal& terminal, const api::RunResult& result) {
  const Trial& ours = *result.run.trial;
  terminal.warn(result.warnings);
  terminal.say({"Stored in {}", result.database.string()});
  printTrials(terminal, result.run.trials());
  if (const auto& estimate = ours.outcome.estimate) {
    terminal.show(estimateText(*estimate));
    terminal.show(pipeTable(*estimate));
    terminal.show(adviceTable(*estimate));
  }
  terminal.show(countTable(ours));
  terminal.show(ours.outcome.output);
  // A message of several lines does not fit in the table.
  if (ours.outcome.detail.find('\n') == std::string::npos) return;
  for (const std::string_view line : splitAt(trim(ours.outcome.detail), "\n"))
    terminal.warn(Message::verbatim(line));
}

void print(Terminal& terminal, const api::WorkloadsResult& result) {
  const Graph& graph = result.analysis.graph();
  terminal.say({"{} distinct workloads, the heaviest first", result.workloads.entries.size()});
  terminal.show(workloadTable(graph, result.workloads));
  terminal.show(obstacleTable(graph, result.workloads));
  terminal.say(tunableSummary(result.workloads));
  terminal.show(otherWorkTable(result.workloads));
}

void print(Terminal& terminal, const api::DevicesResult& result) {
  if (result.selfTests) return terminal.show(selfTestText(*result.selfTests));
  for (const DeviceStatus& device : result.devices) {
    terminal.say(device.problem.empty()
                     ? Message("{}: {}", device.name, device.provenance.model)
                     : Message("{}: not available: {}", device.name, device.problem));
  }
}

void print(Terminal& terminal, const api::NewKernelResult& result) {
  const std::string manifest = result.manifest;
  if (const auto& review = result.review) {
    terminal.say({"Wrote {} and a reference to fill in. None of the kernel has run.", manifest});
    terminal.say(review->problem.empty() ? Message("It compiles for the emulator.")
                                         : Message::verbatim(plainLine(review->problem)));
    std::vector<Message> gaps = {"Fill in or confirm these lines:"};
    for (const auto& [line, text] : review->gaps) gaps.emplace_back("{}: {}", line, text);
    terminal.show(gaps);
    return terminal.show("  tilescope run " + shellWord(manifest) + " --device ascend_emu\n");
  }
  terminal.say(
      {"Wrote {} and its sources. It computes RMSNorm; make it yours, and try it with:", manifest});
  terminal.show("  tilescope run " + shellWord(manifest) + " --shape 64,1000\n");
}

void print(Terminal& terminal, const api::SocsResult& result) {
  terminal.say({"The default is {}", kDefaultSoc});
  terminal.show(socTable(result.socs));
}

void print(Terminal& terminal, const api::TuneResult& result) {
  const bool isOne = result.tunings.size() == 1;
  if (isOne) terminal.say(searchSummary(result.tunings.front()));
  if (result.workloads) {
    terminal.say({"Tuned {} of {} distinct workloads", result.tunings.size(),
                  result.workloads->entries.size()});
    if (result.profiledShare)
      terminal.say(
          {"They cover {} of the imported profile's time", percentText(*result.profiledShare)});
    terminal.say(kKernelsOnly);
  }
  if (const auto& thresholds = result.thresholds) {
    terminal.say({"{} steps over {}; they hold at {} of {} sizes that were not tuned",
                  thresholds->steps.size(), thresholds->dimension,
                  std::ranges::count(thresholds->checked, true, &Thresholds::Check::isWithin),
                  thresholds->checked.size()});
  }
  for (const Tuning& tuning : result.tunings) {
    if (const Message note = rankingNote(tuning);
        !note.empty() && (isOne || tuning.comparisons().front().declinesToRank()))
      terminal.say(note);
  }
  if (isOne) terminal.show(finalistTable(result.tunings.front()));
  terminal.show(tuningTable(result.tunings));
  if (result.thresholds) {
    terminal.show(stepTable(*result.thresholds).text());
    terminal.show(checkTable(*result.thresholds).text());
  }
  terminal.warn(result.warnings);
}

}  // namespace tilescope

#include <algorithm>

#include "analysis/compare.h"
#include "report/overview.h"
#include "report/partition_tables.h"
#include "report/report_parts.h"
#include "report/tuning_tables.h"

namespace tilescope {
namespace {

/// What a session would use for each workload and place: a tuning's recommendation, or else its
/// latest run.
std::map<std::string, Trial> chosenTrials(const ReportContent& content) {
  std::map<std::string, Trial> chosen;
  const auto choose = [&](const Trial& trial) {
    if (trial.vendorKernel().empty())
      chosen[trial.workload.text() + "\n" + trial.soc + "\n" + deviceText(trial)] = trial;
  };
  std::ranges::for_each(content.trials, choose);
  for (const Tuning& tuning : content.tunings) {
    for (const Comparison& each : tuning.comparisons()) choose(each.recommended());
  }
  return chosen;
}

Table kernelChanges(const ReportContent& before, const ReportContent& after) {
  std::map<std::string, std::array<std::optional<Trial>, 2>> pairs;
  for (const auto& [key, trial] : chosenTrials(before)) pairs[key][0] = trial;
  for (const auto& [key, trial] : chosenTrials(after)) pairs[key][1] = trial;
  Table table{{{"Workload"},
               {"Planned for"},
               {"Measured on"},
               Table::Column::ofTimes("Before us", "Before"),
               Table::Column::ofTimes("After us", "After"),
               {"Speed-up"},
               {"Changed knobs"}}};
  for (const auto& [key, pair] : pairs) {
    const auto& [old, now] = pair;
    const Trial& either = old ? *old : *now;
    Message change = !old ? Message("only after") : !now ? Message("only before") : Message();
    if (old && now && old->outcome.medianUs() && now->outcome.medianUs()) {
      change = old->outcome.provenance.model == now->outcome.provenance.model
                   ? speedupText(speedupOver(old->outcome.samplesUs, now->outcome.samplesUs))
                   : Message("not compared: other hardware");
    }
    table.rows.push_back(
        {{either.workload.text(), either.soc, deviceText(either), old ? timeOf(*old) : "",
          now ? timeOf(*now) : "", change.text(),
          old && now && old->config != now->config ? changesText(now->config, old->config) : ""}});
  }
  return table;
}

}  // namespace

Result<Document> composeComparison(const ReportContent& before, const ReportContent& after,
                                   const std::stop_token& stop) {
  Document document{Message("{} against {}", after.title, before.title).text()};
  document.add(Document::Block::Kind::Heading, "Findings");
  if (before.analysis)
    document.add(Document::Block::Kind::Finding,
                 {"Before. {}.", partitionSummary(*before.analysis)});
  if (after.analysis)
    document.add(Document::Block::Kind::Finding, {"After. {}.", partitionSummary(*after.analysis)});
  Table kernels = kernelChanges(before, after);
  if (!kernels.rows.empty())
    document.add(Document::Block::Kind::Finding,
                 {"Workloads that were run in either: {}.", kernels.rows.size()});
  if (before.analysis && after.analysis) {
    const PartitionDiff diff = diffPartitions(*before.analysis, *after.analysis);
    document.add(Document::Block::Kind::Finding,
                 {"{} nodes turned static, and {} turned dynamic.", diff.turnedStatic.size(),
                  diff.turnedDynamic.size()});
    document.add(Message("{}.", changeText(*before.analysis, *after.analysis)),
                 beforeAndAfterTable(*before.analysis, *after.analysis));
    document.add(Document::Block::Kind::Heading, "Clusters");
    document.add("The nodes that differ, computed",
                 diffTable(*before.analysis, *after.analysis, diff));
    TS_TRY(addGraph(document, "Before", before, stop));
    TS_TRY(addGraph(document, "After", after, stop));
  }
  if (!kernels.rows.empty()) {
    document.add(Document::Block::Kind::Heading, "Kernels");
    document.add("Each workload before and after, measured", std::move(kernels));
    document.add(Document::Block::Kind::Note,
                 "The two were not measured in turn. A device drifts between runs by more than an "
                 "interval shows, so repeat a small change before you believe it.");
  }
  std::vector<Trial> trials = before.trials;
  trials.insert(trials.end(), after.trials.begin(), after.trials.end());
  addProvenance(document, trials);
  return document;
}

}  // namespace tilescope

#include "report/timing_tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/sweep.h"
#include "base/text.h"
#include "report/tuning_tables.h"

namespace tilescope {
namespace {

std::string microsecondsText(std::optional<double> timeUs) {
  return timeUs ? fmt::format("{:.1f}", *timeUs) : "";
}

std::vector<ModelRun> batchOf(const std::vector<ModelRun>& runs, const std::string& batch) {
  std::vector<ModelRun> members;
  std::ranges::copy_if(runs, std::back_inserter(members),
                       [&](const ModelRun& run) { return run.batch == batch; });
  return members;
}

Message cutText(const Analysis& analysis) {
  const PartitionMetrics metrics = measurePartition(analysis);
  return {"{} static clusters, {} dynamic nodes", metrics.staticLaunches(), metrics.dynamicNodes};
}

}  // namespace

std::vector<Message> timingFindings(const std::vector<ModelRun>& runs) {
  std::vector<Message> findings;
  std::set<std::string> seen;
  for (const ModelRun& run : runs) {
    if (run.outcome.samplesUs.empty() || !seen.insert(run.batch).second) continue;
    const std::vector<VariantComparison> comparisons = compareVariants(batchOf(runs, run.batch));
    const auto best = std::ranges::find_if(
        comparisons, [](const auto& each) { return each.speedup.call() == Speedup::Call::Faster; });
    if (comparisons.empty()) {
      findings.emplace_back("{} takes {}, measured on {}", run.variant,
                            durationText(*run.outcome.medianUs()), run.device);
    } else if (best == comparisons.end()) {
      findings.emplace_back("No variant is surely faster than {}, measured on {}", run.variant,
                            run.device);
    } else {
      findings.emplace_back("The fastest is {}: {} over {}, measured on {}", best->variant,
                            speedupText(best->speedup), run.variant, run.device);
    }
  }
  return findings;
}

Table modelRunTable(const std::vector<ModelRun>& runs, const Graph* graph) {
  const bool hasLog =
      std::ranges::any_of(runs, [](const ModelRun& run) { return run.meanUs.has_value(); });
  const bool hasErrors =
      std::ranges::any_of(runs, [](const ModelRun& run) { return !run.errorCode.empty(); });
  Table table{{{"Variant"},
               {"Device"},
               {"Verdict"},
               Table::Column::ofTimes("Median us", "Median"),
               {"Speed-up"}}};
  if (hasLog)
    table.columns.insert(table.columns.end(), {Table::Column::ofTimes("Mean us", "Mean"),
                                               Table::Column::ofTimes("p99 us", "p99")});
  if (hasErrors) table.columns.insert(table.columns.end(), {{"Error"}, {"Node"}});
  std::map<std::pair<std::string, std::string>, Speedup> speedups;
  std::set<std::string> seen;
  for (const ModelRun& run : runs) {
    if (seen.insert(run.batch).second) {
      for (const VariantComparison& each : compareVariants(batchOf(runs, run.batch)))
        speedups[{run.batch, each.variant}] = each.speedup;
    }
    const auto speedup = speedups.find({run.batch, run.variant});
    const bool isUntimed = run.outcome.verdict == Verdict::Ok && run.outcome.samplesUs.empty();
    Table::Row& row = table.rows.emplace_back();
    row.cells = {run.variant, run.device, std::string(nameOf(run.outcome.verdict)),
                 isUntimed ? Message("not timed").text() : microsecondsText(run.outcome.medianUs()),
                 speedup != speedups.end() ? speedupText(speedup->second).text() : ""};
    if (hasLog)
      row.cells.insert(row.cells.end(),
                       {microsecondsText(run.meanUs), microsecondsText(run.p99Us)});
    if (hasErrors) row.cells.insert(row.cells.end(), {run.errorCode, run.errorNode});
    if (graph == nullptr || run.errorNode.empty()) continue;
    if (const auto id = graph->findNode(run.errorNode)) row.nodes = {*id};
  }
  return table;
}

Table modelProvenanceTable(const std::vector<ModelRun>& runs) {
  Table table{{{"Device"}, {"Hardware"}, {"Toolchain"}, {"Inputs"}}};
  for (const ModelRun& run : runs) {
    const Provenance& from = run.outcome.provenance;
    const std::vector<std::string> cells = {run.device, from.model, from.toolchain, run.inputs};
    if (std::ranges::count(table.rows, cells, &Table::Row::cells) == 0)
      table.rows.push_back({cells});
  }
  return table;
}

Table compiledCutTable(const std::vector<CompiledCut>& cuts) {
  Table table{{{"Variant"},
               {"GE's own cut"},
               {"Our estimate"},
               {"Dynamic only in GE's"},
               {"Static only in GE's"},
               {"Dump"}}};
  for (const CompiledCut& cut : cuts) {
    table.rows.push_back(
        {{cut.variant, cutText(cut.exact).text(), cutText(cut.estimated).text(),
          listText(cut.dynamicInGe, 2), listText(cut.staticInGe, 2), cut.dump.string()}});
  }
  return table;
}

}  // namespace tilescope

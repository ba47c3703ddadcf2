#include "report/reports.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/compare.h"
#include "analysis/explain.h"
#include "analysis/sweep_options.h"
#include "base/text.h"
#include "base/version.h"
#include "draw/svg.h"
#include "report/bar_charts.h"
#include "report/estimate_tables.h"
#include "report/partition_tables.h"
#include "report/run_tables.h"
#include "report/timing_tables.h"
#include "report/tuning_drawings.h"
#include "report/tuning_tables.h"
#include "report/verdict_text.h"

namespace tilescope {
namespace {

using Kind = Document::Block::Kind;

Status addGraph(Document& document, const Message& caption, const ReportContent& content,
                const std::stop_token& stop) {
  if (!content.drawsGraph) return {};
  const Analysis& analysis = *content.analysis;
  const Picture picture =
      TS_TRY(drawNodes(analysis, nodesOnDataPaths(analysis.graph()), Grouping::Scope, stop));
  document.addFigure({"{}. S is static and D is dynamic, with the cluster's number. Constants and "
                      "shape arithmetic are not drawn.",
                      caption},
                     svgOf(analysis, picture, Colouring(analysis, ColourBy::Cluster)));
  return {};
}

Message optionsText(const Analysis& analysis) {
  const PartitionOptions& options = analysis.partition().options;
  return {"a threshold of {} and the sort {}", options.staticOpsLowerLimit,
          nameOf(options.topoSort)};
}

void addProvenance(Document& document, const std::vector<Trial>& trials) {
  document.add(Kind::Heading, "Provenance and method");
  document.add(Kind::Paragraph, {"A report by Tilescope {}.", kVersion});
  if (trials.empty()) return;
  document.add("The devices", provenanceTable(trials));
  document.add(
      Kind::Note,
      "Each result was checked before it was timed. Finalists were measured afresh, in turn "
      "with the default. Intervals are of 95%, and overlapping ones are a tie. A time belongs "
      "to the device that it was measured on: a CPU or GPU time says nothing of NPU time, nor "
      "of NPU ranking.");
}

class Writer {
 public:
  Writer(const ReportContent& content, std::stop_token stop)
      : content_(content),
        analysis_(content.analysis),
        stop_(std::move(stop)),
        document_{content.title} {}

  Result<Document> write() && {
    if (analysis_ && analysis_->partition().count(Placement::Dynamic) > 0) {
      explanation_ = TS_TRY(explainGraph(*analysis_, stop_));
      if (!analysis_->partition().isRecorded)
        sweep_ = TS_TRY(sweepOptions(*analysis_, {}, {}, stop_));
    }
    document_.add(Kind::Heading, "Findings");
    if (analysis_) findInPartition();
    for (const Message& finding : timingFindings(content_.modelRuns)) addFinding({"{}.", finding});
    findInKernels();
    if (analysis_) TS_TRY(writePartition());
    writeModelRuns();
    writeTilings();
    writeKernels();
    writeFailures();
    writeExports();
    addProvenance(document_, content_.trials);
    if (content_.replayCommand.empty()) {
      document_.add(Kind::Note, "Save the work as a session, and `tilescope replay` repeats it.");
    } else {
      document_.add(Kind::Paragraph, "To replay this work:");
      document_.add(Kind::Code, Message::verbatim(content_.replayCommand));
    }
    return std::move(document_);
  }

 private:
  void addFinding(const Message& text) { document_.add(Kind::Finding, text); }

  void findInPartition() {
    addFinding({"{}.", partitionSummary(*analysis_)});
    if (!explanation_.remedies.empty() && !explanation_.remedies.front().freed.empty()) {
      const Remedy& remedy = explanation_.remedies.front();
      addFinding({"To make {} more nodes static: {}.", remedy.freed.size(),
                  listText(adviceFor(*analysis_, remedy), 3, "; ")});
    }
    if (!sweep_ || sweep_->recommended == sweep_->current) return;
    const auto hostTime = [&](size_t row) {
      return fmt::format("{:.0f}", sweep_->rows[row].metrics.estimatedHostUs);
    };
    addFinding({"Compile with {}: the estimated host time of a run goes from {} to {} µs.",
                optionsText(sweep_->rows[sweep_->recommended].analysis), hostTime(sweep_->current),
                hostTime(sweep_->recommended)});
  }

  void findInKernels() {
    int64_t ties = 0;
    for (const Tuning& tuning : content_.tunings) {
      for (const Comparison& each : tuning.comparisons()) {
        if (each.recommended().config == each.defaultTrial.config) {
          ties += each.overDefault ? 1 : 0;
          continue;
        }
        const std::string changes =
            changesText(each.recommended().config, each.defaultTrial.config);
        if (!each.overDefault && each.defaultTrial.outcome.estimate) {
          addFinding({"For {}, try {}: an estimated {} in place of {}.", tuning.workload.text(),
                      changes, durationText(each.recommended().outcome.estimate->microseconds),
                      durationText(each.defaultTrial.outcome.estimate->microseconds)});
          continue;
        }
        addFinding(each.overDefault
                       ? Message("For {}, use {}: {} over the default, measured on {}.",
                                 tuning.workload.text(), changes, speedupText(each.overDefault),
                                 deviceText(each.best))
                       : Message("For {}, use {}: the default fails on {}.", tuning.workload.text(),
                                 changes, each.best.device));
      }
    }
    if (ties > 0)
      addFinding({"Keep the default in {} of the tunings: no config was surely faster.", ties});
    if (const size_t failed = failures().rows.size(); failed > 0) {
      addFinding({"Trials that failed: {}. They are listed below.", failed});
    }
    for (const Message& caveat : caveatsOf(content_.trials)) document_.add(Kind::Warning, caveat);
    if (content_.trials.empty()) addFinding("No kernel has been run yet.");
    if (!content_.trials.empty() && content_.tunings.empty()) {
      addFinding({"Trials: {}. No workload has been tuned yet.", content_.trials.size()});
    }
  }

  Status writePartition() {
    const Analysis& analysis = *analysis_;
    document_.add(Kind::Heading, "Clusters");
    if (!analysis.partition().isRecorded)
      document_.add(Kind::Paragraph, {"Cut with {}. {}", optionsText(analysis),
                                      changesBetween({}, analysis.settings())});
    if (!analysis.partition().isExact) {
      document_.add(
          Kind::Note,
          "The cut is an estimate: GE fuses and inserts nodes before it cuts. Only a Before_DSP "
          "dump, with nothing but its options changed, gives the exact one.");
    }
    for (const Message& warning : warningsOf(analysis)) document_.add(Kind::Warning, warning);
    TS_TRY(addGraph(document_, "The graph", content_, stop_));
    document_.add("The clusters, computed", clusterTable(analysis));
    if (explanation_.causes.empty() && !sweep_) return {};

    document_.add(Kind::Heading, "Root causes");
    document_.add("The dynamic nodes that each cause affects, computed",
                  causeTable(analysis, explanation_));
    document_.add("The nodes that turn static without a set of causes, computed by cutting again",
                  remedyTable(analysis, explanation_));
    if (!sweep_) return {};
    document_.add(Kind::Heading, "Thresholds");
    document_.addFigure({"Host time is estimated, at {} µs for each dynamic node and {} µs for "
                         "each static cluster.",
                         fmt::format("{:g}", sweep_->costs.dynamicNodeUs),
                         fmt::format("{:g}", sweep_->costs.staticLaunchUs)},
                        svgOf({drawSweep(*sweep_)}));
    document_.add("Every distinct cut, computed", sweepTable(*sweep_));
    return {};
  }

  void writeModelRuns() {
    if (content_.modelRuns.empty()) return;
    document_.add(Kind::Heading, "Whole models");
    document_.add(
        "Each variant against the first that was timed with it, measured on the device that is "
        "named",
        modelRunTable(content_.modelRuns));
    document_.add("What they were run on", modelProvenanceTable(content_.modelRuns));
    for (const ModelRun& run : content_.modelRuns) {
      if (!run.outcome.detail.empty())
        document_.add(Kind::Warning, {"{}: {}", run.variant, run.outcome.detail});
    }
  }

  void writeKernels() {
    if (content_.trials.empty() && content_.tunings.empty()) return;
    document_.add(Kind::Heading, "Kernels");
    document_.add(Kind::Note, kKernelsOnly);
    document_.add("Each default against its best", tuningTable(content_.tunings));
    std::set<std::string> shown;
    for (const Tuning& tuning : content_.tunings) {
      document_.add(Kind::Subheading, Message::verbatim(tuning.workload.text()));
      document_.add({"{}.", searchSummary(tuning)}, finalistTable(tuning));
      if (const Message note = rankingNote(tuning); !note.empty()) document_.add(Kind::Note, note);
      for (const Trial& trial : tuning.finals) shown.insert(trial.id);
      for (const Comparison& each : tuning.comparisons()) {
        writeEstimate(each.recommended());
        if (!each.overDefault) continue;
        const std::string& device = each.defaultTrial.device;
        document_.addFigure({"Measured on {}", deviceText(each.defaultTrial)},
                            svgOf({drawSearch(tuning, device), drawSamples(tuning, device)}));
      }
    }
    std::vector<Trial> trials = content_.trials;
    std::erase_if(trials, [&](const Trial& trial) { return shown.contains(trial.id); });
    // Each workload gets a table of its own, since times of different ones do not compare.
    for (auto first = trials.begin(); first != trials.end();) {
      const auto last = std::find_if(first, trials.end(), [&](const Trial& trial) {
        return trial.workload != first->workload;
      });
      Table table = trialTable({first, last});
      table.columns.erase(table.columns.begin());
      for (Table::Row& row : table.rows) row.cells.erase(row.cells.begin());
      document_.add(Kind::Subheading, Message::verbatim(first->workload.text()));
      document_.add("Trials, each on the device that is named", std::move(table));
      writeEstimate(*std::prev(last));
      first = last;
    }
  }

  void writeEstimate(const Trial& trial) {
    const auto& estimate = trial.outcome.estimate;
    if (!estimate) return;
    Message text("With {}.", trial.config.text());
    for (const Message& sentence : estimateText(*estimate))
      text = Message("{} {}.", text, sentence);
    document_.addFigure(text, svgOf(drawEstimate(*estimate)));
    document_.add("Advice, by the estimate", adviceTable(*estimate));
  }

  void writeTilings() {
    if (content_.tilings.empty()) return;
    document_.add(Kind::Heading, "Tilings");
    for (const auto& [tiling, drawings, code] : content_.tilings)
      document_.addFigure({"{} on {}, computed", tiling.workload.text(), tiling.soc.name},
                          svgOf(drawings));
  }

  Table failures() const {
    Table table{{{"Workload"}, {"Config"}, {"Device"}, {"Verdict"}, {"Detail"}}};
    std::set<std::string> seen;
    const auto add = [&](const Workload& work, const Config& config, const std::string& device,
                         Verdict verdict, const std::string& detail) {
      if (verdict == Verdict::Ok || !seen.insert(work.text() + config.text() + device).second)
        return;
      table.rows.push_back(
          {{work.text(), config.text(), device, std::string(nameOf(verdict)), detail}});
    };
    for (const Trial& trial : content_.trials) {
      add(trial.workload, trial.config, trial.device, trial.outcome.verdict, trial.outcome.detail);
    }
    for (const Tuning& tuning : content_.tunings) {
      for (const ScreeningResult& screening : tuning.screened)
        add(tuning.workload, screening.config, screening.device, screening.verdict, "");
    }
    return table;
  }

  void writeFailures() {
    if (content_.trials.empty()) return;
    document_.add(Kind::Heading, "Failures");
    Table table = failures();
    if (table.rows.empty()) document_.add(Kind::Paragraph, "No trial failed.");
    document_.add("Configs that gave no right result", std::move(table));
  }

  void addCommand(const Analysis& analysis) {
    const AtcCommand command = makeAtcCommand(analysis, content_.atcTarget);
    if (!command.text.empty()) document_.add(Kind::Code, Message::verbatim(command.text));
    for (const Message& note : command.notes) document_.add(Kind::Note, {"Note: {}.", note});
    if (analysis.graph().isOnnx()) return;
    std::vector<std::string> options;
    for (const auto& [key, value] : geOptions(analysis.partition().options))
      options.push_back(fmt::format("{}={}", key, value));
    document_.add(Kind::Code, Message::verbatim(join(options, "\n")));
  }

  void writeExports() {
    const bool hasOptions = analysis_ && !analysis_->partition().isRecorded;
    if (!hasOptions && content_.tilings.empty()) return;
    document_.add(Kind::Heading, "To paste");
    if (hasOptions) {
      addCommand(sweep_ ? sweep_->rows[sweep_->recommended].analysis : *analysis_);
      if (sweep_ && sweep_->bestAtDefaultThreshold) {
        document_.add(Kind::Paragraph, "The best at the default threshold, for any CANN:");
        addCommand(*sweep_->bestAtDefaultThreshold);
      }
    }
    for (const ReportedTiling& each : content_.tilings)
      document_.add(Kind::Code, Message::verbatim(each.code));
  }

  const ReportContent& content_;
  const std::optional<Analysis>& analysis_;
  std::stop_token stop_;
  Explanation explanation_;
  std::optional<Sweep> sweep_;
  Document document_;
};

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
               {"Before us", true},
               {"After us", true},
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

Result<Document> composeReport(const ReportContent& content, const std::stop_token& stop) {
  return Writer(content, stop).write();
}

Result<Document> composeComparison(const ReportContent& before, const ReportContent& after,
                                   const std::stop_token& stop) {
  Document document{Message("{} against {}", after.title, before.title).text()};
  document.add(Kind::Heading, "Findings");
  if (before.analysis)
    document.add(Kind::Finding, {"Before. {}.", partitionSummary(*before.analysis)});
  if (after.analysis)
    document.add(Kind::Finding, {"After. {}.", partitionSummary(*after.analysis)});
  Table kernels = kernelChanges(before, after);
  if (!kernels.rows.empty())
    document.add(Kind::Finding, {"Workloads that were run in either: {}.", kernels.rows.size()});
  if (before.analysis && after.analysis) {
    const PartitionDiff diff = diffPartitions(*before.analysis, *after.analysis);
    document.add(Kind::Finding, {"{} nodes turned static, and {} turned dynamic.",
                                 diff.turnedStatic.size(), diff.turnedDynamic.size()});
    document.add(Kind::Heading, "Clusters");
    document.add("The nodes that differ, computed",
                 diffTable(*before.analysis, *after.analysis, diff));
    TS_TRY(addGraph(document, "Before", before, stop));
    TS_TRY(addGraph(document, "After", after, stop));
  }
  if (!kernels.rows.empty()) {
    document.add(Kind::Heading, "Kernels");
    document.add("Each workload before and after, measured", std::move(kernels));
    document.add(Kind::Note,
                 "The two were not measured in turn. A device drifts between runs by more than an "
                 "interval shows, so repeat a small change before you believe it.");
  }
  std::vector<Trial> trials = before.trials;
  trials.insert(trials.end(), after.trials.begin(), after.trials.end());
  addProvenance(document, trials);
  return document;
}

}  // namespace tilescope

#include "report/reports.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/explain.h"
#include "analysis/sweep_options.h"
#include "base/text.h"
#include "draw/svg.h"
#include "report/bar_charts.h"
#include "report/cut_strip.h"
#include "report/estimate_tables.h"
#include "report/gear_drawing.h"
#include "report/overview.h"
#include "report/partition_tables.h"
#include "report/profile_drawing.h"
#include "report/report_parts.h"
#include "report/run_tables.h"
#include "report/timeline_drawing.h"
#include "report/timing_tables.h"
#include "report/tuning_drawings.h"
#include "report/tuning_tables.h"
#include "report/workload_tables.h"

namespace tilescope {
namespace {

using Kind = Document::Block::Kind;

Message optionsText(const Analysis& analysis) {
  const PartitionOptions& options = analysis.partition().options;
  return {"a threshold of {} and the sort {}", options.staticOpsLowerLimit,
          nameOf(options.topoSort)};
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
    writeSubject();
    document_.add(Kind::Heading, "Findings");
    if (analysis_) findInPartition();
    for (const Message& finding : timingFindings(content_.modelRuns)) addFinding({"{}.", finding});
    findInKernels();
    for (const Message& warning : content_.extras.warnings) document_.add(Kind::Warning, warning);
    if (analysis_) writeCommands();
    if (analysis_) TS_TRY(writePartition());
    writeGears();
    writeProfile();
    writeModelRuns();
    writeTilings();
    writeKernels();
    writeTimelines();
    writeFailures();
    writeExports();
    if (content_.listsEveryTrial && !content_.trials.empty()) {
      document_.add(Kind::Heading, "Appendix");
      document_.add("Every trial, each on the device that is named", trialTable(content_.trials));
    }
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

  void writeSubject() {
    const std::string date = currentTime().substr(0, std::string_view("2026-01-31").size());
    if (!analysis_) return document_.add(Kind::Note, {"Written on {}.", date});
    document_.add(Kind::Note, {"Written on {}, for {}.", date, content_.atcTarget.soc});
    for (const Message& fact : modelFacts(*analysis_)) document_.add(Kind::Note, fact);
  }

  void findInPartition() {
    constexpr size_t kMostRemedies = 3;
    document_.add(Kind::Paragraph, {"{}.", partitionSummary(*analysis_)});
    if (content_.before)
      document_.add({"{}.", changeText(*content_.before, *analysis_)},
                    beforeAndAfterTable(*content_.before, *analysis_));
    if (content_.rewrites) {
      std::vector<std::string> counts;
      for (const auto& [kind, count] : *content_.rewrites) {
        std::ranges::replace(counts.emplace_back(fmt::format("{} ({})", kind, count)), '_', ' ');
      }
      document_.add(Kind::Paragraph,
                    counts.empty() ? Message("A static model was written.")
                                   : Message("A static model was written, with these rewrites: {}.",
                                             join(counts, ", ")));
    }
    for (const Remedy& remedy : std::span(explanation_.remedies)
                                    .first(std::min(explanation_.remedies.size(), kMostRemedies))) {
      if (!remedy.freed.empty()) addFinding({"{}.", remedyText(*analysis_, remedy)});
    }
    if (!sweep_ || sweep_->recommended == sweep_->current) return;
    const auto hostTime = [&](size_t row) {
      return durationText(sweep_->rows[row].metrics.estimatedHostUs);
    };
    addFinding({"Compile with {}: the estimated host time of a run goes from {} to {}.",
                optionsText(sweep_->rows[sweep_->recommended].analysis), hostTime(sweep_->current),
                hostTime(sweep_->recommended)});
  }

  void findInKernels() {
    int64_t ties = 0;
    for (const Tuning& tuning : content_.tunings) {
      for (const Comparison& each : tuning.comparisons()) {
        if (each.recommended().config == each.defaultTrial.config) {
          ties += each.overDefault || each.estimatedSpeedup ? 1 : 0;
          continue;
        }
        const std::string changes =
            changesText(each.recommended().config, each.defaultTrial.config);
        if (!each.overDefault && each.defaultTrial.outcome.estimate) {
          addFinding({"For {}, try {}: an estimated {} in place of {}.", titleOf(tuning.workload),
                      changes, durationText(each.recommended().outcome.estimate->microseconds),
                      durationText(each.defaultTrial.outcome.estimate->microseconds)});
          continue;
        }
        addFinding(each.overDefault
                       ? Message("For {}, use {}: {} over the default, measured on {}.",
                                 titleOf(tuning.workload), changes, speedupText(each.overDefault),
                                 deviceText(each.best))
                       : Message("For {}, use {}: the default fails on {}.",
                                 titleOf(tuning.workload), changes, each.best.device));
      }
    }
    if (ties > 0)
      addFinding({"Keep the default in {} of the tunings: no config was surely faster.", ties});
    if (const size_t failed = failures().rows.size(); failed > 0) {
      addFinding({"Trials that failed: {}. They are listed below.", failed});
    }
    for (const Message& caveat : caveatsOf(content_.trials)) document_.add(Kind::Warning, caveat);
    if (content_.trials.empty()) addFinding("No kernel has been run yet.");
    if (!content_.trials.empty() && !content_.hasOwnTrials) {
      addFinding(
          {"This work has no run of its own. The database has {} earlier trials of its workloads.",
           content_.trials.size()});
    } else if (!content_.trials.empty() && content_.tunings.empty()) {
      addFinding({"Trials: {}. No workload has been tuned yet.", content_.trials.size()});
    }
  }

  Status writePartition() {
    const Analysis& analysis = *analysis_;
    document_.add(Kind::Heading, "Clusters");
    if (!analysis.partition().isRecorded)
      document_.add(Kind::Paragraph, {"Cut with {}.", optionsText(analysis)});
    if (const std::string flags = changesBetween({}, analysis.settings()); !flags.empty())
      document_.add(Kind::Note, {"On the command line: {}", flags});
    if (!analysis.partition().isExact) {
      document_.add(
          Kind::Note,
          "The cut is an estimate: GE fuses and inserts nodes before it cuts. Only a Before_DSP "
          "dump, with nothing but its options changed, gives the exact one.");
    }
    for (const Message& warning : warningsOf(analysis)) document_.add(Kind::Warning, warning);
    const auto& profile = content_.extras.profile;
    document_.addFigure(
        "S is static and D is dynamic. A seam has its cause, and the bytes that cross it.",
        svgOf(
            {drawCutStrip(analysis, profile ? profile->timesUs : std::vector<double>()).drawing}));
    document_.add("The clusters, computed", clusterTable(analysis));
    TS_TRY(addGraph(document_, "The graph", content_, stop_));
    if (explanation_.causes.empty() && !sweep_) return {};

    document_.add(Kind::Heading, "Root causes");
    document_.add("The dynamic nodes that each cause affects, computed",
                  causeTable(analysis, explanation_));
    document_.add("The nodes that turn static without a set of causes, computed by cutting again",
                  remedySentenceTable(analysis, explanation_));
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

  void writeGears() {
    const auto& gears = content_.extras.gears;
    if (!gears) return;
    document_.add(Kind::Heading, "Gears");
    document_.add({"{}.", gearSummary(gears->plan)}, gearTable(gears->plan));
    // The command would name this machine's folders.
    document_.add(Kind::Code, Message::verbatim(gears->atcFlags));
    document_.addFigure("Computed from the log of requests",
                        svgOf({drawWaste(gears->plan), drawRequests(*gears)}));
  }

  void writeProfile() {
    const auto& profile = content_.extras.profile;
    if (!profile) return;
    document_.add(Kind::Heading, "Profile");
    document_.addFigure(profileSummary(*profile), svgOf(drawProfile(*profile)));
    document_.add("Each cluster's time, imported", clusterTimeTable(*profile));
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
      document_.add(Kind::Subheading, Message::verbatim(titleOf(tuning.workload)));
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
      const bool hasHeading = first == trials.begin() && !content_.tunings.empty() &&
                              content_.tunings.back().workload == first->workload;
      if (!hasHeading) document_.add(Kind::Subheading, Message::verbatim(titleOf(first->workload)));
      document_.add("The best trials of each device, with the knobs in which they differ",
                    bestTrialTable({first, last}));
      writeEstimate(*std::prev(last));
      first = last;
    }
  }

  void writeEstimate(const Trial& trial) {
    const auto& estimate = trial.outcome.estimate;
    if (!estimate || !estimatedPlans_.insert(trial.workload.text() + trial.planHash).second) return;
    Message text("With {}.", trial.config.text());
    for (const Message& sentence : estimateText(*estimate))
      text = Message("{} {}.", text, sentence);
    document_.addFigure(text, svgOf(drawEstimate(*estimate)));
    document_.add("Advice, by the estimate", adviceTable(*estimate));
  }

  void writeTimelines() {
    for (const Trial& trial : content_.trials) {
      const auto& timeline = trial.outcome.timeline;
      if (!timeline || !content_.drawsGraph) continue;
      const TimelineWindow window = TimelineWindow::of(*timeline);
      document_.add(Kind::Heading, "Timeline");
      const Message title("When the pipes of core {} work, estimated for {}", window.firstCore,
                          trial.soc);
      document_.addFigure({"{}, with {}", titleOf(trial.workload), trial.config.text()},
                          svgOf({drawTimeline(*timeline, window, title)}));
    }
  }

  void writeTilings() {
    if (content_.tilings.empty()) return;
    document_.add(Kind::Heading, "Tilings");
    for (const auto& [tiling, drawings, code] : content_.tilings)
      document_.addFigure({"{} on {}, computed", titleOf(tiling.workload), tiling.soc.name},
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

  void writeCommands() {
    if (analysis_->partition().isRecorded) return;
    addCommand(sweep_ ? sweep_->rows[sweep_->recommended].analysis : *analysis_);
    if (!sweep_ || !sweep_->bestAtDefaultThreshold) return;
    document_.add(Kind::Paragraph, "The best at the default threshold, for any CANN:");
    addCommand(*sweep_->bestAtDefaultThreshold);
  }

  void writeExports() {
    if (content_.tilings.empty()) return;
    document_.add(Kind::Heading, "To paste");
    constexpr int64_t kMostPrintedLines = 50;
    for (const ReportedTiling& each : content_.tilings) {
      if (content_.isPrinted && std::ranges::count(each.code, '\n') > kMostPrintedLines) {
        document_.add(Kind::Paragraph, {"The record of {} is long. The HTML report has it.",
                                        titleOf(each.tiling.workload)});
      } else {
        document_.add(Kind::Code, Message::verbatim(each.code));
      }
    }
  }

  const ReportContent& content_;
  const std::optional<Analysis>& analysis_;
  std::stop_token stop_;
  Explanation explanation_;
  std::optional<Sweep> sweep_;
  std::set<std::string> estimatedPlans_;
  Document document_;
};

}  // namespace

Result<Document> composeReport(const ReportContent& content, const std::stop_token& stop) {
  return Writer(content, stop).write();
}

}  // namespace tilescope

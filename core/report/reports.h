#pragma once

// What the reports say.

#include "analysis/atc_command.h"
#include "analysis/gear_options.h"
#include "profile/profile_report.h"
#include "report/document.h"
#include "run/model_run.h"
#include "tune/tuning.h"

namespace tilescope {

struct ReportedTiling {
  Tiling tiling;
  std::vector<Drawing> drawings;
  /// Its record, as C++.
  std::string code;
};

/// What the files that a session names beside its graph say.
struct ReportExtras {
  std::optional<ProfileReport> profile;
  std::optional<GearAdvice> gears;
  std::vector<Message> warnings;
};

struct ReportContent {
  std::string title;
  std::optional<Analysis> analysis;
  /// The trials of one workload are together.
  std::vector<Trial> trials;
  std::vector<Tuning> tunings;
  /// Of each run and each recommended config that has a Plan.
  std::vector<ReportedTiling> tilings;
  /// The command that repeats the work; empty if it was not saved as a session.
  std::string replayCommand;
  /// Drawing a graph takes Graphviz, which a format without figures can do without.
  bool drawsGraph = true;
  AtcTarget atcTarget;
  std::vector<ModelRun> modelRuns;
  /// The pinned cut, or else the graph as it opens, if the settings have changed since.
  std::optional<Analysis> before;
  /// How often each rewrite was applied, if a static model was written.
  std::optional<std::map<std::string, int64_t>> rewrites;
  ReportExtras extras;
  /// Whether any of the trials belongs to this work, and does not only come from the database.
  bool hasOwnTrials = true;
  /// For a spreadsheet or a program. A page has only the best.
  bool listsEveryTrial = false;
  bool isPrinted = false;
};

Result<Document> composeReport(const ReportContent& content, const std::stop_token& stop = {});

/// What changed between two sessions: the cut, and the time of each workload that both have.
Result<Document> composeComparison(const ReportContent& before, const ReportContent& after,
                                   const std::stop_token& stop = {});

}  // namespace tilescope

#pragma once

#include "api/choices.h"

namespace tilescope::api {

struct RunRequest {
  WorkloadChoice workload;
  Target target;
  std::filesystem::path sessionFile;
  /// Gets the timeline, for Perfetto and MindStudio Insight.
  std::filesystem::path trace;
  /// Gives the trial its timeline, if the device makes one.
  bool wantsTimeline = false;
};

struct RunResult {
  SessionRun run;
  /// Where its trials are stored.
  std::filesystem::path database;
  std::vector<Message> warnings;
  bool passes;
};

/// Runs one tiling, checks its result, times it and stores the trial.
Result<RunResult> run(Services& services, const RunRequest& request, const Monitor& monitor = {});
std::string jsonOf(const RunResult& result);

}  // namespace tilescope::api

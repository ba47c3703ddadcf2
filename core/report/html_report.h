#pragma once

#include <optional>
#include <stop_token>

#include "partition/analysis.h"
#include "tune/tuning.h"

namespace tilescope {

struct ReportContent {
  std::string title;
  std::optional<Analysis> analysis;
  /// Those of one workload together.
  std::vector<Trial> trials;
  std::vector<Tuning> tunings;
  /// The command that repeats the work; empty if it was not saved as a session.
  std::string replayCommand;
};

/// One page that needs no other file and runs no script.
Result<std::string> htmlReport(const ReportContent& content, const std::stop_token& stop = {});

}  // namespace tilescope

#pragma once

#include <filesystem>

#include "analysis/analysis.h"
#include "profile/profile_report.h"
#include "run/model_run.h"
#include "tune/statistics.h"

namespace tilescope {

/// One variant against the first that was timed with it.
struct VariantComparison {
  std::string device;
  std::string baseline;
  std::string variant;
  Speedup speedup;

  /// The baseline, unless the variant is surely faster.
  const std::string& recommended() const {
    return speedup.call() == Speedup::Call::Faster ? variant : baseline;
  }
};

/// For the runs of each batch that have times, the largest speed-up first.
std::vector<VariantComparison> compareVariants(const std::vector<ModelRun>& runs);

void to_json(Json& json, const VariantComparison& comparison);

/// GE's own cut of one compiled file, beside our estimate of it.
struct CompiledCut {
  std::string variant;
  /// On this machine, for `partition` or the window to open.
  std::filesystem::path dump;
  Analysis estimated;
  Analysis exact;
  /// The nodes of both graphs that GE has placed otherwise.
  std::vector<std::string> dynamicInGe, staticInGe;
};

struct VariantProfile {
  std::string variant;
  /// msprof's table, on this machine.
  std::filesystem::path file;
  ProfileReport report;
};

struct TimingOutcome {
  /// One for each variant.
  std::vector<ModelRun> runs;
  std::vector<CompiledCut> cuts;
  std::vector<VariantProfile> profiles;
  std::vector<Message> warnings;
};

}  // namespace tilescope

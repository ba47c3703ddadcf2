#pragma once

#include <optional>

#include "run/trial.h"

namespace tilescope {

/// Which stored trials are wanted. What is left empty matches all.
struct TrialFilter {
  std::optional<Workload> workload;
  std::string op;
  std::string device;
  std::string model;
  std::string soc;
  std::string phase;
  std::string batchPrefix;
  std::string planHash;
  std::optional<bool> coldCache;
  /// Only those that are not stale under this: of the same model, driver, toolchain and kernels.
  std::optional<Provenance> freshFor;
  /// The newest so many.
  int64_t limit = INT64_MAX;
};

/// Which trials to delete: those that meet any of these.
struct PruneRule {
  /// As 2026-01-31; empty for none.
  std::string before;
  bool failed = false;
  /// The same hardware has run the operator since, with another driver, toolchain or kernel. Only
  /// trials of one origin are compared, so a merge never makes a trial stale.
  bool stale = false;
};

}  // namespace tilescope

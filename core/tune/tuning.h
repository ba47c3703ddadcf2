#pragma once

#include "run/trial.h"
#include "tune/search_space.h"
#include "tune/statistics.h"

namespace tilescope {

/// How to search.
struct SearchOptions {
  static constexpr int64_t kUsualTrials = 60;

  std::string strategy = "guided";
  /// The most Plans to screen, stored results included. With neither budget, an exhaustive search
  /// screens all, and another kUsualTrials.
  int64_t trials = 0;
  double seconds = 0;
  int64_t seed = 1;
  KnobValues tries;
  /// Measures again what is stored.
  bool isFresh = false;

  int64_t trialBudget() const;
};

/// What screening found of one Plan.
struct ScreeningResult {
  Config config;
  std::string device;
  Verdict verdict;
  std::optional<double> medianUs;
  bool isReused = false;
  std::optional<double> estimatedUs;
};

/// The finalists of one device against its default and its vendor's kernel.
struct Comparison {
  Trial defaultTrial;
  /// The fastest of ours, which may be `defaultTrial`.
  Trial best;
  std::optional<Trial> vendor;
  /// Of `best`. Nothing unless both were timed.
  std::optional<Speedup> overDefault, overVendor;
  /// The default's estimate over that of `best`, where nothing was timed and the model ranks both.
  std::optional<double> estimatedSpeedup;

  bool isFasterByEstimate() const {
    return estimatedSpeedup > 1 && !timeline::isTie(*estimatedSpeedup);
  }
  /// Whether the default has only an estimate, and one that a blind spot of the model carries.
  bool declinesToRank() const;

  /// The default, unless `best` is surely faster, or by an estimate clearly so, or the default
  /// fails.
  const Trial& recommended() const;
};

/// What a search found.
struct Tuning {
  Workload workload;
  int64_t plans = 0;
  int64_t illegal = 0;
  int64_t duplicates = 0;
  bool isSampled = false;
  /// Stored trials of this workload that another device, kernel or toolchain made.
  int64_t stale = 0;
  /// `complete`, `trial_budget` or `time_budget`; empty while the search runs.
  std::string stopReason;
  /// In the order in which they were screened.
  std::vector<ScreeningResult> screened;
  /// Measured afresh, in turn. Those of a device are together, and its default comes first.
  std::vector<Trial> finals;

  /// One for each device, the largest speed-up first.
  std::vector<Comparison> comparisons() const;
};

void to_json(Json& json, const SearchOptions& options);
void to_json(Json& json, const Comparison& comparison);
void to_json(Json& json, const Tuning& tuning);
/// Both readers may throw Json::exception.
SearchOptions searchOptionsFromJson(const Json& json);
Result<Tuning> tuningFromJson(const Json& json);

}  // namespace tilescope

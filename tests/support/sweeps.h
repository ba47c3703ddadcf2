#pragma once

#include <filesystem>

#include "tune/search_space.h"

namespace tilescope {

/// An exhaustive sweep as search-benchmark records it, for strategies to be replayed on.
struct RecordedSweep {
  static constexpr double kNear = 1.03;

  SearchSpace space;
  std::vector<double> timesUs;

  static RecordedSweep read(const std::filesystem::path& file);
  /// The sweeps that the strategy was developed on.
  static std::vector<std::filesystem::path> files();

  /// How many trials a strategy takes to find a time near the best, under each of 20 seeds.
  /// The first trial is the default's.
  std::vector<double> trialsNeeded(const std::string& strategy) const;
};

}  // namespace tilescope

#pragma once

// Tilescope's estimates beside published times.

#include <map>
#include <nlohmann/json.hpp>

#include "base/json.h"

namespace tilescope {

struct EstimateScores {
  /// Each has `estimated_us`.
  std::vector<Json> rows;
  /// |estimated / measured - 1|, of the rows that were measured.
  std::vector<double> errors;
  /// For each sweep of five or more tilings: how much slower the model's pick is than the best.
  std::map<std::string, double> losses;
  /// Of the pairs of one family whose measured times differ by more than a tenth.
  int64_t rightPairs = 0, tiedPairs = 0, wrongPairs = 0;

  std::string summary() const;
};

/// Tells the kind of table by its first line.
Result<EstimateScores> scoreEstimates(const std::string& text);

}  // namespace tilescope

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

  std::string summary() const;
};

/// Tells the kind of table by its columns.
Result<EstimateScores> scoreEstimates(const std::string& text);

}  // namespace tilescope

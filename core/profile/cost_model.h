#pragma once

#include <span>
#include <vector>

#include "base/json.h"

namespace tilescope {

/// One kernel's time.
struct CostSample {
  int64_t bytes;
  /// 0 if unknown.
  int64_t blocks;
  double timeUs;
};

/// t = t0 + s·blocks + bytes / min(B, b·blocks). It ignores tile size, so it cannot rank tilings.
struct CostModel {
  static constexpr size_t kLeastSamples = 10;

  double startUs, perBlockUs;
  /// In GB/s.
  double deviceRate, blockRate;

  /// For each sample, |estimate / time - 1| by a fit that did not see it: sample i is in fold i
  /// mod 5.
  std::vector<double> errors;

  double medianError() const;
  double ninetiethError() const;
  double estimateUs(int64_t bytes, int64_t blocks) const;
};

/// Robust least squares on the logarithm of time.
Result<CostModel> fitCostModel(std::span<const CostSample> samples);

void to_json(Json& json, const CostModel& model);

}  // namespace tilescope

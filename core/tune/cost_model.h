#pragma once

#include <span>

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

  int64_t samples = 0;
  /// |estimate / time - 1| on rows that the fit did not see: row i is in fold i mod 5.
  double medianError = 0, ninetiethError = 0;

  double estimateUs(int64_t bytes, int64_t blocks) const;
};

/// Robust least squares on the logarithm of time.
Result<CostModel> fitCostModel(std::span<const CostSample> samples);

void to_json(Json& json, const CostModel& model);

}  // namespace tilescope

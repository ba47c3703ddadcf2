#pragma once

// Two models of MatMul's time on a 910B. docs/matmul.md gives their errors.

#include "kernels/matmul/problem.h"
#include "op/operator.h"

namespace tilescope::matmul {

/// The vendor's kernel, from the shape alone.
Forecast forecastOf(const Problem& problem, int64_t cores, double mhz);

/// What the model of tilings sees of one. Sizes count elements.
struct Schedule {
  int64_t blocks;
  int64_t partRows, partColumns;
  int64_t baseRows, baseColumns;
  /// Along K, in one copy to L1.
  int64_t depthA, depthB;
  /// Whether copies to L1 run beside the arithmetic.
  bool overlaps;
  int64_t outputBytes;
};

Schedule scheduleOf(const Problem& problem, const CubeTiling& tiling, int64_t blocks);

/// It ranks the tilings of one problem, and does not predict their times.
double estimateUs(const Problem& problem, const Schedule& schedule, double mhz);
/// Its errors on the times of the published sweeps.
inline constexpr double kRankingMedianError = 0.46, kRankingNinetiethError = 0.84;

}  // namespace tilescope::matmul

#pragma once

#include "op/operator.h"

namespace tilescope {

/// The UB map, the work per core, and then the operator's own drawings. Of refused tilings, only
/// an oversized one has any, and those are its memories.
std::vector<Drawing> drawTiling(const OperatorSet& operators, const Tiling& tiling);

/// "UB: 28 KiB of 248 KiB", for the first memory that overflows, or else the first of all.
struct MemoryUse {
  Message text;
  double share;
};
MemoryUse memoryUseOf(const Plan& plan, const Soc& soc);

/// A bar for each of `cores` cores; those past the end of `amounts` are idle. One is fully
/// loaded from `fullShare` of the largest amount on.
Drawing drawPerCore(Message title, const std::vector<int64_t>& amounts, const Message& unit,
                    int64_t cores, double fullShare = 1);

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`, for the ticks of an axis.
double roundStep(double rough);
/// The multiples of `step` from `from` to `to`.
std::vector<double> ticksBetween(double from, double to, double step);

}  // namespace tilescope

#pragma once

#include "op/operator.h"

namespace tilescope {

/// The UB map, the work per core, and then the operator's own drawings. None for a refused tiling.
std::vector<Drawing> drawTiling(const OperatorSet& operators, const Tiling& tiling);

/// A bar for each of `cores` cores; those past the end of `amounts` are idle.
Drawing drawPerCore(Message title, const std::vector<int64_t>& amounts, const Message& unit,
                    int64_t cores);

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`, for the ticks of an axis.
double roundStep(double rough);

}  // namespace tilescope

#pragma once

#include "kernels/bincount/formulas.h"

namespace tilescope::bincount {

/// The schedule that `auto` picks for each number of values and of bins, with `inputs` marked.
Drawing drawRegions(const Inputs& inputs, const Soc& soc, const Config& config);

}  // namespace tilescope::bincount

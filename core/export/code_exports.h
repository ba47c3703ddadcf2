#pragma once

// What users paste into their own tiling code.

#include "op/operator.h"
#include "tune/thresholds.h"

namespace tilescope {

/// The tiling must have a Plan, here and below. Its `record` has the members by name, and all the
/// bytes in hexadecimal.
Json tilingJson(const Tiling& tiling);

/// A struct, and a constant of it with the Plan's values.
std::string recordInCpp(const Tiling& tiling);

/// A function from the size to the config.
std::string thresholdsInCpp(const Thresholds& thresholds);

}  // namespace tilescope

#pragma once

#include "op/operator.h"

namespace tilescope {

/// "rows_per_tile=3": one knob, moved as little as makes a refused tiling legal. `chosen` is what
/// the user set. Nothing if no single knob will do.
std::optional<std::string> nearestLegal(const Tiler& tiler, const Tiling& refused,
                                        const Config& chosen);

}  // namespace tilescope

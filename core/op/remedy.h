#pragma once

#include "op/operator.h"

namespace tilescope {

/// One knob and its value, moved as little as makes a refused tiling legal. `chosen` is what
/// the user set. Nothing if no single knob will do.
std::optional<std::pair<std::string, std::string>> nearestLegal(const Tiler& tiler,
                                                                const Tiling& refused,
                                                                const Config& chosen);

}  // namespace tilescope

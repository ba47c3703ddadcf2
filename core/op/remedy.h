#pragma once

#include "op/operator.h"

namespace tilescope {

/// One knob and its value, moved as little as makes a refused tiling legal. `chosen` is what
/// the user set. Nothing if no single knob will do.
std::optional<std::pair<std::string, std::string>> nearestLegal(const Tiler& tiler,
                                                                const Tiling& refused,
                                                                const Config& chosen);

/// The Plan of a tiling whose buffers do not fit, as it would be if they did. Nothing for another
/// refusal, or for buffers out of all proportion.
std::optional<Plan> planOversized(const Tiler& tiler, const Tiling& refused);

}  // namespace tilescope

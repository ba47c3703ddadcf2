#pragma once

#include "kernels/split/formulas.h"

namespace tilescope::split {

/// One input row: its outputs, and below them their groups.
Drawing drawGroups(const Inputs& inputs, const Grouping& grouping);

}  // namespace tilescope::split

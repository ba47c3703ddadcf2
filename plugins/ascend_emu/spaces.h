#pragma once

// The memories of a 910B's cores.

#include "ascend_emu/finding.h"

namespace tilescope::emu {

inline constexpr std::array kCubeSpaces = {Space::L1, Space::L0A, Space::L0B, Space::L0C,
                                           Space::Bias};

/// "L0A".
Message nameOf(Space space);
/// For UB, the most that any chip has.
int64_t bytesIn(Space space);
/// Of a buffer, and of a call's operand.
int64_t alignmentOf(Space space);

/// Where a memory starts if those of a core are laid end to end, and the one that has an address.
int64_t startOf(Space space);
Space spaceAt(int64_t address);

}  // namespace tilescope::emu

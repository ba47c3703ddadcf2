#pragma once

#include "session/replay_outcome.h"

namespace tilescope {

/// The checks as JUnit XML, which CI servers read.
std::string junitOf(const Replay& replay);

}  // namespace tilescope

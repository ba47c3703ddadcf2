#pragma once

#include "run/trial.h"

namespace tilescope {

/// The trial's timeline as Chrome trace events, in the layout of the vendor's simulator.
std::string traceOf(const Trial& trial);

}  // namespace tilescope

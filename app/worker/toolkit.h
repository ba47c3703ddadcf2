#pragma once

#include "run/model_protocol.h"

namespace tilescope {

/// Asks the `atc` on the PATH what it can do. That takes seconds, so the answer is kept.
const Toolkit& findToolkit();

/// Differs between any two installations of CANN, even where they state no version.
std::string toolkitIdentity();

}  // namespace tilescope

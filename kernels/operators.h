#pragma once

#include "op/operator.h"

namespace tilescope {

/// The operators listed in kernels/CMakeLists.txt.
OperatorSet builtinOperators();

}  // namespace tilescope

#pragma once

#include <string_view>

#include "base/result.h"

namespace tilescope {

/// Its first line is for a verdict, and the whole log follows.
Failure compileFailure(std::string_view log);

}  // namespace tilescope

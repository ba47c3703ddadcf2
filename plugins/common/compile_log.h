#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace tilescope {

/// A compiler's first error, with its file and line. If that lies in a template or a macro, it also
/// names the line that asked for it. Empty if the log has no error.
std::string firstErrorIn(std::string_view log);

/// Its first line is for a verdict, and the whole log follows.
Failure compileFailure(std::string_view log);

}  // namespace tilescope

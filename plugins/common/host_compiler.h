#pragma once

#include "common/code_cache.h"

namespace tilescope {

/// The first line that $CXX, or else c++, prints of its version.
Result<std::string> hostCompilerVersion();

/// Makes a shared object of `source` with that compiler.
Result<Compiled> compileForHost(const std::string& source, const std::vector<std::string>& flags);

/// Has that compiler read `source`, and makes nothing.
Status checkForHost(const std::string& source, const std::vector<std::string>& flags);

}  // namespace tilescope

#pragma once

#include <filesystem>

#include "base/result.h"

namespace tilescope {

inline constexpr size_t kMaxSourceBytes = 8 << 20;
inline constexpr int kMaxIncludeDepth = 32;

/// The file with each header that lies beside it in place of its first #include "…". One string can
/// be hashed, sent to a server, and given to any compiler. #line keeps messages on the right file.
Result<std::string> wholeSourceOf(const std::filesystem::path& file);

}  // namespace tilescope

#pragma once

#include <filesystem>
#include <set>

#include "base/result.h"

namespace tilescope {

inline constexpr size_t kMaxSourceBytes = 8 << 20;
inline constexpr int kMaxIncludeDepth = 32;

struct WholeSource {
  /// The file with each header that lies beside it in place of its #include "…". One string can be
  /// hashed, sent to a server, and given to any compiler. #line keeps messages on the right file.
  std::string text;
  /// The file and its headers.
  std::set<std::filesystem::path> files;
};

Result<WholeSource> wholeSourceOf(const std::filesystem::path& file);

}  // namespace tilescope

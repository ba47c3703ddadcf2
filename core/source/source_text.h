#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "base/result.h"

namespace tilescope {

inline constexpr size_t kMaxSourceBytes = 8 << 20;
inline constexpr int kMaxIncludeDepth = 32;

struct WholeSource {
  /// The file with each header that was found in place of its #include. One string can be hashed,
  /// sent to a server, and given to any compiler. #line keeps messages on the right file.
  std::string text;
  /// The file and its headers.
  std::set<std::filesystem::path> files;
};

Result<WholeSource> wholeSourceOf(const std::filesystem::path& file,
                                  std::span<const std::filesystem::path> includeFolders = {});

/// The header that an #include names; empty for another line.
std::string_view includedName(std::string_view line);

/// Where a header lies, given one folder to look in; empty if it is not there. In the vendor's
/// operator libraries, `../OTHER/x.h` means `OTHER/op_kernel/x.h`, since installing flattens them.
std::filesystem::path findHeaderIn(const std::filesystem::path& folder, std::string_view name);

/// The text of one file that was pasted into `source`, with the lines of its own #includes left
/// blank. Empty if it is not there.
std::string extractPastedFile(std::string_view source, const std::string& name);

}  // namespace tilescope

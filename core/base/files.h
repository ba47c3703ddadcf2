#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "base/result.h"

namespace tilescope {

/// Errors of these functions name the file.
Result<std::ifstream> openFile(const std::filesystem::path& path);

inline constexpr int64_t kMaxTextFileBytes = int64_t{256} << 20;

/// A UTF-8 file or pipe, without its byte-order mark.
Result<std::string> readTextFile(const std::filesystem::path& path,
                                 int64_t mostBytes = kMaxTextFileBytes);

/// Fails unless `writeFile` may write `path`: its folder must exist, and a file that is there must
/// not be read-only.
Status checkWritable(const std::filesystem::path& path);
/// Replaces `path` in one step, so that a reader or a crash never sees half a file. An existing
/// file keeps its mode.
Status writeFile(const std::filesystem::path& path, std::string_view content);

/// The folder of the running program.
std::filesystem::path programFolder();
/// The installation's plug-ins, kernels and Python.
std::filesystem::path libraryFolder();

// Tilescope's own folders under the user's XDG ones. They need not exist.
std::filesystem::path dataFolder();
std::filesystem::path cacheFolder();

/// Whether both paths lead to one file, which need not exist yet.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace tilescope

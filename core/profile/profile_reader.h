#pragma once

#include <filesystem>

#include "profile/profile.h"

namespace tilescope {

inline constexpr int64_t kMaxProfileBytes = int64_t{1} << 30;

/// The tables of tasks in a folder, at any depth.
Result<std::vector<std::filesystem::path>> findProfileTables(const std::filesystem::path& folder);

/// Files are known by their header, and may be gzipped. A folder stands for the tables of tasks in
/// it. Several files, such as the slices of one table, must be of one kind.
Result<Profile> readProfile(const std::vector<std::filesystem::path>& paths);

}  // namespace tilescope

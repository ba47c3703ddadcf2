#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tilescope {

/// The version that one of the version.info files of CANN or its driver states.
std::optional<std::string> readVersionFile(const std::filesystem::path& file);

}  // namespace tilescope

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/result.h"

namespace tilescope {

/// XXH3-128 in hexadecimal. It notices change; it does not resist forgery. Stored files hold these
/// values, so the function must never change.
std::string hashOf(std::string_view bytes);
Result<std::string> hashFile(const std::filesystem::path& path);

}  // namespace tilescope

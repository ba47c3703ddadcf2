#pragma once

#include <string>
#include <string_view>

namespace tilescope {

/// Programs on Windows start a UTF-8 file with this, and Excel needs it to read one.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string_view withoutByteOrderMark(std::string_view text);

bool isUtf8(std::string_view text);

/// Replaces bytes that are not UTF-8, and the two characters that XML forbids, with U+FFFD.
std::string repairUtf8(std::string_view text);

}  // namespace tilescope

#pragma once

#include <string>

namespace tilescope {

/// Makes any bytes plain text in HTML, SVG and their attributes.
std::string escapeMarkup(std::string_view text);

/// Replaces bytes that are not UTF-8, and characters that XML forbids, with U+FFFD.
std::string validUtf8(std::string_view text);

}  // namespace tilescope

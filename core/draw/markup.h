#pragma once

#include <string>

namespace tilescope {

/// Makes any bytes plain text in HTML, SVG and their attributes.
std::string escapeMarkup(std::string_view text);

}  // namespace tilescope

#pragma once

#include "report/table.h"

namespace tilescope {

/// Makes any bytes plain text in HTML, SVG and their attributes.
std::string escapeMarkup(std::string_view text);

/// Replaces bytes that are not UTF-8 with U+FFFD.
std::string validUtf8(std::string_view text);

/// Shows at most `most` rows, and says how many it left out.
std::string htmlTable(const Table& table, size_t most = 200);

}  // namespace tilescope

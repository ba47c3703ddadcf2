#include "draw/markup.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/unicode.h"

namespace tilescope {

std::string escapeMarkup(std::string_view text) {
  std::string out;
  for (const char c : repairUtf8(plainLine(text))) {
    const bool isSpecial = c == '&' || c == '<' || c == '>' || c == '"' || c == '\'';
    out += isSpecial ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return out;
}

}  // namespace tilescope

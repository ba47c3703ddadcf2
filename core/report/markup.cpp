#include "report/markup.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "report/table.h"

namespace tilescope {

std::string validUtf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return std::string(text);
  std::string valid = Json::parse(compactJson(text));
  // These two are UTF-8, but XML forbids them.
  for (const char* forbidden : {"\uFFFE", "\uFFFF"}) {
    for (size_t at = 0; (at = valid.find(forbidden, at)) != std::string::npos;)
      valid.replace(at, 3, "\uFFFD");
  }
  return valid;
}

std::string escapeMarkup(std::string_view text) {
  std::string out;
  for (const char c : validUtf8(plainLine(text))) {
    const bool isSpecial = c == '&' || c == '<' || c == '>' || c == '"' || c == '\'';
    out += isSpecial ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return out;
}

}  // namespace tilescope

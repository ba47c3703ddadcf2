#include "base/unicode.h"

#include <utf8.h>

#include <iterator>

namespace tilescope {

std::string_view withoutByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

bool isUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string repairUtf8(std::string_view text) {
  std::string repaired;
  // The unchecked form, since the other throws if the text ends in the middle of a character.
  utf8::unchecked::replace_invalid(text.begin(), text.end(), std::back_inserter(repaired));
  for (const std::string_view forbidden : {"\uFFFE", "\uFFFF"}) {
    for (size_t at = 0; (at = repaired.find(forbidden, at)) != std::string::npos;)
      repaired.replace(at, forbidden.size(), "\uFFFD");
  }
  return repaired;
}

}  // namespace tilescope

#include "manifest/text_pattern.h"

#include "base/text.h"
#include "source/cpp_types.h"

namespace tilescope {

Result<TextPattern> TextPattern::parse(const std::string& text, const std::string& place,
                                       const Scope& scope) {
  if (text.find_first_of("\r\n") != std::string::npos || text.ends_with('\\'))
    return fail(Errc::BadManifest, "{}: this must be one line", place);
  TextPattern pattern;
  size_t start = 0;
  for (size_t open = 0; (open = text.find('{', start)) != std::string::npos;) {
    const size_t close = text.find('}', open);
    if (close == std::string::npos)
      return fail(Errc::BadManifest, "{}: a brace is not closed", place);
    pattern.pieces_.emplace_back(text.substr(start, open - start));
    const std::string inside = text.substr(open + 1, close - open - 1);
    start = close + 1;
    if (trim(inside) == "dtype") {
      pattern.pieces_.emplace_back(TypeName());
      continue;
    }
    Formula formula = TS_TRY(Formula::parse(inside, place));
    TS_TRY(formula.checkNames(scope));
    pattern.pieces_.emplace_back(std::move(formula));
  }
  pattern.pieces_.emplace_back(text.substr(start));
  return pattern;
}

Result<std::string> TextPattern::fill(const Scope& scope, DataType type) const {
  std::string text;
  for (const auto& piece : pieces_) {
    if (const auto* formula = std::get_if<Formula>(&piece)) {
      text += std::to_string(TS_TRY(formula->evaluate(scope)));
    } else {
      const auto* plain = std::get_if<std::string>(&piece);
      text += plain != nullptr ? std::string_view(*plain) : cppNameOf(type);
    }
  }
  return text;
}

}  // namespace tilescope

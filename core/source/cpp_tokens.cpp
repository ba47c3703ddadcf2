#include "source/cpp_tokens.h"

#include <algorithm>

namespace tilescope {
namespace {

using Kind = CppToken::Kind;

bool isWordByte(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

size_t endOr(size_t position, std::string_view text, size_t more = 0) {
  return position == std::string_view::npos ? text.size() : position + more;
}

/// 0 unless the text starts with one.
size_t commentLength(std::string_view text) {
  if (text.starts_with("/*")) return endOr(text.find("*/", 2), text, 2);
  return text.starts_with("//") ? endOr(text.find('\n'), text) : 0;
}

/// One that is not closed, as an apostrophe in `#error`, ends with its line.
size_t quotedLength(std::string_view text) {
  size_t at = 1;
  while (at < text.size() && text[at] != text.front() && text[at] != '\n')
    at += text[at] == '\\' ? 2 : 1;
  return at < text.size() && text[at] == text.front() ? at + 1 : std::min(at, text.size());
}

size_t directiveLength(std::string_view text) {
  size_t at = 1;
  while (at < text.size() && text[at] != '\n') {
    const std::string_view rest = text.substr(at);
    at += rest.starts_with("\\\n") ? 2
          : rest.front() == '"'    ? quotedLength(rest)
                                   : std::max<size_t>(commentLength(rest), 1);
  }
  return at;
}

CppToken firstToken(std::string_view text, bool isInDirective) {
  const auto take = [&](Kind kind, size_t length) {
    return CppToken{kind, text.substr(0, length)};
  };
  if (text.front() == '#' && !isInDirective) return take(Kind::Directive, directiveLength(text));
  if (text.starts_with("R\"")) {
    const std::string closer =
        ")" + std::string(text.substr(2, text.find('(') - 2).substr(0, 16)) + '"';
    return take(Kind::Quoted, endOr(text.find(closer), text, closer.size()));
  }
  if (text.front() == '"' || text.front() == '\'') return take(Kind::Quoted, quotedLength(text));
  if (std::isdigit(static_cast<unsigned char>(text.front())) != 0) {
    const auto isPart = [](char c) { return isWordByte(c) || c == '.' || c == '\''; };
    return take(Kind::Number, std::ranges::find_if_not(text, isPart) - text.begin());
  }
  if (isWordByte(text.front()))
    return take(Kind::Word, std::ranges::find_if_not(text, isWordByte) - text.begin());
  return take(Kind::Mark, text.starts_with("<<<")                            ? 3
                          : text.starts_with("::") || text.starts_with("##") ? 2
                                                                             : 1);
}

std::vector<CppToken> tokeniseText(std::string_view text, bool isInDirective) {
  std::vector<CppToken> tokens;
  while (!text.empty()) {
    const bool isBlank =
        std::isspace(static_cast<unsigned char>(text.front())) != 0 || text.front() == '\\';
    const size_t skipped = isBlank ? 1 : commentLength(text);
    if (skipped == 0) tokens.push_back(firstToken(text, isInDirective));
    text.remove_prefix(skipped > 0 ? skipped : tokens.back().text.size());
  }
  return tokens;
}

bool opens(const CppToken& token) { return token == "(" || token == "[" || token == "{"; }
bool closes(const CppToken& token) { return token == ")" || token == "]" || token == "}"; }

}  // namespace

std::vector<CppToken> tokenise(std::string_view source) { return tokeniseText(source, false); }

std::vector<CppToken> tokeniseDirective(const CppToken& directive) {
  return tokeniseText(directive.text.substr(1), true);
}

size_t findClosing(CppTokens tokens, size_t open) {
  const bool isAngle = open < tokens.size() && tokens[open] == "<";
  int64_t brackets = 0;
  int64_t angles = 0;
  for (size_t at = open; at < tokens.size(); ++at) {
    brackets += opens(tokens[at]) ? 1 : closes(tokens[at]) ? -1 : 0;
    if (isAngle && brackets == 0) angles += tokens[at] == "<" ? 1 : tokens[at] == ">" ? -1 : 0;
    if (brackets <= 0 && (angles == 0 || brackets < 0 || tokens[at] == ";")) return at;
  }
  return tokens.size();
}

CppTokens insideOf(CppTokens tokens, size_t open) {
  const size_t close = findClosing(tokens, open);
  return close > open ? tokens.subspan(open + 1, close - open - 1) : CppTokens();
}

std::vector<CppTokens> splitTokens(CppTokens tokens, std::string_view mark) {
  std::vector<CppTokens> pieces;
  size_t start = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (opens(tokens[at])) {
      at = findClosing(tokens, at);
    } else if (tokens[at] == mark) {
      pieces.push_back(tokens.subspan(start, at - start));
      start = at + 1;
    }
  }
  if (start < tokens.size()) pieces.push_back(tokens.subspan(start));
  return pieces;
}

size_t findToken(CppTokens tokens, std::string_view text, size_t from) {
  return std::find(tokens.begin() + std::min(from, tokens.size()), tokens.end(), text) -
         tokens.begin();
}

bool hasToken(CppTokens tokens, std::string_view text) {
  return findToken(tokens, text) < tokens.size();
}

std::string spell(CppTokens tokens) {
  std::string text;
  for (const CppToken& token : tokens) {
    if (!text.empty() && isWordByte(text.back()) && isWordByte(token.text.front())) text += ' ';
    text += token.text;
  }
  return text;
}

}  // namespace tilescope

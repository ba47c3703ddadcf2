#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

/// A piece of C++ source. It views the source, so its place there is known.
struct CppToken {
  enum class Kind : uint8_t { Word, Number, Quoted, Mark, Directive };

  Kind kind;
  std::string_view text;

  bool operator==(std::string_view other) const { return text == other; }
  bool isWord() const { return kind == Kind::Word; }
  bool isDirective() const { return kind == Kind::Directive; }
};

using CppTokens = std::span<const CppToken>;

/// Comments are left out. A directive is one token, and of the marks only `::` and `<<<` are longer
/// than a character.
std::vector<CppToken> tokenise(std::string_view source);

/// The tokens of a directive, from its name on. `##` is one mark.
std::vector<CppToken> tokeniseDirective(const CppToken& directive);

/// The index of the bracket that closes the one at `open`, or the end. `<` counts only if that is
/// it.
size_t findClosing(CppTokens tokens, size_t open);

/// The tokens between the bracket at `open` and its match.
CppTokens insideOf(CppTokens tokens, size_t open);

/// Splits at each `mark` that no bracket encloses. No tokens give no pieces.
std::vector<CppTokens> splitTokens(CppTokens tokens, std::string_view mark = ",");

/// The index of the first token with this text, from `from` on, or the end.
size_t findToken(CppTokens tokens, std::string_view text, size_t from = 0);

bool hasToken(CppTokens tokens, std::string_view text);

/// With a blank only between two words.
std::string spell(CppTokens tokens);

}  // namespace tilescope

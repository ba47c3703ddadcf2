#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tilescope {

std::string_view trim(std::string_view text);
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// The trimmed pieces between any of `separators`, empty ones included.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators);

std::string join(std::span<const std::string> pieces, std::string_view separator);
std::string join(std::span<const int64_t> numbers, std::string_view separator);

/// The whole of `text`, blanks aside, as a decimal integer.
std::optional<int64_t> parseInteger(std::string_view text);

/// The whole of `text`, blanks aside, as a finite number with a decimal point.
std::optional<double> parseDecimal(std::string_view text);

/// "4,50", "4x50" or "[4, 50]". Empty text is the empty list.
std::optional<std::vector<int64_t>> parseIntegerList(std::string_view text);

/// Quotes `text` if a POSIX shell would otherwise not read it as one plain word.
std::string shellWord(std::string_view text);

/// Splits at blanks, with quotes and backslashes as in a shell. Nothing is expanded.
Result<std::vector<std::string>> shellWords(std::string_view text);

/// The error's message. If it refuses a setting that holds a full-width mark, as a Chinese keyboard
/// types them, it also says so, since the two kinds look much alike.
Message withTypingHint(const Error& error);

/// Ends a sentence about an unknown name: with the one of `known` that is a slip of the keys away,
/// or else with them all.
Message suggestionFor(std::string_view name, const std::vector<std::string>& known);

/// "45.2%". Only none and all are shown as 0% and 100%.
std::string percentText(double share);
/// "840 µs", "12.3 ms" or "1.20 s".
std::string durationText(double microseconds);
/// "96 B", "248 KiB" or "1.5 MiB".
std::string byteSizeText(int64_t bytes);
/// "a, b, c and 4 more".
std::string listText(const std::vector<std::string>& items, size_t most = 3,
                     std::string_view separator = ", ");
/// Keeps the end, where exporters put what tells names apart. Never splits a UTF-8 character.
std::string shortened(const std::string& name, size_t longest);
/// On one line, with control characters as blanks.
std::string plainLine(std::string_view text);

}  // namespace tilescope

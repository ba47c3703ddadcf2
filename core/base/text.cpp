#include "base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

namespace tilescope {
namespace {

/// Insertions, deletions, changes and swaps of neighbours.
size_t editDistance(std::string_view a, std::string_view b) {
  std::vector d(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      d[i][j] = i == 0 || j == 0 ? i + j
                                 : std::min({d[i - 1][j] + 1, d[i][j - 1] + 1,
                                             d[i - 1][j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
      }
    }
  }
  return d.back().back();
}

}  // namespace

Message suggestionFor(std::string_view name, const std::vector<std::string>& known) {
  constexpr size_t kMostListed = 24;
  constexpr size_t kLongestCompared = 256;
  const size_t tolerated = std::clamp<size_t>(name.size() / 3, 1, 3);
  size_t least = tolerated + 1;
  const std::string* nearest = nullptr;
  for (const std::string& each : known) {
    if (name.size() > kLongestCompared || each.size() > name.size() + tolerated) continue;
    const size_t distance = editDistance(lowerCase(name), lowerCase(each));
    if (distance >= least) continue;
    least = distance;
    nearest = &each;
  }
  if (nearest != nullptr) return {"; did you mean {}?", *nearest};
  return known.empty() || known.size() > kMostListed
             ? Message()
             : Message("; there are: {}", join(known, ", "));
}

Message withTypingHint(const Error& error) {
  constexpr auto kSettingErrors = std::to_array(
      {Errc::Usage, Errc::BadBinding, Errc::BadBudget, Errc::BadCsv, Errc::BadExpression,
       Errc::BadKnob, Errc::BadOption, Errc::UnknownCause, Errc::UnknownDevice});
  if (std::ranges::count(kSettingErrors, error.code) == 0) return error.message;
  const std::string typed = error.message.quotedText();
  for (size_t at = 0; at + 3 <= typed.size(); ++at) {
    const std::string mark = typed.substr(at, 3);
    // These code points follow the order of ASCII, from ! to ~.
    const bool isFullWidth = mark >= "\uFF01" && mark <= "\uFF5E";
    if (!isFullWidth && mark != "\u3001") continue;
    const int offset = (mark[1] & 1) * 64 + (mark[2] & 63);
    return {"{}; {} is full-width, so type {} in its place", error.message, mark,
            std::string(1, isFullWidth ? static_cast<char>(' ' + offset) : ',')};
  }
  return error.message;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string upperCase(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return upper;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return a.size() == b.size() && lowerCase(a) == lowerCase(b);
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (true) {
    const size_t end = text.find_first_of(separators);
    pieces.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

std::string join(std::span<const int64_t> numbers, std::string_view separator) {
  return fmt::to_string(fmt::join(numbers, separator));
}

std::optional<int64_t> parseInteger(std::string_view text) {
  text = trim(text);
  int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

std::optional<double> parseDecimal(std::string_view text) {
  text = trim(text);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

std::optional<std::vector<int64_t>> parseIntegerList(std::string_view text) {
  text = trim(text);
  if (text.starts_with('[') && text.ends_with(']')) text = trim(text.substr(1, text.size() - 2));
  std::vector<int64_t> numbers;
  if (text.empty()) return numbers;
  for (const std::string_view piece : splitAt(text, ",xX")) {
    const auto number = parseInteger(piece);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

std::string shellWord(std::string_view text) {
  const auto isPlain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=.,:/@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, isPlain)) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

Result<std::vector<std::string>> shellWords(std::string_view text) {
  std::vector<std::string> words;
  bool isInWord = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      isInWord = false;
      continue;
    }
    if (!std::exchange(isInWord, true)) words.emplace_back();
    if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c == '\\' && quote != '\'' && i + 1 < text.size() ? text[++i] : c;
    }
  }
  if (quote != 0) return fail(Errc::Usage, "a quote is not closed in: {}", text);
  return words;
}

std::string percentText(double share) {
  if (share <= 0 || share >= 1) return share <= 0 ? "0%" : "100%";
  return fmt::format("{:.1f}%", std::clamp(100 * share, 0.1, 99.9));
}

std::string durationText(double microseconds) {
  const auto [value, unit] = microseconds >= 999'500 ? std::pair(microseconds / 1e6, "s")
                             : microseconds >= 999.5 ? std::pair(microseconds / 1e3, "ms")
                                                     : std::pair(microseconds, "µs");
  return fmt::format("{:.{}f} {}", value, value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2, unit);
}

std::string byteSizeText(int64_t bytes) {
  constexpr std::array kUnits = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto value = static_cast<double>(bytes);
  size_t unit = 0;
  for (; value >= 1024; ++unit) value /= 1024;
  return fmt::format("{:g} {}", std::round(10 * value) / 10, kUnits[unit]);
}

std::string listText(const std::vector<std::string>& items, size_t most,
                     std::string_view separator) {
  if (items.size() <= most + 1) return join(items, separator);
  return Message("{} and {} more", join(std::span(items).first(most), separator),
                 items.size() - most)
      .text();
}

std::string shortened(const std::string& name, size_t longest) {
  if (name.size() <= longest) return name;
  size_t start = name.size() - longest + 1;
  while (start < name.size() && (name[start] & 0xc0) == 0x80) ++start;
  return "…" + name.substr(start);
}

std::string plainLine(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return line;
}

}  // namespace tilescope

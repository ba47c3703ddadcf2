#include "import/csv_dialect.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.h"
#include "base/unicode.h"

namespace tilescope {
namespace {

// In order of preference. Commas come late, since decimals and shapes have them too.
constexpr std::array kSeparators = {'\t', ';', '|', ','};
constexpr int kMostTitleLines = 50;
constexpr int kRowsToJudgeBy = 200;
constexpr size_t kBytesToJudgeBy = 1 << 20;

bool isNumber(std::string_view cell) { return parseDecimal(cell) || parseIntegerList(cell); }

/// How well a separator fits: how many rows it splits, plus how many of those it splits alike.
/// 0 if most rows that hold a number stay whole, as in a table of one column under a title.
int64_t scoreOf(std::string_view text, char separator) {
  CsvCursor rows(text.substr(0, kBytesToJudgeBy), separator);
  std::map<size_t, int64_t> rowsByWidth;
  int64_t split = 0;
  int64_t commonest = 0;
  int64_t splitNumbers = 0;
  int64_t wholeNumbers = 0;
  for (int i = 0; i < kRowsToJudgeBy; ++i, rows.skipFault()) {
    const Cells cells = rows.next();
    if (cells.empty()) continue;
    const bool hasNumber = std::ranges::any_of(
        cells, [](const std::string& cell) { return !cell.empty() && isNumber(cell); });
    if (hasNumber) ++(rows.width() > 1 ? splitNumbers : wholeNumbers);
    if (rows.width() == 1) continue;
    ++split;
    commonest = std::max(commonest, ++rowsByWidth[rows.width()]);
  }
  return splitNumbers >= wholeNumbers && (splitNumbers > 0 || separator != ' ') ? split + commonest
                                                                                : 0;
}

char guessSeparator(std::string_view text) {
  const char best =
      std::ranges::max(kSeparators, {}, [&](char each) { return scoreOf(text, each); });
  const int64_t score = scoreOf(text, best);
  // Text holds blanks too, so they separate only where a title or two is all that the others split.
  if (scoreOf(text, ' ') > 2 * score) return ' ';
  return score > 0 ? best : ',';
}

std::optional<CsvCursor> findHeader(CsvCursor cursor,
                                    const std::function<bool(const Cells&)>& isHeader) {
  for (int i = 0; i < kMostTitleLines; ++i, cursor.skipFault()) {
    CsvCursor before = cursor;
    if (isHeader(cursor.next())) return before;
  }
  return std::nullopt;
}

}  // namespace

Result<CsvCursor> openCsv(std::string_view text,
                          const std::function<bool(const Cells&)>& isHeader) {
  if (text.substr(0, kBytesToJudgeBy).find('\0') != std::string_view::npos) {
    return fail(Errc::BadCsv, "not UTF-8 text; if it is UTF-16, save it as UTF-8");
  }
  text = withoutByteOrderMark(text);
  if (!isHeader) return CsvCursor(text, guessSeparator(text));
  for (const char separator : kSeparators) {
    if (auto cursor = findHeader({text, separator}, isHeader)) return *cursor;
  }
  return fail(Errc::NoHeader, "the table has no header that is known");
}

void NumberFormat::learnFrom(std::string_view cell) {
  const size_t last = cell.find_last_of(".,");
  if (isDecided() || last == std::string_view::npos) return;
  const size_t first = cell.find_first_of(".,");
  if (first != last) {
    mark_ = cell[first] != cell[last] ? cell[last] : cell[last] == '.' ? ',' : '.';
  } else if (!mayGroup(cell, cell[last])) {
    mark_ = cell[last];
  }
}

std::optional<double> NumberFormat::parse(std::string_view cell) const {
  std::string digits(cell);
  const char grouping = mark_ == ',' ? '.' : ',';
  for (size_t at = 0; (at = digits.find(grouping, at)) != std::string::npos; digits.erase(at, 1)) {
    if (std::min(digits.find_first_not_of("0123456789", at + 1), digits.size()) != at + 4)
      return std::nullopt;
  }
  std::ranges::replace(digits, ',', '.');
  return parseDecimal(digits);
}

bool NumberFormat::mayGroup(std::string_view cell, char mark) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  if (cell.size() < 5 || cell.size() % 4 == 0 || cell.starts_with('0')) return false;
  for (size_t i = 0; i < cell.size(); ++i) {
    const bool isMarksPlace = (cell.size() - i) % 4 == 0;
    if (isMarksPlace ? cell[i] != mark : cell[i] < '0' || cell[i] > '9') return false;
  }
  return true;
}

}  // namespace tilescope

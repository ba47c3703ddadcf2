#include "report/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.h"

namespace tilescope {
namespace {

/// Where the first number of a cell begins and ends. Both are its size if it has none.
std::pair<size_t, size_t> findNumber(std::string_view cell) {
  const size_t begin = std::min(cell.find_first_of("0123456789"), cell.size());
  return {begin, std::min(cell.find_first_not_of("0123456789.", begin), cell.size())};
}

}  // namespace

Table::Column Table::Column::ofTimes(Message title, Message scaledTitle) {
  return {std::move(title), true, Unit::Microseconds, std::move(scaledTitle)};
}

Table::Column Table::Column::ofBytes(Message title, Message scaledTitle) {
  return {std::move(title), true, Unit::Bytes, std::move(scaledTitle)};
}

std::string Table::Column::cellOnPage(const std::string& cell) const {
  if (unit == Unit::None) return cell;
  const auto [begin, end] = findNumber(cell);
  const auto number = parseDecimal(cell.substr(begin, end - begin));
  if (!number) return cell;
  const std::string scaled =
      unit == Unit::Bytes ? byteSizeText(std::llround(*number)) : durationText(*number);
  const std::string rest = cell.substr(end);
  return cell.substr(0, begin) + scaled +
         (rest.starts_with('-') ? " – " + cellOnPage(rest.substr(1)) : rest);
}

double magnitudeOf(std::string_view cell) {
  constexpr std::string_view kPrefixes = "kMGTPE";
  const auto [begin, end] = findNumber(cell);
  const auto number = parseDecimal(cell.substr(begin, end - begin));
  if (!number) return INFINITY;
  const std::string_view unit = trim(cell.substr(end));
  const size_t prefix = unit.empty() ? std::string_view::npos : kPrefixes.find(unit.front());
  const double scale =
      prefix == std::string_view::npos ? 1 : std::pow(1000, static_cast<double>(prefix + 1));
  return (cell.starts_with('-') ? -1 : 1) * *number * scale;
}

bool Table::isEmpty(size_t column) const {
  return std::ranges::all_of(rows, [&](const Row& row) { return row.cells[column].empty(); });
}

std::string Table::text() const {
  if (rows.empty()) return "";
  std::vector<std::vector<std::string>> lines(1);
  for (const Column& column : columns) lines.front().push_back(column.title.text());
  for (const Row& row : rows)
    std::ranges::transform(row.cells, std::back_inserter(lines.emplace_back()), plainLine);
  // One long name must not widen every row.
  constexpr size_t kWidestColumn = 72;
  std::vector<size_t> widths(columns.size());
  for (const auto& line : lines) {
    for (size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], std::min(line[i].size(), kWidestColumn));
  }
  std::string out;
  for (const auto& line : lines) {
    for (size_t i = 0; i < line.size(); ++i) {
      out += columns[i].isNumeric ? fmt::format("{:>{}}  ", line[i], widths[i])
                                  : fmt::format("{:<{}}  ", line[i], widths[i]);
    }
    out.erase(out.find_last_not_of(' ') + 1).push_back('\n');
  }
  return out;
}

std::string Table::forSpreadsheet(bool withTitles) const {
  std::vector<std::string> cells;
  for (const Column& column : columns) cells.push_back(inertCell(plainLine(column.title.text())));
  std::string out = withTitles ? join(cells, "\t") + "\n" : "";
  for (const Row& row : rows) {
    cells.clear();
    for (const std::string& cell : row.cells) cells.push_back(inertCell(plainLine(cell)));
    out += join(cells, "\t") + "\n";
  }
  return out;
}

std::string inertCell(std::string_view cell) {
  const bool isFormula = trim(cell).find_first_of("=+-@") == 0 && !parseDecimal(cell);
  return (isFormula ? "'" : "") + std::string(cell);
}

}  // namespace tilescope

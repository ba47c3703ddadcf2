#include "report/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.h"

namespace tilescope {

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

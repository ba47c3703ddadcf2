#include "report/markup.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"

namespace tilescope {

std::string validUtf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return std::string(text);
  return Json::parse(compactJson(text));
}

std::string escapeMarkup(std::string_view text) {
  std::string out;
  for (const char c : validUtf8(plainLine(text))) {
    const bool isSpecial = c == '&' || c == '<' || c == '>' || c == '"' || c == '\'';
    out += isSpecial ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return out;
}

std::string htmlTable(const Table& table, size_t most) {
  if (table.rows.empty()) return "";
  const auto cell = [&](const char* tag, size_t column, const std::string& text) {
    return fmt::format("<{0}{1}>{2}</{0}>", tag,
                       table.columns[column].isNumeric ? " class=\"number\"" : "",
                       escapeMarkup(text));
  };
  std::string html = "<div class=\"scroll\"><table>\n<tr>";
  for (size_t i = 0; i < table.columns.size(); ++i)
    html += cell("th", i, table.columns[i].title.text());
  for (size_t row = 0; row < std::min(most, table.rows.size()); ++row) {
    html += "</tr>\n<tr>";
    for (size_t i = 0; i < table.rows[row].cells.size(); ++i)
      html += cell("td", i, table.rows[row].cells[i]);
  }
  html += "</tr>\n</table></div>\n";
  if (table.rows.size() > most) {
    html += fmt::format("<p class=\"note\">{}</p>\n",
                        Message("{} more rows are left out.", table.rows.size() - most).text());
  }
  return html;
}

}  // namespace tilescope

#include "report/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "base/unicode.h"
#include "draw/markup.h"

namespace tilescope {
namespace {

using Kind = Document::Block::Kind;

constexpr std::string_view kStyle =
#include "report.css.inc"
    ;
// A page for people. The other formats have every row.
constexpr size_t kMostRowsOnPage = 200;
constexpr std::array<const char*, 9> kKindNames = {
    "heading", "subheading", "paragraph", "finding", "note", "warning", "code", "table", "figure"};

std::vector<std::string> titlesOf(const Table& table) {
  std::vector<std::string> titles;
  for (const Table::Column& column : table.columns) titles.push_back(column.title.text());
  return titles;
}

/// A column as a page shows it, with its title first.
struct PageColumn {
  std::vector<std::string> cells;
  bool isNumeric;

  /// In characters: enough for its longest word, and for all of a number or of a short phrase.
  size_t width() const {
    constexpr size_t kLongestUnbroken = 20;
    size_t widest = 0;
    // The title is bold.
    for (const std::string_view word : splitAt(cells.front(), " "))
      widest = std::max(widest, word.size() * 4 / 3);
    for (const std::string& cell : std::span(cells).subspan(1)) {
      for (const std::string_view word : splitAt(cell, " ")) widest = std::max(widest, word.size());
      widest = std::max(widest, std::min(cell.size(), kLongestUnbroken));
    }
    return widest + 3;
  }
};

std::vector<PageColumn> pageColumnsOf(const Table& table) {
  const auto rows = std::span(table.rows).first(std::min(kMostRowsOnPage, table.rows.size()));
  std::vector<PageColumn> shown;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    if (table.isEmpty(i)) continue;
    const Table::Column& column = table.columns[i];
    shown.push_back({{column.titleOnPage().text()}, column.isNumeric});
    for (const Table::Row& row : rows)
      shown.back().cells.push_back(column.cellOnPage(row.cells[i]));
  }
  return shown;
}

std::string htmlTable(const Table& table, bool isPrinted) {
  // Left to share out a page among more columns than this, Qt breaks words.
  constexpr size_t kMostFreeColumns = 7;
  const std::vector<PageColumn> columns = pageColumnsOf(table);
  size_t wholeWidth = 0;
  for (const PageColumn& column : columns) wholeWidth += column.width();
  const auto row = [&](size_t index) {
    const bool setsWidths = index == 0 && isPrinted && columns.size() > kMostFreeColumns;
    std::string html = "<tr>";
    for (const PageColumn& column : columns) {
      html += fmt::format(
          "<{0}{1}{2}>{3}</{0}>", index == 0 ? "th" : "td",
          column.isNumeric ? R"( class="number" align="right")" : R"( align="left")",
          setsWidths ? fmt::format(R"( width="{}%")", 100 * column.width() / wholeWidth) : "",
          escapeMarkup(column.cells[index]));
    }
    return html + "</tr>\n";
  };
  std::string html = "<div class=\"scroll\"><table>\n<thead>" + row(0) + "</thead>";
  for (size_t i = 1; i <= std::min(kMostRowsOnPage, table.rows.size()); ++i) html += row(i);
  html += "</table></div>\n";
  if (table.rows.size() <= kMostRowsOnPage) return html;
  const Message rest("{} more rows are in the CSV and JSON reports.",
                     table.rows.size() - kMostRowsOnPage);
  return html + "<p class=\"note\">" + escapeMarkup(rest.text()) + "</p>\n";
}

std::string bodyOf(const Document& document, bool holdsFigures) {
  std::string html = "<h1>" + escapeMarkup(document.title) + "</h1>\n";
  int figures = 0;
  for (const Document::Block& block : document.blocks) {
    const char* style = kKindNames[static_cast<size_t>(block.kind)];
    if (block.kind == Kind::Code) {
      std::vector<std::string> lines;
      for (size_t start = 0, end = 0; start < block.text.size(); start = end + 1) {
        end = std::min(block.text.find('\n', start), block.text.size());
        lines.push_back(escapeMarkup(block.text.substr(start, end - start)));
      }
      html += "<pre>" + join(lines, "\n") + "</pre>\n";
    } else if (block.kind <= Kind::Subheading) {
      html += fmt::format("<h{0}>{1}</h{0}>\n", block.kind == Kind::Heading ? 2 : 3,
                          escapeMarkup(block.text));
    } else {
      html += fmt::format("<p class=\"{}\">{}</p>\n", style, escapeMarkup(block.text));
    }
    if (block.kind == Kind::Table) html += htmlTable(block.table, !holdsFigures);
    if (block.kind != Kind::Figure) continue;
    html += holdsFigures ? "<div class=\"picture\">" + block.svg + "</div>\n"
                         : fmt::format("<p><img src=\"figure:{}\"></p>\n", figures++);
  }
  return html;
}

std::string escapeMarkdown(std::string_view text) {
  std::string out;
  for (const char c : repairUtf8(plainLine(trim(text)))) {
    if (c == '<' || c == '>' || c == '&') {
      out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
      continue;
    }
    const bool startsList = (out.empty() && (c == '-' || c == '+' || c == '=')) ||
                            ((c == '.' || c == ')') && parseInteger(out));
    if (startsList || std::string_view("\\`*_[]|#~$").find(c) != std::string_view::npos)
      out += '\\';
    out += c;
  }
  return out;
}

std::string markdownTable(const Table& table) {
  const auto row = [](const std::vector<std::string>& cells) {
    std::string line = "|";
    for (const std::string& cell : cells) line += " " + escapeMarkdown(cell) + " |";
    return line + "\n";
  };
  std::string text = row(titlesOf(table)) + "|";
  for (const Table::Column& column : table.columns) text += column.isNumeric ? "--:|" : "---|";
  text += "\n";
  for (const Table::Row& each : table.rows) text += row(each.cells);
  return text;
}

std::string csvCell(std::string_view cell) {
  std::string out = "\"";
  for (const char c : repairUtf8(inertCell(cell)))
    out.append(c == '"' ? 2 : 1, c == '\0' ? ' ' : c);
  return out + "\"";
}

}  // namespace

void Document::add(const Message& caption, Table table) {
  if (!table.rows.empty()) blocks.push_back({Kind::Table, caption.text(), std::move(table)});
}

void Document::addFigure(const Message& caption, std::string svg) {
  blocks.push_back({Kind::Figure, caption.text(), {}, std::move(svg)});
}

std::string htmlOf(const Document& document) {
  return fmt::format(
      "<!DOCTYPE html>\n<html>\n<meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n"
      "<style>\n{}</style>\n{}</html>\n",
      escapeMarkup(document.title), kStyle, bodyOf(document, true));
}

std::string printableHtmlOf(const Document& document) { return bodyOf(document, false); }

std::string markdownOf(const Document& document) {
  std::string text = "# " + escapeMarkdown(document.title) + "\n";
  for (const Document::Block& block : document.blocks) {
    const std::string plain = escapeMarkdown(block.text);
    std::string fence = "```";
    while (block.kind == Kind::Code && block.text.find(fence) != std::string::npos) fence += fence;
    text += "\n";
    switch (block.kind) {
      case Kind::Heading: text += "## " + plain; break;
      case Kind::Subheading: text += "### " + plain; break;
      case Kind::Finding: text += "- " + plain; break;
      case Kind::Warning: text += "> " + plain; break;
      case Kind::Code:
        text += fmt::format("{0}\n{1}\n{0}", fence, trim(repairUtf8(block.text)));
        break;
      case Kind::Table:
        text += fmt::format("{}\n\n{}", plain, trim(markdownTable(block.table)));
        break;
      case Kind::Figure:
        text += Message("A figure in the HTML and PDF reports: {}", plain).text();
        break;
      default: text += plain;
    }
    text += "\n";
  }
  return text;
}

std::string csvOf(const Document& document) {
  std::vector<std::vector<std::string>> rows = {{document.title}};
  size_t width = 1;
  for (const Document::Block& block : document.blocks) {
    if (block.kind == Kind::Figure) continue;
    if (block.kind == Kind::Heading) rows.emplace_back();
    rows.push_back({block.text});
    if (block.kind != Kind::Table) continue;
    width = std::max(width, block.table.columns.size());
    rows.push_back(titlesOf(block.table));
    for (const Table::Row& row : block.table.rows) rows.push_back(row.cells);
    rows.emplace_back();
  }
  // Without the mark, Excel misreads Chinese.
  std::string text(kByteOrderMark);
  for (std::vector<std::string>& cells : rows) {
    for (std::string& cell : cells) cell = csvCell(cell);
    cells.resize(width);
    text += join(cells, ",") + "\r\n";
  }
  return text;
}

void to_json(Json& json, const Document& document) {
  json = {{"title", document.title}, {"blocks", Json::array()}};
  for (const Document::Block& block : document.blocks) {
    Json item = {{"kind", kKindNames[static_cast<size_t>(block.kind)]}, {"text", block.text}};
    if (block.kind == Kind::Figure) item["svg"] = block.svg;
    if (block.kind == Kind::Table) item["columns"] = titlesOf(block.table);
    for (const Table::Row& row : block.table.rows) item["rows"].push_back(row.cells);
    json["blocks"].push_back(std::move(item));
  }
}

}  // namespace tilescope

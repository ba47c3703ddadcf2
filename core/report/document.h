#pragma once

#include "base/json.h"
#include "report/table.h"

namespace tilescope {

/// A report, before it takes a format. Its text is plain: each format escapes it in its own way.
struct Document {
  struct Block {
    enum class Kind : uint8_t {
      Heading,
      Subheading,
      Paragraph,
      Finding,
      Note,
      Warning,
      Code,
      Table,
      Figure
    };
    Kind kind;
    /// For a table or a figure, what it shows.
    std::string text;
    Table table;
    std::string svg;
  };

  std::string title;
  std::vector<Block> blocks;

  void add(Block::Kind kind, const Message& text) { blocks.push_back({kind, text.text()}); }
  /// Nothing if it has no rows.
  void add(const Message& caption, Table table);
  void addFigure(const Message& caption, std::string svg);
};

/// One page that needs no other file and runs no script.
std::string htmlOf(const Document& document);
/// The page in the subset of HTML that Qt lays out, with figure i as the image "figure:i".
std::string printableHtmlOf(const Document& document);
/// Figures are left out, and their captions say so.
std::string markdownOf(const Document& document);
/// The blocks one under another, for a spreadsheet, which takes no cell for a formula.
std::string csvOf(const Document& document);
void to_json(Json& json, const Document& document);

}  // namespace tilescope

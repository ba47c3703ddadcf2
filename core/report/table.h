#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace tilescope {

/// Rows for a person to read. The terminal, the report and the window all show these.
struct Table {
  struct Column {
    enum class Unit : uint8_t { None, Microseconds, Bytes };

    // Their cells are plain numbers, for spreadsheets and programs, under a `title` that has the
    // unit. The window and pages give each cell the unit that suits it, under `scaledTitle`.
    static Column ofTimes(Message title, Message scaledTitle);
    static Column ofBytes(Message title, Message scaledTitle);

    const Message& titleOnPage() const { return unit == Unit::None ? title : scaledTitle; }
    std::string cellOnPage(const std::string& cell) const;

    Message title;
    bool isNumeric = false;
    Unit unit = Unit::None;
    Message scaledTitle;
  };
  struct Row {
    std::vector<std::string> cells;
    /// The nodes that choosing the row selects.
    std::vector<NodeId> nodes;
  };

  std::vector<Column> columns;
  std::vector<Row> rows;

  /// A page leaves such a column out.
  bool isEmpty(size_t column) const;
  /// In aligned columns; empty if there are no rows.
  std::string text() const;
  /// With tabs, to be pasted.
  std::string forSpreadsheet(bool withTitles) const;
};

/// What a cell of a numeric column is sorted by: 7.6e9 for "~7.6 GB". With no number, infinity.
double magnitudeOf(std::string_view cell);

/// With an apostrophe before what a spreadsheet would take for a formula.
std::string inertCell(std::string_view cell);

}  // namespace tilescope

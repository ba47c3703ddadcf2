#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace tilescope {

/// Rows for a person to read. The terminal, the report and the window all show these.
struct Table {
  struct Column {
    Message title;
    bool isNumeric = false;
  };
  struct Row {
    std::vector<std::string> cells;
    /// The nodes that choosing the row selects.
    std::vector<NodeId> nodes;
  };

  std::vector<Column> columns;
  std::vector<Row> rows;

  /// In aligned columns; empty if there are no rows.
  std::string text() const;
  /// With tabs, to be pasted.
  std::string forSpreadsheet(bool withTitles) const;
};

/// With an apostrophe before what a spreadsheet would take for a formula.
std::string inertCell(std::string_view cell);

}  // namespace tilescope

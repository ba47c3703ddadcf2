#pragma once

// How a table is written: its separator, and the marks in its numbers. Every reader of tables
// decides these here.

#include <functional>

#include "import/csv.h"

namespace tilescope {

/// A cursor at the start of `text`. With `isHeader`, the separator is the one that gives such a
/// record, and the cursor stands before that record. Otherwise it is the one that gives the most
/// even rows.
Result<CsvCursor> openCsv(std::string_view text,
                          const std::function<bool(const Cells&)>& isHeader = {});

/// Spreadsheets write "1234.5", "1,234.5", "1234,5" or "1.234,5". One table has one decimal mark.
class NumberFormat {
 public:
  /// The first number that can only be read one way decides.
  void learnFrom(std::string_view cell);
  bool isDecided() const { return mark_ != 0; }
  void assumeDecimalMark(char mark) { mark_ = mark; }

  std::optional<double> parse(std::string_view cell) const;

  /// Whether `mark` may be grouping the digits of `cell`, as in "1,500".
  static bool mayGroup(std::string_view cell, char mark);

 private:
  char mark_ = 0;
};

}  // namespace tilescope

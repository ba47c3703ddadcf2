#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tilescope {

using Cells = std::vector<std::string>;

/// Reads records one at a time, so that a long file is never held as cells. Quoting follows
/// RFC 4180, except that a quotation mark inside an unquoted cell is plain text. Cells are trimmed.
class CsvCursor {
 public:
  CsvCursor(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// The next record that has a value, without trailing empty cells. It is empty at the end, and at
  /// a record that cannot be read, so ask `status` after the last one.
  Cells next();
  /// Why reading ended early, with the line.
  Status status() const;
  /// Passes over the line that could not be read, as for a title, which may hold anything.
  void skipFault() { fault_.reset(); }

  /// Where the last record began.
  int64_t line() const { return line_; }
  /// How many cells it had, with the trailing empty ones.
  size_t width() const { return width_; }
  char separator() const { return separator_; }

 private:
  Result<Cells> readRecord();
  std::string_view takeLine();

  std::string_view rest_;
  char separator_;
  int64_t line_ = 0;
  int64_t linesTaken_ = 0;
  size_t width_ = 0;
  std::optional<Error> fault_;
};

}  // namespace tilescope

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

using Cells = std::vector<std::string>;

/// Reads records one at a time, so that a long file is never held as cells. Cells are trimmed, and
/// lose their quotation marks, however many layers of them there are.
class CsvCursor {
 public:
  CsvCursor(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// The next record that has a value, without trailing empty cells; empty at the end.
  Cells next();

  int64_t line() const { return line_; }

 private:
  Cells record();

  std::string_view rest_;
  char separator_;
  int64_t line_ = 0;
};

}  // namespace tilescope

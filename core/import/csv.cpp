#include "import/csv.h"

#include <algorithm>

#include "base/text.h"

namespace tilescope {

Cells CsvCursor::next() {
  while (!rest_.empty()) {
    Cells cells = record();
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (!cells.empty()) return cells;
  }
  return {};
}

Cells CsvCursor::record() {
  Cells cells(1);
  bool isQuoted = false;
  size_t at = 0;
  for (++line_; at < rest_.size() && (isQuoted || (rest_[at] != '\n' && rest_[at] != '\r')); ++at) {
    if (rest_[at] == '"') {
      isQuoted = !isQuoted;
    } else if (rest_[at] != separator_ || isQuoted) {
      cells.back() += rest_[at];
    } else if (separator_ != ' ' || !cells.back().empty()) {
      cells.emplace_back();
    }
  }
  rest_.remove_prefix(std::min(rest_.size(), at + (rest_.substr(at).starts_with("\r\n") ? 2 : 1)));
  for (std::string& cell : cells) cell = std::string(trim(cell));
  return cells;
}

}  // namespace tilescope

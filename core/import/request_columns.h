#pragma once

// What a column of a request log holds, going by its name and its cells.

#include <string>
#include <vector>

#include "base/result.h"

namespace tilescope {

enum class ColumnRole : uint8_t {
  Count,      ///< How often the row's request came up.
  Label,      ///< An id, a time or the like.
  Dimension,  ///< A name that models use for one.
  Unknown,
};

ColumnRole roleOfColumn(std::string_view name);

/// Reads the cells of one column as sizes. "1,500" may be a number or a shape, and "1.000" one or a
/// thousand, so the column's other cells decide.
class SizeReader {
 public:
  SizeReader(std::string_view name, char separator);

  /// Call this for every cell before any is read.
  void learnFrom(std::string_view cell);
  /// One size, or a whole shape. The error says what the cell is not.
  Result<std::vector<int64_t>> read(std::string_view cell) const;

  /// Whether any column could read the cell.
  static bool holdsSizes(std::string_view cell);

 private:
  bool hasShapes_;
  bool hasDecimals_;
  bool hasPlainNumbers_ = false;
};

}  // namespace tilescope

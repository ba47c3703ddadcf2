#pragma once

// What the high-level calls share. Each reads its sources, spends its temporary space, computes in
// double, and rounds once. A chip uses polynomials, so its last bits differ.

#include "ascend_emu/instruction.h"

namespace tilescope::emu {

/// `first` and `count` are in elements.
std::vector<double> readValues(const Call& call, const Operand& from, int64_t first, int64_t count);
void writeValues(const Call& call, const Operand& to, int64_t first,
                 std::span<const double> values);

/// `rows` rows of `columns` values, which lie `pitch` elements apart in UB.
struct Matrix {
  int64_t rows, columns, pitch;
  std::vector<double> values;

  /// The call's source, by its first three numbers.
  static Matrix read(const Call& call);
  std::span<double> row(int64_t index) {
    return std::span(values).subspan(index * columns, columns);
  }
};

/// Poisons the call's second operand, or without one, the stack buffer. Leaves the full mask.
void spendTemporary(const Call& call);

}  // namespace tilescope::emu

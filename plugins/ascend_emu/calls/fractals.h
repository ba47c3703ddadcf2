#pragma once

// The layouts of the cube core. A fractal is 16 lines of 32 bytes.

#include "ascend_emu/instruction.h"
#include "base/arithmetic.h"

namespace tilescope::emu {

inline constexpr int64_t kFractalLines = 16;
inline constexpr int64_t kFractalBytes = 512;

/// The elements in a line.
inline int64_t lineOf(Element element) { return 8 * kBlockBytes / element.bits; }

/// A in L0A, with `across` fractals along K; in elements.
inline int64_t offsetInZz(int64_t row, int64_t k, int64_t across, int64_t line) {
  return ((row / kFractalLines * across + k / line) * kFractalLines + row % kFractalLines) * line +
         k % line;
}

/// B in L0B, with `across` fractals along N.
inline int64_t offsetInZn(int64_t k, int64_t column, int64_t across, int64_t line) {
  return (k / line * across * kFractalLines + column) * line + k % line;
}

/// Throws unless the operand lies in one of `spaces`, where a call may start, and unless the core
/// is a cube core.
void requireIn(const Call& call, size_t operand, std::initializer_list<Space> spaces);

/// Throws if the field of that name is above `most`.
void requireAtMost(const Call& call, const char* name, int64_t value, int64_t most);

}  // namespace tilescope::emu

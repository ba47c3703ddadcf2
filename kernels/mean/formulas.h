#pragma once

#include "base/result.h"

namespace tilescope::mean {

inline constexpr int64_t kRepeatBytes = 256;

struct ElementSizes {
  int64_t source;
  int64_t accumulator;
};

/// CANN's scratch size for rows of `n` elements, and the steps to it.
struct Scratch {
  int64_t perRepeat;
  int64_t repeats;
  int64_t paddedRow;
  int64_t castBytes;
  /// CANN uses this as bytes, although it counts the partial sums in elements.
  int64_t bytes;
};

Result<Scratch> cannScratch(int64_t n, ElementSizes sizes);

/// How far CANN's kernel really writes into the scratch buffer for `rows` rows.
int64_t bytesWritten(const Scratch& scratch, ElementSizes sizes, int64_t rows,
                     int64_t architecture);

}  // namespace tilescope::mean

#include "kernels/mean/formulas.h"

#include "base/arithmetic.h"
#include "kernels/common/launch.h"

namespace tilescope::mean {

Result<Scratch> cannScratch(int64_t n, ElementSizes sizes) {
  const bool widens = sizes.source == 2 && sizes.accumulator == 4;
  if (!widens && (sizes.source != sizes.accumulator || (sizes.source != 2 && sizes.source != 4))) {
    return fail(Errc::BadDtype, "Mean cannot add {}-byte values in a {}-byte accumulator",
                sizes.source, sizes.accumulator);
  }
  if (n <= 0) return fail(Errc::EmptyRow, "a row of {} elements has no mean", n);
  Scratch scratch{.perRepeat = kRepeatBytes / sizes.accumulator};
  if (n <= UINT32_MAX - (scratch.perRepeat - 1)) {
    scratch.repeats = ceilDiv(n, scratch.perRepeat);
    scratch.paddedRow = paddedBytes(n, sizes.source) / sizes.source;
    scratch.castBytes = widens ? 4 * scratch.paddedRow : 0;
    scratch.bytes = alignUp(scratch.repeats, kUbBlockBytes) + scratch.castBytes;
    if (scratch.bytes <= UINT32_MAX) return scratch;
  }
  return fail(Errc::Overflow, "a row of {} elements overflows CANN's 32-bit sizes", n);
}

int64_t bytesWritten(const Scratch& scratch, ElementSizes sizes, int64_t rows,
                     int64_t architecture) {
  // There the kernel keeps the partial sums of all rows.
  if (architecture == kArchitecture950) {
    if (scratch.repeats == 1) return 0;
    const int64_t rowStride = alignUp(ceilDiv(scratch.paddedRow, scratch.perRepeat), 32);
    return sizes.accumulator * ((rows - 1) * rowStride + scratch.repeats);
  }
  if (scratch.repeats == 1 && scratch.castBytes == 0) return 0;
  return scratch.castBytes + sizes.accumulator * scratch.repeats;
}

}  // namespace tilescope::mean

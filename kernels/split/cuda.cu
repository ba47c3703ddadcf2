// Split on a GPU, in the widest unit that every output's start and width allow.

#include "kernels/common/cuda.h"

#include "kernels/split/record.h"

namespace tilescope::split {

template <typename Unit>
class Copier {
 public:
  TS_KERNEL_FN Copier(const Record& record, const void* x)
      : x_(static_cast<const Unit*>(x)),
        offsets_(reinterpret_cast<const int64_t*>(&record + 1)),
        outputs_(tensorsAfter(offsets_ + 2 * record.outputs + 1) + 1),
        count_(record.outputs),
        width_(record.rowBytes / kSize) {}

  TS_KERNEL_FN void run(const RowTiles& tiles) const {
    const int64_t part = tiles.part(blockIdx.x);
    const int64_t begin = width_ * part / tiles.coresPerRow;
    const int64_t end = width_ * (part + 1) / tiles.coresPerRow;
    if (begin == end) return;
    const int64_t lastRow = tiles.end(blockIdx.x);
    for (int64_t row = tiles.begin(blockIdx.x); row < lastRow; row += tiles.rowsPerTile) {
      const int64_t endRow = lesser(row + tiles.rowsPerTile, lastRow);
      if (width_ / count_ >= kAtOnce * blockDim.x) {
        for (int64_t each = row; each < endRow; ++each) copyAlong(each, begin, end);
      } else {
        copyDown(row, endRow, begin, end);
      }
    }
  }

 private:
  static constexpr int64_t kSize = sizeof(Unit);
  static constexpr int kAtOnce = kSize == 16 ? 4 : 8;

  TS_KERNEL_FN int64_t startOf(int64_t output) const { return offsets_[output] / kSize; }

  TS_KERNEL_FN int64_t outputAt(int64_t column) const {
    int64_t low = 0;
    for (int64_t high = count_; high - low > 1;) {
      const int64_t middle = (low + high) / 2;
      (startOf(middle) <= column ? low : high) = middle;
    }
    return low;
  }

  /// For wide outputs: all threads copy one after another.
  TS_KERNEL_FN void copyAlong(int64_t row, int64_t begin, int64_t end) const {
    for (int64_t output = outputAt(begin); output < count_ && startOf(output) < end; ++output) {
      const int64_t start = startOf(output);
      const int64_t stop = startOf(output + 1);
      Unit* to = static_cast<Unit*>(outputs_[output]) + row * (stop - start);
      forEachLoaded<kAtOnce>(
          greater(start, begin) + threadIdx.x, lesser(stop, end), blockDim.x,
          [&](int64_t column) { return x_[row * width_ + column]; },
          [&](int64_t column, const Unit& value) { to[column - start] = value; });
    }
  }

  /// For narrow ones: a thread keeps to a column, so it looks up its output only once.
  TS_KERNEL_FN void copyDown(int64_t firstRow, int64_t endRow, int64_t begin, int64_t end) const {
    const int across = static_cast<int>(lesser(end - begin, blockDim.x));
    const int rowsAtOnce = blockDim.x / across;
    if (threadIdx.x >= across * rowsAtOnce) return;
    for (int64_t column = begin + threadIdx.x % across; column < end; column += across) {
      const int64_t output = outputAt(column);
      const int64_t pitch = startOf(output + 1) - startOf(output);
      Unit* to = static_cast<Unit*>(outputs_[output]) + (column - startOf(output));
      forEachLoaded<kAtOnce>(
          firstRow + threadIdx.x / across, endRow, rowsAtOnce,
          [&](int64_t row) { return x_[row * width_ + column]; },
          [&](int64_t row, const Unit& value) { to[row * pitch] = value; });
    }
  }

  const Unit* x_;
  const int64_t* offsets_;
  void* const* outputs_;
  int64_t count_, width_;
};

extern "C" __global__ void __launch_bounds__(kMostThreads)
    split_block(const void* x, const Record* __restrict__ record) {
  const auto* offsets = reinterpret_cast<const int64_t*>(record + 1);
  int lowBits = 0;
  for (int64_t i = threadIdx.x % kWarp; i <= record->outputs; i += kWarp)
    lowBits |= offsets[i] % 16;
  for (int half = kWarp / 2; half > 0; half /= 2) lowBits |= __shfl_xor_sync(~0U, lowBits, half);

  const RowTiles tiles = record->tiles;
  switch (lowBits & -lowBits) {
    case 1: return Copier<uint8_t>(*record, x).run(tiles);
    case 2: return Copier<uint16_t>(*record, x).run(tiles);
    case 4: return Copier<uint32_t>(*record, x).run(tiles);
    case 8: return Copier<uint64_t>(*record, x).run(tiles);
    default: return Copier<Vector<uint32_t>>(*record, x).run(tiles);
  }
}

}  // namespace tilescope::split

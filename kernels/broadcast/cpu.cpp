#include <array>

#include "base/backend_abi.h"
#include "kernels/broadcast/record.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/broadcast/cpu.cpp"
#include <hwy/foreach_target.h>

#include "kernels/common/copy-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

template <typename T, bool kStreams>
class Repeater {
 public:
  /// Writes the output elements from `begin` to `end`.
  static void write(const broadcast::Record& record, const T* input, T* output, int64_t begin,
                    int64_t end) {
    const Axes& axes = record.axes;
    while (begin < end) {
      int64_t runs = record.wholeRuns(begin, end);
      const int64_t length =
          runs > 0 ? axes.lastExtent() : std::min(axes.restOfRun(begin), end - begin);
      runs = std::max<int64_t>(runs, 1);
      (axes.lastStride() == 0 ? spread : repeat)(input + axes.offsetOf(begin), runs, length,
                                                 output + begin);
      begin += runs * length;
    }
  }

 private:
  /// Writes the same `length` values `runs` times.
  static void repeat(const T* values, int64_t runs, int64_t length, T* output) {
    const size_t bytes = length * sizeof(T);
    const auto* from = reinterpret_cast<const uint8_t*>(values);
    auto* to = reinterpret_cast<uint8_t*>(output);
    // A short run is first written out often enough to make a long one.
    constexpr size_t kLongBytes = 8192;
    std::array<uint8_t, kLongBytes> pattern;
    size_t period = bytes;
    if (bytes < kLongBytes / 16 && runs * bytes > 4 * kLongBytes) {
      for (period = 0; period + bytes <= kLongBytes; period += bytes) {
        copyBytes(&pattern[period], from, bytes);
      }
      from = pattern.data();
    }
    for (size_t left = runs * bytes, count = 0; left > 0; left -= count, to += count) {
      count = std::min(period, left);
      kStreams ? streamBytes(to, from, count) : copyBytes(to, from, count);
    }
  }

  /// Writes each of `runs` values `length` times.
  static void spread(const T* values, int64_t runs, int64_t length, T* to) {
    const size_t boundaries = reinterpret_cast<uintptr_t>(to) | length * sizeof(T);
    if (boundaries % 64 == 0) return spreadInVectors<64>(values, runs, length, to);
    if (boundaries % 32 == 0) return spreadInVectors<32>(values, runs, length, to);
    if (boundaries % 16 == 0) return spreadInVectors<16>(values, runs, length, to);
    const hn::ScalableTag<T> d;
    const auto lanes = static_cast<int64_t>(hn::Lanes(d));
    int64_t run = 0;
    // What a vector writes past a short run, the next runs overwrite.
    for (; length < lanes && (runs - run) * length >= lanes; ++run) {
      hn::StoreU(hn::Set(d, values[run]), d, to + run * length);
    }
    for (; run < runs; ++run) {
      kStreams ? streamFill(to + run * length, values[run], length)
               : fill(to + run * length, values[run], length);
    }
  }

  template <size_t kBytes>
  static HWY_INLINE void spreadInVectors(const T* values, int64_t runs, int64_t length, T* to) {
    const hn::CappedTag<T, kBytes / sizeof(T)> d;
    for (int64_t run = 0; run < runs; ++run) {
      const auto repeated = hn::Set(d, values[run]);
      const T* end = to + length;
      do {
        kStreams ? hn::Stream(repeated, d, to) : hn::Store(repeated, d, to);
      } while ((to += hn::Lanes(d)) < end);
    }
  }
};

template <typename T>
void writeTiles(const TsBlock& block, const broadcast::Record& record) {
  const auto write = record.streaming != 0 ? Repeater<T, true>::write : Repeater<T, false>::write;
  const RowTiles& tiles = record.tiles;
  const int64_t end = tiles.end(block.index);
  for (int64_t row = tiles.begin(block.index); row < end; row += tiles.rowsPerTile) {
    write(record, static_cast<const T*>(block.tensors[0]), static_cast<T*>(block.tensors[1]),
          row * record.rowElements, std::min(row + tiles.rowsPerTile, end) * record.rowElements);
  }
  if (record.streaming != 0) hwy::FlushStream();
}

void runBroadcast(const TsBlock* block) {
  const auto& record = *static_cast<const broadcast::Record*>(block->tiling);
  switch (record.elementBytes) {
    case 1: return writeTiles<uint8_t>(*block, record);
    case 2: return writeTiles<uint16_t>(*block, record);
    case 4: return writeTiles<uint32_t>(*block, record);
    default: return writeTiles<uint64_t>(*block, record);
  }
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope {
HWY_EXPORT(runBroadcast);
extern "C" TS_EXPORT void broadcast_block(const TsBlock* block) {
  HWY_DYNAMIC_DISPATCH(runBroadcast)(block);
}
}  // namespace tilescope
#endif

#include <array>
#include <bit>

#include "base/arithmetic.h"
#include "base/backend_abi.h"
#include "kernels/split/record.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/split/cpu.cpp"
#include <hwy/foreach_target.h>

#include "kernels/common/copy-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

/// Packs `rows` stretches of `width` bytes, with one move of `kMove` bytes each.
template <int64_t kMove>
HWY_INLINE void packNarrow(uint8_t* to, const uint8_t* from, int64_t width, int64_t rows,
                           int64_t stride) {
  // What a move writes too much, the next one overwrites.
  for (; rows > 1; --rows, to += width, from += stride) std::memcpy(to, from, kMove);
  copyBothEnds<(kMove + 1) / 2>(to, from, width);
}

HWY_INLINE void pack(uint8_t* to, const uint8_t* from, int64_t width, int64_t rows,
                     int64_t stride) {
  switch (std::bit_width(static_cast<uint64_t>(width - 1))) {
    case 0: return packNarrow<1>(to, from, width, rows, stride);
    case 1: return packNarrow<2>(to, from, width, rows, stride);
    case 2: return packNarrow<4>(to, from, width, rows, stride);
    case 3: return packNarrow<8>(to, from, width, rows, stride);
    case 4: return packNarrow<16>(to, from, width, rows, stride);
    case 5: return packNarrow<32>(to, from, width, rows, stride);
    case 6: return packNarrow<64>(to, from, width, rows, stride);
    default:
      for (; rows > 0; --rows, to += width, from += stride) copyBytes(to, from, width);
  }
}

/// The same past the caches, for a width that is a multiple of `kMove`.
template <int64_t kMove>
HWY_INLINE void streamRows(uint8_t* to, const uint8_t* from, int64_t width, int64_t rows,
                           int64_t stride) {
  const hn::CappedTag<uint8_t, kMove> d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  if (width == lanes) {
#pragma GCC unroll 4
    for (; rows > 0; --rows, to += width, from += stride) hn::Stream(hn::LoadU(d, from), d, to);
  }
  for (; rows > 0; --rows, to += width, from += stride) {
    for (int64_t at = 0; at < width; at += lanes) hn::Stream(hn::LoadU(d, from + at), d, to + at);
  }
}

/// The cache stands in for UB: a group's columns of a few rows are read once, for all its members.
class Splitter {
 public:
  explicit Splitter(const TsBlock& block)
      : block_(block),
        record_(*static_cast<const split::Record*>(block.tiling)),
        offsets_(reinterpret_cast<const int64_t*>(&record_ + 1)),
        groupEnds_(offsets_ + record_.outputs + 1),
        input_(static_cast<const uint8_t*>(block.tensors[0])) {
    const CoreShare lines =
        CoreShare::of(ceilDiv(record_.rowBytes, kLineBytes), record_.tiles.coresPerRow);
    firstByte_ = lines.begin(record_.tiles.part(block.index)) * kLineBytes;
    endByte_ = lines.end(record_.tiles.part(block.index)) * kLineBytes;
  }

  void run() {
    const RowTiles& tiles = record_.tiles;
    const int64_t end = tiles.end(block_.index);
    for (int64_t row = tiles.begin(block_.index); row < end; row += tiles.rowsPerTile) {
      const int64_t tileEnd = std::min(row + tiles.rowsPerTile, end);
      ahead_ = aheadEnd_ = tileEnd * record_.rowBytes;
      if (tiles.coresPerRow == 1 && tiles.rowsPerTile * record_.rowBytes <= kMostPrefetchedBytes) {
        aheadEnd_ = std::min(tileEnd + tiles.rowsPerTile, end) * record_.rowBytes;
      }
      for (int64_t first = 0; first < record_.outputs; first = groupEnds_[first]) {
        copyGroup(first, row, tileEnd);
      }
    }
    if (record_.streaming == 0) return;
    streamWaiting();
    hwy::FlushStream();
  }

 private:
  /// Enough for whole lines of any output of 4-byte elements, and few enough to stay in L1 when the
  /// rows' addresses share their low bits.
  static constexpr int64_t kRowsPerPass = 16;
  static constexpr int64_t kWidestPacked = 512;
  static constexpr int64_t kMostPrefetchedBytes = 256 << 10;

  void copyGroup(int64_t first, int64_t row, int64_t end) {
    for (int64_t rows = 0; row < end; row += rows) {
      rows = std::min(kRowsPerPass - row % kRowsPerPass, end - row);
      for (int64_t output = first; output < groupEnds_[first]; ++output) {
        copyOutput(output, row, rows);
      }
    }
  }

  HWY_INLINE void copyOutput(int64_t output, int64_t row, int64_t rows) {
    const int64_t stride = record_.rowBytes;
    const int64_t width = offsets_[output + 1] - offsets_[output];
    const int64_t begin = std::max(offsets_[output], firstByte_);
    const int64_t bytes = std::min(offsets_[output + 1], endByte_) - begin;
    if (bytes <= 0) return;
    const uint8_t* from = input_ + row * stride + begin;
    uint8_t* to =
        static_cast<uint8_t*>(block_.tensors[1 + output]) + row * width + begin - offsets_[output];
    const bool streams = record_.streaming != 0;
    if (bytes < width || width > kWidestPacked) {
      for (; rows > 0; --rows, to += width, from += stride) {
        prefetch(bytes);
        streams ? streamBytes(to, from, bytes) : copyBytes(to, from, bytes);
      }
      return;
    }
    prefetch(rows * width);
    if (!streams) return pack(to, from, width, rows, stride);
    if (width % 64 == 0) return streamRows<64>(to, from, width, rows, stride);
    if (width % 16 == 0) return streamRows<16>(to, from, width, rows, stride);
    // Reading at once what narrower moves have just written would stall, so the one before goes
    // out.
    uint8_t* free = packed_[waiting_.from == packed_[0].data() ? 1 : 0].data();
    pack(free, from, width, rows, stride);
    streamWaiting();
    waiting_ = {to, free, rows * width};
  }

  HWY_INLINE void streamWaiting() const { streamBytes(waiting_.to, waiting_.from, waiting_.bytes); }

  /// Reading down columns defeats the hardware's prefetcher, so the next tile is asked for in
  /// order, as much of it as is done of this one.
  HWY_INLINE void prefetch(int64_t bytes) {
    const int64_t end = std::min(ahead_ + bytes, aheadEnd_);
    for (; ahead_ < end; ahead_ += kLineBytes) __builtin_prefetch(input_ + ahead_, 0, 2);
  }

  const TsBlock& block_;
  const split::Record& record_;
  const int64_t* offsets_;
  const int64_t* groupEnds_;
  const uint8_t* input_;
  /// This block's part of each row.
  int64_t firstByte_, endByte_;
  int64_t ahead_ = 0, aheadEnd_ = 0;
  /// On a page, since a move that straddles two is slow enough to triple a narrow Split's time.
  alignas(4096) std::array<std::array<uint8_t, kRowsPerPass * kWidestPacked>, 2> packed_;
  struct {
    uint8_t* to = nullptr;
    const uint8_t* from = nullptr;
    int64_t bytes = 0;
  } waiting_;
};

void runSplit(const TsBlock* block) { Splitter(*block).run(); }

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope {
HWY_EXPORT(runSplit);
extern "C" TS_EXPORT void split_block(const TsBlock* block) {
  HWY_DYNAMIC_DISPATCH(runSplit)(block);
}
}  // namespace tilescope
#endif

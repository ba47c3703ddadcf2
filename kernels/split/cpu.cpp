#include <array>
#include <bit>

#include "base/arithmetic.h"
#include "base/backend_abi.h"
#include "kernels/split/record.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/split/cpu.cpp"
#include <hwy/foreach_target.h>
#include <utility>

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

/// Copies rows past the caches, for a width that is a multiple of `kMove`.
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

/// Enough for whole lines of any output of 4-byte elements, and few enough to stay in L1 when the
/// rows' addresses share their low bits.
constexpr int64_t kRowsPerPass = 16;

using LineOfWords = hn::CappedTag<uint32_t, kLineBytes / 4>;
constexpr bool kVectorIsLine = hn::MaxLanes(LineOfWords()) * 4 == kLineBytes && !HWY_HAVE_SCALABLE;

/// Streams one pass of rows of `kWords` words, which it joins into whole lines in a register, and
/// prefetches as many lines from `ahead`. It reads up to a line past the last row.
template <size_t kWords>
HWY_INLINE void streamNarrowRows(uint8_t* to, const uint8_t* from, int64_t stride,
                                 const uint8_t* ahead) {
  const LineOfWords d;
  auto line = hn::Zero(d);
  size_t filled = 0;
  // Unrolled, the masks are constants. Computed ones would double the time.
#pragma GCC unroll 16
  for (int64_t i = 0; i < kRowsPerPass; ++i) {
    const auto* row = reinterpret_cast<const uint32_t*>(from + i * stride);
    const auto shifted = hn::LoadU(d, row - filled);
    line = filled == 0 ? shifted : hn::IfThenElse(hn::FirstN(d, filled), line, shifted);
    filled += kWords;
    if (filled < hn::Lanes(d)) continue;
    __builtin_prefetch(std::exchange(ahead, ahead + kLineBytes), 0, 2);
    hn::Stream(line, d, reinterpret_cast<uint32_t*>(std::exchange(to, to + kLineBytes)));
    filled -= hn::Lanes(d);
    if (filled > 0) line = hn::LoadU(d, row + kWords - filled);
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
  static constexpr int64_t kWidestPacked = 512;
  static constexpr int64_t kMostPrefetchedBytes = 256 << 10;

  void copyGroup(int64_t first, int64_t row, int64_t end) {
    for (int64_t rows = 0; row < end; row += rows) {
      rows = std::min(kRowsPerPass - row % kRowsPerPass, end - row);
      const bool mayJoin = rows == kRowsPerPass && mayJoinRows(row);
      const int64_t last = groupEnds_[first];
      for (int64_t output = first; output < last;) {
        const int64_t joined = mayJoin ? streamNarrowOutputs(output, last, row) : 0;
        if (joined == 0) copyOutput(output, row, rows);
        output += std::max<int64_t>(joined, 1);
      }
    }
  }

  /// Whether streamNarrowRows can take the pass that starts at `row`.
  bool mayJoinRows(int64_t row) const {
    const int64_t bytesAfter =
        (record_.tiles.share.items() - row - kRowsPerPass) * record_.rowBytes;
    return kVectorIsLine && record_.streaming != 0 && record_.tiles.coresPerRow == 1 &&
           record_.rowBytes % 4 == 0 && bytesAfter >= static_cast<int64_t>(kLineBytes);
  }

  /// Streams one pass of the outputs from `first` on, while they have its width, and returns how
  /// many. Widths of 32 B or more, or that are no whole number of words, give 0.
  HWY_INLINE int64_t streamNarrowOutputs(int64_t first, int64_t last, int64_t row) {
    if constexpr (kVectorIsLine) {
      switch (offsets_[first] % 4 == 0 ? offsets_[first + 1] - offsets_[first] : 0) {
        case 4: return streamOutputsOf<1>(first, last, row);
        case 8: return streamOutputsOf<2>(first, last, row);
        case 12: return streamOutputsOf<3>(first, last, row);
        case 16: return streamOutputsOf<4>(first, last, row);
        case 20: return streamOutputsOf<5>(first, last, row);
        case 24: return streamOutputsOf<6>(first, last, row);
        case 28: return streamOutputsOf<7>(first, last, row);
        default: break;
      }
    }
    return 0;
  }

  template <int64_t kWords>
  HWY_NOINLINE int64_t streamOutputsOf(int64_t first, int64_t last, int64_t row) {
    constexpr int64_t kWidth = 4 * kWords;
    const int64_t stride = record_.rowBytes;
    const int64_t* offsets = offsets_;
    void* const* outputs = block_.tensors + 1;
    const uint8_t* from = input_ + row * stride + offsets[first];
    // Where no tile is due to be prefetched, this one stands in.
    const uint8_t* ahead = ahead_ < aheadEnd_ ? input_ + ahead_ : from;
    int64_t output = first;
    for (; output < last && offsets[output + 1] - offsets[output] == kWidth; ++output) {
      uint8_t* to = static_cast<uint8_t*>(outputs[output]) + row * kWidth;
      if (reinterpret_cast<uintptr_t>(to) % kLineBytes != 0) break;
      streamNarrowRows<kWords>(to, from, stride, ahead);
      from += kWidth;
      ahead += kRowsPerPass * kWidth;
    }
    ahead_ += (output - first) * kRowsPerPass * kWidth;
    return output - first;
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

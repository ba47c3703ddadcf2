// Sums each row as one tree of adjacent pairs, as the NPU does, so results agree bit for bit.

#include <array>
#include <cstring>

#include "base/backend_abi.h"
#include "base/half.h"
#include "kernels/mean/record.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/mean/cpu.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using mean::SourceType;
using Floats = hn::CappedTag<float, 16>;
using Words = hn::RebindToUnsigned<Floats>;
using Vector = hn::Vec<Floats>;

template <SourceType kType>
using Element = std::conditional_t<kType == SourceType::Float32, float, uint16_t>;

HWY_INLINE Vector floatsWithBits(uint32_t bits) {
  return hn::BitCast(Floats(), hn::Set(Words(), bits));
}

/// Highway's own conversion need not keep infinities on every instruction set.
template <SourceType kType>
HWY_INLINE Vector load(const Element<kType>* from) {
  const Floats d;
  if constexpr (kType == SourceType::Float32) {
    return hn::LoadU(d, from);
  } else {
    const auto bits = hn::PromoteTo(Words(), hn::LoadU(hn::Rebind<uint16_t, Floats>(), from));
    const Vector high = hn::BitCast(d, hn::ShiftLeft<16>(bits));
    if constexpr (kType == SourceType::BFloat16) return high;
    const Vector moved = hn::BitCast(d, hn::ShiftLeft<13>(hn::And(bits, hn::Set(Words(), 0x7fff))));
    const Vector scaled = hn::Mul(moved, hn::Set(d, 0x1p112F));
    const Vector special = hn::Or(scaled, floatsWithBits(0x7f800000));
    return hn::CopySignToAbs(hn::IfThenElse(hn::Lt(scaled, hn::Set(d, 0x1p16F)), scaled, special),
                             high);
  }
}

/// Adding a number whose last place is float16's, and taking it away, rounds to nearest even.
HWY_INLINE Vector roundToFloat16(Vector x) {
  const Floats d;
  const Vector magnitude = hn::Abs(x);
  const Vector power = hn::And(magnitude, floatsWithBits(0x7f800000));
  const Vector magic = hn::Mul(hn::Max(power, hn::Set(d, 0x1p-14F)), hn::Set(d, 0x1p13F));
  const Vector rounded = hn::Sub(hn::Add(magnitude, magic), magic);
  const auto overflows = hn::Ge(magnitude, hn::Set(d, 65520.0F));
  return hn::CopySignToAbs(hn::IfThenElse(overflows, floatsWithBits(0x7f800000), rounded), x);
}

template <bool kHalfSums>
class Tree {
 public:
  /// `spare` has room for half of `count`, and 1024 more.
  template <SourceType kType>
  static float sum(const Element<kType>* values, size_t count, float* spare) {
    count = shrink<kType>(values, count, spare);
    while (count > hn::Lanes(Floats())) count = shrink<SourceType::Float32>(spare, count, spare);
    // `shrink` has padded the last vector.
    Vector sums = hn::LoadU(Floats(), spare);
    for (; count > 1; count = (count + 1) / 2) sums = addPairs(sums, padding());
    return hn::GetLane(sums);
  }

 private:
  static constexpr size_t kFanIn = 8;

  /// Adding -0 changes nothing, not even a sign, so it lets an odd element move up.
  static HWY_INLINE Vector padding() { return hn::Set(Floats(), -0.0F); }

  static HWY_INLINE Vector addPairs(Vector first, Vector second) {
#if HWY_TARGET == HWY_SCALAR
    const Vector sums = hn::Add(first, second);
#else
    const Vector sums =
        hn::Add(hn::ConcatEven(Floats(), second, first), hn::ConcatOdd(Floats(), second, first));
#endif
    if constexpr (kHalfSums) return roundToFloat16(sums);
    return sums;
  }

  /// Each lane of the result sums `kVectors` adjacent values. `load(i)` gives vector `i`.
  template <size_t kVectors, typename Load>
  static HWY_INLINE Vector subtree(const Load& load, size_t first = 0) {
    if constexpr (kVectors == 1) {
      return load(first);
    } else {
      return addPairs(subtree<kVectors / 2>(load, first),
                      subtree<kVectors / 2>(load, first + kVectors / 2));
    }
  }

  /// Climbs three levels, and returns how many sums are left in `sums`, which may be `values`.
  template <SourceType kType>
  static HWY_INLINE size_t shrink(const Element<kType>* values, size_t count, float* sums) {
    const Floats d;
    const size_t lanes = hn::Lanes(d);
    size_t at = 0;
    const auto loadWhole = [&](size_t i) HWY_ATTR { return load<kType>(values + at + i * lanes); };
    for (; at + kFanIn * lanes <= count; at += kFanIn * lanes) {
      hn::StoreU(subtree<kFanIn>(loadWhole), d, sums + at / kFanIn);
    }
    if (at < count) {
      const size_t whole = (count - at) / lanes;
      const size_t rest = (count - at) % lanes;
      std::array<Element<kType>, 16> last{};
      std::memcpy(last.data(), values + count - rest, rest * sizeof(last[0]));
      const Vector partial =
          hn::IfThenElse(hn::FirstN(d, rest), load<kType>(last.data()), padding());
      const auto loadPadded = [&](size_t i) HWY_ATTR {
        return i < whole ? loadWhole(i) : i == whole ? partial : padding();
      };
      hn::StoreU(subtree<kFanIn>(loadPadded), d, sums + at / kFanIn);
    }
    return (count + kFanIn - 1) / kFanIn;
  }
};

template <SourceType kType, bool kHalfSums>
void meanOfRows(const TsBlock& block, const mean::Record& record) {
  const auto* input = static_cast<const Element<kType>*>(block.tensors[0]);
  auto* output = static_cast<Element<kType>*>(block.tensors[1]);
  auto* chunkSums = static_cast<float*>(block.scratch);
  float* spare = chunkSums + record.hostSumCount();
  const int64_t chunks = record.chunksPerRow();
  float scale = 1.0F / static_cast<float>(record.columns);
  if (kHalfSums) scale = float16ToFloat(floatToFloat16(scale));

  record.tiles.forEach(block.index, [&](int64_t firstRow, int64_t rows) HWY_ATTR {
    for (int64_t chunk = 0; chunk < chunks; ++chunk) {
      const int64_t column = chunk * record.colsPerTile;
      const int64_t width = std::min(record.colsPerTile, record.columns - column);
      for (int64_t row = 0; row < rows; ++row) {
        chunkSums[row * chunks + chunk] = Tree<kHalfSums>::template sum<kType>(
            input + (firstRow + row) * record.columns + column, width, spare);
      }
    }
    for (int64_t row = 0; row < rows; ++row) {
      const float* sums = chunkSums + row * chunks;
      const float sum =
          chunks == 1 ? *sums
                      : Tree<kHalfSums>::template sum<SourceType::Float32>(sums, chunks, spare);
      auto& result = output[firstRow + row];
      if constexpr (kType == SourceType::Float32) result = sum * scale;
      if constexpr (kType == SourceType::Float16) result = floatToFloat16(sum * scale);
      if constexpr (kType == SourceType::BFloat16) result = floatToBfloat16(sum * scale);
    }
  });
}

void runMean(const TsBlock* block) {
  const auto& record = *static_cast<const mean::Record*>(block->tiling);
  if (record.accumulateInFloat16 != 0) return meanOfRows<SourceType::Float16, true>(*block, record);
  switch (record.sourceType) {
    case SourceType::Float32: return meanOfRows<SourceType::Float32, false>(*block, record);
    case SourceType::Float16: return meanOfRows<SourceType::Float16, false>(*block, record);
    case SourceType::BFloat16: return meanOfRows<SourceType::BFloat16, false>(*block, record);
  }
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope {
HWY_EXPORT(runMean);
extern "C" TS_EXPORT void mean_block(const TsBlock* block) { HWY_DYNAMIC_DISPATCH(runMean)(block); }
}  // namespace tilescope
#endif

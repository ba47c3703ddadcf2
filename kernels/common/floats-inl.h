// Reading and writing the kernels' element types as vectors of floats, once per instruction set.

#if defined(TILESCOPE_FLOATS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCOPE_FLOATS_INL_H
#undef TILESCOPE_FLOATS_INL_H
#else
#define TILESCOPE_FLOATS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstring>

#include "base/half.h"
#include "kernels/common/records.h"

// Elsewhere Highway emulates float16, and need not keep infinities or round to nearest.
#undef TS_HAS_FLOAT16
#define TS_HAS_FLOAT16 (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2)

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr size_t kMostLanes = 16;
using Floats = hn::CappedTag<float, kMostLanes>;
using Words = hn::RebindToUnsigned<Floats>;
using Vector = hn::Vec<Floats>;

template <SourceType kType>
using Element = std::conditional_t<kType == kFloat32, float,
                                   std::conditional_t<kType == kInt8, int8_t, uint16_t>>;

HWY_INLINE int64_t lanes() { return static_cast<int64_t>(hn::Lanes(Floats())); }

HWY_INLINE Vector floatsWithBits(uint32_t bits) {
  return hn::BitCast(Floats(), hn::Set(Words(), bits));
}

template <SourceType kType>
HWY_INLINE Vector load(const Element<kType>* from) {
  const Floats d;
  if constexpr (kType == kFloat32) {
    return hn::LoadU(d, from);
  } else if constexpr (kType == kInt8) {
    const auto bytes = hn::LoadU(hn::Rebind<Element<kType>, Floats>(), from);
    return hn::ConvertTo(d, hn::PromoteTo(hn::RebindToSigned<Floats>(), bytes));
  } else if constexpr (kType == kFloat16 && TS_HAS_FLOAT16) {
    const auto bits = hn::LoadU(hn::Rebind<Element<kType>, Floats>(), from);
    return hn::PromoteTo(d, hn::BitCast(hn::Rebind<hwy::float16_t, Floats>(), bits));
  } else {
    const auto bits = hn::PromoteTo(Words(), hn::LoadU(hn::Rebind<uint16_t, Floats>(), from));
    const Vector high = hn::BitCast(d, hn::ShiftLeft<16>(bits));
    if constexpr (kType == kBFloat16) return high;
    const Vector moved = hn::BitCast(d, hn::ShiftLeft<13>(hn::And(bits, hn::Set(Words(), 0x7fff))));
    const Vector scaled = hn::Mul(moved, hn::Set(d, 0x1p112F));
    const Vector special = hn::Or(scaled, floatsWithBits(0x7f800000));
    return hn::CopySignToAbs(hn::IfThenElse(hn::Lt(scaled, hn::Set(d, 0x1p16F)), scaled, special),
                             high);
  }
}

/// A vector that may reach past `end`, where its lanes are zeros.
template <SourceType kType>
HWY_INLINE Vector loadBefore(const Element<kType>* from, const Element<kType>* end) {
  if (HWY_LIKELY(end - from >= lanes())) return load<kType>(from);
  std::array<Element<kType>, kMostLanes> last{};
  std::memcpy(last.data(), from, (end - from) * sizeof(*from));
  return load<kType>(last.data());
}

/// Adding a number whose last place is float16's, and taking it away, rounds to nearest even.
HWY_INLINE Vector roundToFloat16(Vector x) {
  const Floats d;
#if TS_HAS_FLOAT16
  return hn::PromoteTo(d, hn::DemoteTo(hn::Rebind<hwy::float16_t, Floats>(), x));
#else
  const Vector magnitude = hn::Abs(x);
  const Vector power = hn::And(magnitude, floatsWithBits(0x7f800000));
  const Vector magic = hn::Mul(hn::Max(power, hn::Set(d, 0x1p-14F)), hn::Set(d, 0x1p13F));
  const Vector rounded = hn::Sub(hn::Add(magnitude, magic), magic);
  const auto overflows = hn::Ge(magnitude, hn::Set(d, 65520.0F));
  return hn::CopySignToAbs(hn::IfThenElse(overflows, floatsWithBits(0x7f800000), rounded), x);
#endif
}

/// Writes `sums` times `scale`, rounded to the element type.
template <SourceType kType>
HWY_INLINE void storeScaled(const float* sums, int64_t count, float scale, Element<kType>* to) {
  const Floats d;
  int64_t at = 0;
  for (; at + lanes() <= count; at += lanes()) {
    const Vector means = hn::Mul(hn::LoadU(d, sums + at), hn::Set(d, scale));
    if constexpr (kType == kFloat32) {
      hn::StoreU(means, d, to + at);
    } else if constexpr (kType == kFloat16 && TS_HAS_FLOAT16) {
      const hn::Rebind<Element<kType>, Floats> halves;
      const auto rounded = hn::DemoteTo(hn::Rebind<hwy::float16_t, Floats>(), means);
      hn::StoreU(hn::BitCast(halves, rounded), halves, to + at);
    } else {
      break;
    }
  }
  for (; at < count; ++at) {
    if constexpr (kType == kFloat32) to[at] = sums[at] * scale;
    if constexpr (kType == kFloat16) to[at] = floatToFloat16(sums[at] * scale);
    if constexpr (kType == kBFloat16) to[at] = floatToBfloat16(sums[at] * scale);
  }
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

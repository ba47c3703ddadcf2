#include <algorithm>
#include <cmath>

#include "ascend_emu/calls/calls.h"
#include "ascend_emu/repeats.h"
#include "base/text.h"

namespace tilescope::emu {
namespace {

/// In the order of AscendC::RoundMode.
enum Rounding : uint8_t { kNone, kRint, kFloor, kCeil, kRound, kTrunc, kOdd };
constexpr std::array kRoundingNames = {"CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                       "CAST_ROUND", "CAST_TRUNC", "CAST_ODD"};

// A bit for each mode.
constexpr int kExactly = 1 << kNone;
constexpr int kFiveWays = 1 << kRint | 1 << kFloor | 1 << kCeil | 1 << kRound | 1 << kTrunc;
constexpr int kAnyWay = kExactly | kFiveWays | 1 << kOdd;

struct Conversion {
  TypeSet from, to;
  int modes;
};

/// All that a 910B has.
constexpr std::array<Conversion, 13> kConversions = {{
    {{Type::Float}, {Type::Half}, kAnyWay},
    {{Type::Float}, {Type::BFloat, Type::Int16, Type::Int32, Type::Int64, Type::Float}, kFiveWays},
    {{Type::Half, Type::BFloat, Type::Int16}, {Type::Float}, kExactly},
    {{Type::Half}, {Type::Int16, Type::Int32}, kFiveWays},
    {{Type::Half}, {Type::Int8, Type::UInt8, Type::Int4}, kFiveWays | kExactly},
    {{Type::BFloat}, {Type::Int32}, kFiveWays},
    {{Type::Int8, Type::UInt8, Type::Int4}, {Type::Half}, kExactly},
    {{Type::Int16}, {Type::Half}, kFiveWays | kExactly},
    {{Type::Int32}, {Type::Float}, kFiveWays | kExactly},
    {{Type::Int32}, {Type::Int16, Type::Int64}, kExactly},
    {{Type::Int32}, {Type::Half}, kAnyWay},
    {{Type::Int64}, {Type::Float}, kFiveWays},
    {{Type::Int64}, {Type::Int32}, kExactly},
}};

Rounding checkedRounding(Element from, Element to, int64_t mode, Where where) {
  const auto* found = std::ranges::find_if(kConversions, [&](const Conversion& each) {
    return each.from.has(from.type) && each.to.has(to.type);
  });
  if (found == kConversions.end()) {
    throw Finding{Finding::Kind::UnsupportedType,
                  where,
                  {"a chip has no Cast from {} to {}, and writes nothing; go through half or float",
                   nameOf(from), nameOf(to)}};
  }
  if (mode <= kOdd && (found->modes >> mode & 1) != 0) return static_cast<Rounding>(mode);
  std::vector<std::string> legal;
  for (int each = kNone; each <= kOdd; ++each) {
    if ((found->modes >> each & 1) != 0) legal.emplace_back(kRoundingNames[each]);
  }
  throw Finding{Finding::Kind::BadArgument,
                where,
                {"with this mode, a Cast from {} to {} writes nothing; it takes {}", nameOf(from),
                 nameOf(to), join(legal, ", ")}};
}

template <typename Real>
Real toWhole(Real value, Rounding mode) {
  switch (mode) {
    case kFloor: return std::floor(value);
    case kCeil: return std::ceil(value);
    case kRound: return std::round(value);
    case kTrunc: return std::trunc(value);
    case kOdd: {
      const Real cut = std::trunc(value);
      return cut == value || std::fmod(cut, 2) != 0 ? cut : cut + (value > 0 ? 1 : -1);
    }
    default: return std::rint(value);
  }
}

/// A long double holds every int64_t.
double toFloat(long double value, Element element, Rounding mode) {
  if (value == 0 || !std::isfinite(value)) return static_cast<double>(value);
  const int fractionBits = element.type == Type::Float ? 23 : element.type == Type::Half ? 10 : 7;
  const int highest = element.type == Type::Half ? 15 : 127;
  const int unit = std::max(std::ilogb(value), 1 - highest) - fractionBits;
  const auto result =
      static_cast<double>(std::ldexp(toWhole(std::ldexp(value, -unit), mode), unit));
  const double largest = std::ldexp(2 - std::ldexp(1.0, -fractionBits), highest);
  const bool mayGrow = mode != kTrunc && mode != kOdd && mode != (value > 0 ? kFloor : kCeil);
  return mayGrow ? result : std::clamp(result, -largest, largest);
}

uint64_t saturate(long double value, Element element) {
  const int digits = element.bits - (isSigned(element.type) ? 1 : 0);
  const auto most = static_cast<int64_t>((uint64_t{1} << digits) - 1);
  const int64_t least = isSigned(element.type) ? -most - 1 : 0;
  return std::isnan(value) ? 0 : static_cast<int64_t>(std::clamp<long double>(value, least, most));
}

uint64_t convert(uint64_t bits, Element from, Element to, Rounding mode) {
  if (from.type == Type::Int64) {
    const auto value = static_cast<long double>(wholeOf(bits, from));
    return isReal(to.type) ? bitsOf(toFloat(value, to, mode), to) : saturate(value, to);
  }
  const double value = realOf(bits, from);
  if (!isReal(to.type)) return saturate(toWhole(value, mode), to);
  if (from.type == to.type) return bitsOf(toWhole(value, mode), to);
  return bitsOf(mode <= kRint ? value : toFloat(value, to, mode), to);
}

}  // namespace

void castLanes(Call& call) {
  const Operand& to = call.operands[0];
  const Operand& from = call.operands[1];
  const Rounding mode = checkedRounding(from.element, to.element, call.whole(0), call.where);
  const Number scale = call.core.registers.dequantScale;
  const bool isScaled = from.element.type == Type::Int32 && to.element.type == Type::Half;
  if (isScaled && scale.element.type == Type::Other)
    call.refuse("a Cast from int32_t to half multiplies by a scale; call SetDeqScale first");
  if (call.lanes.form == Lanes::Form::Count && call.lanes.low % 2 != 0 &&
      std::min(to.element.bits, from.element.bits) == 4)
    call.refuse({"a Cast of int4b_t takes an even count, not {}", call.lanes.low});

  const Repeats repeats(call, std::min(lanesOf(to.element), lanesOf(from.element)));
  if (repeats.count() > 0) call.checkOperandsAligned();
  LaneWords words{};
  for (int64_t repeat = 0; repeat < repeats.count(); ++repeat) {
    repeats.read(from, repeat, words);
    for (uint64_t& word : std::span(words).first(endOf(repeats.maskOf(repeat)))) {
      word = isScaled ? bitsOf(realOf(word, from.element) * realOf(scale.bits, scale.element),
                               to.element)
                      : convert(word, from.element, to.element, mode);
    }
    repeats.write(to, repeat, words);
  }
}

uint64_t castScalar(Number value, Element target, int roundMode, Where where) {
  return convert(value.bits, value.element, target,
                 checkedRounding(value.element, target, roundMode, where));
}

}  // namespace tilescope::emu

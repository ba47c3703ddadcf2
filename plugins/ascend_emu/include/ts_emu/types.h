// The element types, and how the emulator is told of them.
#pragma once

#include <type_traits>

#include "ts_emu/language.h"

namespace ts_emu {

/// A 16-bit float that needs no running core, so that it can be a constant.
template <int kFractionBits>
struct NarrowFloat {
  uint16_t bits;

  NarrowFloat() = default;
  template <typename T, typename = std::enable_if_t<std::is_convertible_v<T, float>>>
  constexpr NarrowFloat(T value) : bits(narrow(static_cast<float>(value))) {}

  constexpr operator float() const {
    const int exponent = (bits & kInfinity) >> kFractionBits;
    const int fraction = bits & ((1 << kFractionBits) - 1);
    double size = fraction * twoTo(1 - kBias - kFractionBits);
    if (exponent != 0) size = (size + twoTo(1 - kBias)) * twoTo(exponent - 1);
    if ((bits & kInfinity) == kInfinity) size = fraction == 0 ? __builtin_inf() : __builtin_nan("");
    return static_cast<float>((bits & kSign) != 0 ? -size : size);
  }

  constexpr NarrowFloat& operator+=(float other) { return *this = *this + other; }
  constexpr NarrowFloat& operator-=(float other) { return *this = *this - other; }
  constexpr NarrowFloat& operator*=(float other) { return *this = *this * other; }
  constexpr NarrowFloat& operator/=(float other) { return *this = *this / other; }

 private:
  static constexpr int kSign = 0x8000;
  static constexpr int kInfinity = 0x7fff >> kFractionBits << kFractionBits;
  static constexpr int kBias = (1 << (14 - kFractionBits)) - 1;

  static constexpr double twoTo(int power) {
    return __builtin_bit_cast(double, static_cast<uint64_t>(1023 + power) << 52);
  }

  /// To nearest, ties to even.
  static constexpr uint16_t narrow(float value) {
    const auto wide = __builtin_bit_cast(uint32_t, value);
    const int sign = static_cast<int>(wide >> 16) & kSign;
    if (__builtin_isnan(value)) return sign | kInfinity | 1 << (kFractionBits - 1);
    int exponent = static_cast<int>(wide >> 23 & 0xff) - 127;
    if (exponent > kBias) return sign | kInfinity;
    if (exponent < 1 - kBias) exponent = 1 - kBias;
    const double units = (value < 0 ? -value : value) * twoTo(kFractionBits - exponent);
    int whole = static_cast<int>(units);
    if (units - whole > 0.5 || (units - whole == 0.5 && whole % 2 != 0)) ++whole;
    // A fraction that rounds up to the next power of two carries into the exponent, as it should.
    return sign | (((exponent + kBias - 1) << kFractionBits) + whole);
  }
};

}  // namespace ts_emu

// Only a built-in type takes part in every expression that a chip's compiler accepts.
#if defined(__aarch64__)
using half = __fp16;
#elif defined(__FLT16_MAX__)
using half = _Float16;
#else
using half = ts_emu::NarrowFloat<10>;
#endif
using float16_t = half;
using bfloat16_t = ts_emu::NarrowFloat<7>;
using float32_t = float;
#define __bf16 bfloat16_t

/// A tensor of it packs two to a byte, the low nibble first.
struct int4b_t {
  int8_t storage;

  int4b_t() = default;
  constexpr int4b_t(int value) : storage(static_cast<int8_t>(((value & 15) ^ 8) - 8)) {}
  constexpr operator int() const { return storage; }
};

namespace AscendC {
using ::int4b_t;
}

namespace ts_emu {

template <typename T>
constexpr Type typeOf() {
  constexpr int kLog2Bytes = sizeof(T) == 1 ? 0 : sizeof(T) == 2 ? 1 : sizeof(T) == 4 ? 2 : 3;
  if (std::is_same_v<T, half>) return Type::Half;
  if (std::is_same_v<T, bfloat16_t>) return Type::BFloat;
  if (std::is_same_v<T, float>) return Type::Float;
  if (std::is_same_v<T, double>) return Type::Double;
  if (std::is_same_v<T, int4b_t>) return Type::Int4;
  if (std::is_same_v<T, bool>) return Type::Bool;
  if (std::is_pointer_v<T>) return Type::Pointer;
  if (!std::is_integral_v<T> && !std::is_enum_v<T>) return Type::Other;
  return static_cast<Type>(static_cast<int>(std::is_signed_v<T> ? Type::Int8 : Type::UInt8) +
                           kLog2Bytes);
}

template <typename T>
constexpr Element kElement = {typeOf<std::remove_cv_t<T>>(),
                              std::is_same_v<T, int4b_t> ? 4 : static_cast<int32_t>(8 * sizeof(T))};

template <typename T>
Number number(T value) {
  Number result{0, kElement<T>};
  __builtin_memcpy(&result.bits, &value, sizeof(T) < 8 ? sizeof(T) : 8);
  return result;
}

inline Number whole(int64_t value) { return {static_cast<uint64_t>(value), kElement<int64_t>}; }

template <typename T>
struct ScalarOf {
  using Type = T;
};

#if __GNUC__ >= 13 && !defined(__aarch64__)
/// From GCC 13 on, a wider float no longer becomes a half in a call of an overloaded function.
struct HalfScalar {
  half value;

  template <typename T, typename = std::enable_if_t<std::is_convertible_v<T, double>>>
  constexpr HalfScalar(T given) : value(static_cast<half>(static_cast<double>(given))) {}

  constexpr operator half() const { return value; }
};

template <>
struct ScalarOf<half> {
  using Type = HalfScalar;
};

inline Number number(HalfScalar scalar) { return number(scalar.value); }
#endif

/// A scalar beside tensors of T. The tensors decide T, and the scalar is converted.
template <typename T>
using Scalar = typename ScalarOf<T>::Type;

inline int64_t execute(Op op, std::initializer_list<Operand> operands, const Lanes& lanes,
                       std::initializer_list<Number> numbers, Where where) {
  return core->execute(op, operands.begin(), static_cast<int>(operands.size()), lanes, numbers,
                       where);
}

/// For a call with no lanes, whose numbers are all integers.
template <typename... Wholes>
void executeWith(Op op, std::initializer_list<Operand> operands, Where where, Wholes... numbers) {
  execute(op, operands, {}, {whole(static_cast<int64_t>(numbers))...}, where);
}

}  // namespace ts_emu

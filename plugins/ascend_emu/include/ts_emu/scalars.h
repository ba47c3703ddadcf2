// Arithmetic on the scalar unit, and type traits.
#pragma once

#include <tuple>

#include "ts_emu/types.h"

namespace ts_emu {

template <typename A, typename B>
constexpr auto lesserOf(A a, B b) {
  using Both = decltype(a + b);
  return static_cast<Both>(b) < static_cast<Both>(a) ? static_cast<Both>(b) : static_cast<Both>(a);
}

template <typename A, typename B>
constexpr auto greaterOf(A a, B b) {
  using Both = decltype(a + b);
  return static_cast<Both>(a) < static_cast<Both>(b) ? static_cast<Both>(b) : static_cast<Both>(a);
}

template <typename T>
constexpr T magnitudeOf(T value) {
  return value < 0 ? static_cast<T>(-value) : value;
}

template <typename T>
T rootOf(T value) {
  return static_cast<T>(__builtin_sqrt(static_cast<double>(value)));
}

}  // namespace ts_emu

// These take packs, so that a kernel's own template of the same name is the better match.
template <typename... Two>
constexpr auto min(Two... values) -> decltype(ts_emu::lesserOf(values...)) {
  return ts_emu::lesserOf(values...);
}
template <typename... Two>
constexpr auto max(Two... values) -> decltype(ts_emu::greaterOf(values...)) {
  return ts_emu::greaterOf(values...);
}
template <typename... One>
constexpr auto abs(One... value) -> decltype(ts_emu::magnitudeOf(value...)) {
  return ts_emu::magnitudeOf(value...);
}
template <typename... One>
auto sqrt(One... value) -> decltype(ts_emu::rootOf(value...)) {
  return ts_emu::rootOf(value...);
}

namespace AscendC {

enum class RoundMode : uint8_t {
  CAST_NONE,
  CAST_RINT,
  CAST_FLOOR,
  CAST_CEIL,
  CAST_ROUND,
  CAST_TRUNC,
  CAST_ODD
};

constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return (a + b - 1) / b; }
constexpr uint32_t ConstCeil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return DivCeil(a, b) * b; }
constexpr int32_t CeilDivision(int32_t a, int32_t b) { return b == 0 ? 0 : (a + b - 1) / b; }

template <typename T>
constexpr float ToFloat(const T& value) {
  return value;
}
constexpr bfloat16_t ToBfloat16(float value) { return value; }
constexpr float Cast(bfloat16_t value) { return value; }
constexpr bfloat16_t Cast(float value) { return value; }

template <typename From, typename To, RoundMode kMode>
To ScalarCast(From value, TS_HERE) {
  const int64_t bits = ts_emu::core->convert(ts_emu::number(value), ts_emu::kElement<To>,
                                             static_cast<int>(kMode), where);
  To result;
  __builtin_memcpy(&result, &bits, sizeof result);
  return result;
}
template <typename From, typename To, RoundMode kMode>
To Cast(From value, TS_HERE) {
  return ScalarCast<From, To, kMode>(value, where);
}

inline int64_t ScalarCountLeadingZero(uint64_t bits) {
  return bits == 0 ? 64 : __builtin_clzll(bits);
}
/// -1 if there is none.
template <int kBit>
int64_t ScalarGetSFFValue(uint64_t bits) {
  return __builtin_ffsll(static_cast<int64_t>(kBit != 0 ? bits : ~bits)) - 1;
}
template <int kBit>
int64_t ScalarGetCountOfValue(uint64_t bits) {
  return __builtin_popcountll(kBit != 0 ? bits : ~bits);
}

template <typename A, typename B>
struct IsSameType : std::is_same<A, B> {};
template <bool kCondition, typename A, typename B>
struct Conditional : std::conditional<kCondition, A, B> {};

namespace Std {

using ::abs, ::max, ::min, ::sqrt;
using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_lvalue_reference,
    std::add_lvalue_reference_t, std::add_pointer, std::add_pointer_t, std::add_rvalue_reference,
    std::add_rvalue_reference_t, std::add_volatile, std::add_volatile_t, std::bool_constant,
    std::conditional, std::conditional_t, std::decay, std::decay_t, std::declval, std::enable_if,
    std::enable_if_t, std::false_type, std::forward, std::forward_as_tuple, std::get,
    std::index_sequence, std::integer_sequence, std::integral_constant, std::is_array,
    std::is_array_v, std::is_base_of, std::is_base_of_v, std::is_class, std::is_class_v,
    std::is_const, std::is_const_v, std::is_convertible, std::is_convertible_v, std::is_function,
    std::is_function_v, std::is_integral, std::is_integral_v, std::is_pointer, std::is_pointer_v,
    std::is_reference, std::is_reference_v, std::is_same, std::is_same_v, std::is_void,
    std::is_void_v, std::make_index_sequence, std::make_tuple, std::move, std::remove_const,
    std::remove_const_t, std::remove_cv, std::remove_cv_t, std::remove_pointer,
    std::remove_pointer_t, std::remove_reference, std::remove_reference_t, std::remove_volatile,
    std::remove_volatile_t, std::tie, std::true_type, std::tuple, std::tuple_element,
    std::tuple_size, std::tuple_size_v;

template <typename T>
constexpr bool is_floating_point_v = ts_emu::kElement<T>.type <= ts_emu::Type::Double;
template <typename T>
struct is_floating_point : bool_constant<is_floating_point_v<T>> {};

}  // namespace Std
}  // namespace AscendC

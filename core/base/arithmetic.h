#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace tilescope {

/// Rounds towards minus infinity.
constexpr int64_t floorDiv(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

/// For `a` ≥ 0 and `b` > 0; never overflows.
constexpr int64_t ceilDiv(int64_t a, int64_t b) { return a / b + (a % b != 0 ? 1 : 0); }

constexpr int64_t alignUp(int64_t a, int64_t b) { return ceilDiv(a, b) * b; }

inline std::optional<int64_t> checkedAdd(int64_t a, int64_t b) {
  int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) return std::nullopt;
  return sum;
}

inline std::optional<int64_t> checkedMul(int64_t a, int64_t b) {
  int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return std::nullopt;
  return product;
}

inline std::optional<int64_t> checkedProduct(std::span<const int64_t> factors) {
  std::optional<int64_t> product = 1;
  for (const int64_t factor : factors) {
    if (factor == 0) return 0;
    if (product) product = checkedMul(*product, factor);
  }
  return product;
}

/// For sizes that are only compared or shown, where the largest value stands for "too large".
inline int64_t saturatingAdd(int64_t a, int64_t b) {
  return checkedAdd(a, b).value_or(a < 0 ? INT64_MIN : INT64_MAX);
}

inline int64_t saturatingMul(int64_t a, int64_t b) {
  return checkedMul(a, b).value_or((a < 0) != (b < 0) ? INT64_MIN : INT64_MAX);
}

inline int64_t saturatingProduct(std::span<const int64_t> factors) {
  return checkedProduct(factors).value_or(INT64_MAX);
}

/// The largest number from 1 to `limit` for which `holds`, or 0. It must hold for all smaller ones.
template <typename Predicate>
int64_t largestThat(int64_t limit, const Predicate& holds) {
  int64_t largest = 0;
  while (largest < limit) {
    const int64_t middle = largest + (limit - largest + 1) / 2;
    if (holds(middle)) {
      largest = middle;
    } else {
      limit = middle - 1;
    }
  }
  return largest;
}

}  // namespace tilescope

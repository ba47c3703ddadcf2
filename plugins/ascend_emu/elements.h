#pragma once

// The values of elements, which the emulator moves about as their bits.

#include <bit>
#include <cstring>

#include "ascend_emu/finding.h"
#include "base/half.h"

namespace tilescope::emu {

class TypeSet {
 public:
  constexpr TypeSet(std::initializer_list<Type> types) {
    for (const Type type : types) bits_ |= 1U << static_cast<int>(type);
  }
  constexpr bool has(Type type) const { return (bits_ >> static_cast<int>(type) & 1) != 0; }
  constexpr TypeSet operator|(TypeSet other) const {
    other.bits_ |= bits_;
    return other;
  }

 private:
  uint32_t bits_ = 0;
};

Message nameOf(Element element);
/// Throws unless the element is of one of `types`.
void requireType(const char* call, Element element, TypeSet types, Where where);

inline bool isReal(Type type) { return type <= Type::Double; }
inline bool isSigned(Type type) { return type <= Type::Int64; }
inline int64_t bytesOf(Element element, int64_t count = 1) {
  return (count * element.bits + 7) / 8;
}

inline int64_t wholeOf(uint64_t bits, Element element) {
  const int unused = 64 - element.bits;
  return isSigned(element.type) ? static_cast<int64_t>(bits << unused) >> unused
                                : static_cast<int64_t>(bits << unused >> unused);
}

inline double realOf(uint64_t bits, Element element) {
  switch (element.type) {
    case Type::Float: return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case Type::Half: return float16ToFloat(bits);
    case Type::BFloat: return bfloat16ToFloat(bits);
    case Type::Double: return std::bit_cast<double>(bits);
    default: return static_cast<double>(wholeOf(bits, element));
  }
}

/// A float is rounded to nearest, ties to even. An integer is cut, and wraps.
inline uint64_t bitsOf(double value, Element element) {
  switch (element.type) {
    case Type::Float: return std::bit_cast<uint32_t>(static_cast<float>(value));
    case Type::Half: return floatToFloat16(static_cast<float>(value));
    case Type::BFloat: return floatToBfloat16(static_cast<float>(value));
    case Type::Double: return std::bit_cast<uint64_t>(value);
    default: return value > -0x1p63 && value < 0x1p63 ? static_cast<int64_t>(value) : 0;
  }
}

inline double rounded(double value, Element element) {
  return realOf(bitsOf(value, element), element);
}

/// Moves `count` elements, from element `first` of `bytes` on, to or from one word each.
void loadElements(const std::byte* bytes, Element element, int64_t first, int64_t count,
                  uint64_t* words);
void storeElements(std::byte* bytes, Element element, int64_t first, int64_t count,
                   const uint64_t* words);

inline uint64_t loadElement(const std::byte* bytes, Element element, int64_t index = 0) {
  uint64_t word = 0;
  loadElements(bytes, element, index, 1, &word);
  return word;
}
inline void storeElement(std::byte* bytes, Element element, int64_t index, uint64_t word) {
  storeElements(bytes, element, index, 1, &word);
}

/// Fills `size` bytes with copies of an element of whole bytes.
void fillElements(std::byte* bytes, int64_t size, Element element, uint64_t word);

}  // namespace tilescope::emu

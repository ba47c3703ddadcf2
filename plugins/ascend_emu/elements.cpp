#include "ascend_emu/elements.h"

#include <array>

namespace tilescope::emu {
namespace {

constexpr std::array kTypeNames = {"half",     "bfloat16_t", "float",    "double",  "int4b_t",
                                   "int8_t",   "int16_t",    "int32_t",  "int64_t", "uint8_t",
                                   "uint16_t", "uint32_t",   "uint64_t", "bool"};

/// Calls `use` with an unsigned integer of the element's width.
template <typename Use>
void withWidth(Element element, const Use& use) {
  switch (element.bits) {
    case 8: return use(uint8_t{});
    case 16: return use(uint16_t{});
    case 32: return use(uint32_t{});
    default: return use(uint64_t{});
  }
}

}  // namespace

Message nameOf(Element element) {
  if (element.type >= Type::Pointer) return {"a type of {} B", bytesOf(element)};
  return Message::verbatim(kTypeNames[static_cast<size_t>(element.type)]);
}

void requireType(const char* call, Element element, TypeSet types, Where where) {
  if (types.has(element.type)) return;
  std::string taken;
  for (size_t type = 0; type < kTypeNames.size(); ++type) {
    if (types.has(static_cast<Type>(type)))
      taken += (taken.empty() ? "" : ", ") + std::string(kTypeNames[type]);
  }
  throw Finding{Finding::Kind::UnsupportedType,
                where,
                {"{} does not take {}; it takes {}", call, nameOf(element), taken}};
}

void loadElements(const std::byte* bytes, Element element, int64_t first, int64_t count,
                  uint64_t* words) {
  if (element.bits == 4) {
    for (int64_t i = first; i < first + count; ++i)
      *words++ = static_cast<uint64_t>(bytes[i / 2]) >> (i % 2 * 4) & 15;
    return;
  }
  withWidth(element, [&]<typename Word>(Word word) {
    for (int64_t i = 0; i < count; ++i) {
      std::memcpy(&word, bytes + (first + i) * sizeof word, sizeof word);
      words[i] = word;
    }
  });
}

void storeElements(std::byte* bytes, Element element, int64_t first, int64_t count,
                   const uint64_t* words) {
  if (element.bits == 4) {
    for (int64_t i = first; i < first + count; ++i) {
      const int shift = i % 2 == 0 ? 0 : 4;
      bytes[i / 2] = (bytes[i / 2] & std::byte{0xf0} >> shift) |
                     static_cast<std::byte>((*words++ & 15) << shift);
    }
    return;
  }
  withWidth(element, [&]<typename Word>(Word word) {
    for (int64_t i = 0; i < count; ++i) {
      word = static_cast<Word>(words[i]);
      std::memcpy(bytes + (first + i) * sizeof word, &word, sizeof word);
    }
  });
}

void fillElements(std::byte* bytes, int64_t size, Element element, uint64_t word) {
  const int64_t width = std::min<int64_t>(bytesOf(element), sizeof word);
  for (int64_t i = 0; i < size; ++i) bytes[i] = static_cast<std::byte>(word >> (i % width * 8));
}

}  // namespace tilescope::emu

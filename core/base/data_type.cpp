#include "base/data_type.h"

#include <array>

#include "base/text.h"

namespace tilescope {
namespace {

using enum DataType;

struct TypeFacts {
  std::string_view name;
  int64_t bits;
};

// In the order of the enumeration.
constexpr auto kTypes = std::to_array<TypeFacts>({
    {"undefined", 0},  {"bool", 8},         {"int8", 8},     {"uint8", 8},    {"int16", 16},
    {"uint16", 16},    {"int32", 32},       {"uint32", 32},  {"int64", 64},   {"uint64", 64},
    {"float16", 16},   {"bfloat16", 16},    {"float32", 32}, {"float64", 64}, {"complex32", 32},
    {"complex64", 64}, {"complex128", 128}, {"string", 0},   {"float8", 8},   {"float6", 6},
    {"float4", 4},     {"int4", 4},         {"uint4", 4},    {"int2", 2},     {"uint2", 2},
    {"uint1", 1},      {"qint8", 8},        {"qint16", 16},  {"qint32", 32},  {"quint8", 8},
    {"quint16", 16},   {"resource", 64},    {"variant", 64},
});
static_assert(kTypes.size() == static_cast<size_t>(Variant) + 1);

constexpr auto kAliases = std::to_array<std::pair<std::string_view, DataType>>({
    {"float", Float32},
    {"fp32", Float32},
    {"half", Float16},
    {"fp16", Float16},
    {"bf16", BFloat16},
    {"double", Float64},
});

constexpr std::array kOnnxTypes = {
    Undefined, Float32, UInt8,   Int8,   UInt16, Int16,     Int32,      Int64,    String,
    Bool,      Float16, Float64, UInt32, UInt64, Complex64, Complex128, BFloat16, Float8,
    Float8,    Float8,  Float8,  UInt4,  Int4,   Float4,    Float8,     UInt2,    Int2};

}  // namespace

std::string_view nameOf(DataType type) { return kTypes[static_cast<size_t>(type)].name; }

std::optional<DataType> parseDataType(std::string_view name) {
  const std::string lower = lowerCase(trim(name));
  for (size_t i = 0; i < kTypes.size(); ++i) {
    if (kTypes[i].name == lower) return static_cast<DataType>(i);
  }
  for (const auto& [alias, type] : kAliases) {
    if (alias == lower) return type;
  }
  return std::nullopt;
}

int64_t bitsOf(DataType type) { return kTypes[static_cast<size_t>(type)].bits; }

int64_t bytesOf(DataType type) { return bitsOf(type) % 8 == 0 ? bitsOf(type) / 8 : 0; }

bool isInteger(DataType type) { return type >= Int8 && type <= UInt64; }

bool isFloating(DataType type) { return type >= Float16 && type <= Float64; }

DataType onnxDataType(int64_t number) {
  return number >= 0 && number < std::ssize(kOnnxTypes) ? kOnnxTypes[number] : Undefined;
}

}  // namespace tilescope

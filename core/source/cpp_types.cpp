#include "source/cpp_types.h"

#include <algorithm>
#include <array>

namespace tilescope {
namespace {

struct Spelling {
  DataType type;
  std::string_view cpp, ge;
};

/// The usual spelling of each type comes first.
constexpr std::array<Spelling, 27> kSpellings = {{{DataType::Float32, "float", "DT_FLOAT"},
                                                  {DataType::Float16, "half", "DT_FLOAT16"},
                                                  {DataType::BFloat16, "bfloat16_t", "DT_BF16"},
                                                  {DataType::Float64, "double", "DT_DOUBLE"},
                                                  {DataType::Bool, "bool", "DT_BOOL"},
                                                  {DataType::Int4, "int4b_t", "DT_INT4"},
                                                  {DataType::Int8, "int8_t", "DT_INT8"},
                                                  {DataType::Int16, "int16_t", "DT_INT16"},
                                                  {DataType::Int32, "int32_t", "DT_INT32"},
                                                  {DataType::Int64, "int64_t", "DT_INT64"},
                                                  {DataType::UInt8, "uint8_t", "DT_UINT8"},
                                                  {DataType::UInt16, "uint16_t", "DT_UINT16"},
                                                  {DataType::UInt32, "uint32_t", "DT_UINT32"},
                                                  {DataType::UInt64, "uint64_t", "DT_UINT64"},
                                                  {DataType::Float32, "float32_t"},
                                                  {DataType::Float16, "float16_t"},
                                                  {DataType::Int8, "char"},
                                                  {DataType::Int16, "short"},
                                                  {DataType::Int32, "int"},
                                                  {DataType::Int64, "long"},
                                                  {DataType::Int64, "long long"},
                                                  {DataType::UInt8, "unsigned char"},
                                                  {DataType::UInt32, "unsigned"},
                                                  {DataType::UInt32, "unsigned int"},
                                                  {DataType::UInt64, "unsigned long"},
                                                  {DataType::UInt64, "unsigned long long"},
                                                  {DataType::UInt64, "size_t"}}};

Spelling spellingOf(DataType type) {
  const auto* found = std::ranges::find(kSpellings, type, &Spelling::type);
  return found != kSpellings.end() ? *found : Spelling{type};
}

}  // namespace

std::string_view cppNameOf(DataType type) { return spellingOf(type).cpp; }
std::string_view geNameOf(DataType type) { return spellingOf(type).ge; }

std::optional<DataType> parseCppType(std::string_view name) {
  const auto* found = std::ranges::find_if(
      kSpellings, [&](const Spelling& each) { return each.cpp == name || each.ge == name; });
  return found != kSpellings.end() && !name.empty() ? std::optional(found->type) : std::nullopt;
}

}  // namespace tilescope

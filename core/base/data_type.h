#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tilescope {

enum class DataType : uint8_t {
  Undefined,
  Bool,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float16,
  BFloat16,
  Float32,
  Float64,
  Complex32,
  Complex64,
  Complex128,
  String,
  Float8,
  Float6,
  Float4,
  Int4,
  UInt4,
  Int2,
  UInt2,
  UInt1,
  QInt8,
  QInt16,
  QInt32,
  QUInt8,
  QUInt16,
  Resource,
  Variant,
};

std::string_view nameOf(DataType type);

/// Any letter case; also `float`, `half`, `double`, `fp16`, `fp32` and `bf16`.
std::optional<DataType> parseDataType(std::string_view name);

/// 0 for a type without a fixed size.
int64_t bitsOf(DataType type);

/// 0 unless an element is a whole number of bytes.
int64_t bytesOf(DataType type);

bool isInteger(DataType type);
bool isFloating(DataType type);

/// The type that ONNX numbers so, in tensors and in attributes such as Cast's `to`.
DataType onnxDataType(int64_t number);

}  // namespace tilescope

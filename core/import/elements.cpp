#include "import/elements.h"

#include <cstring>

#include "base/arithmetic.h"
#include "base/half.h"

namespace tilescope {
namespace {

template <typename Stored, typename Kept, typename Convert = std::identity>
std::vector<Kept> decode(std::string_view bytes, Convert convert = {}) {
  std::vector<Kept> elements(bytes.size() / sizeof(Stored));
  for (size_t i = 0; i < elements.size(); ++i) {
    Stored value;
    std::memcpy(&value, bytes.data() + i * sizeof value, sizeof value);
    elements[i] = static_cast<Kept>(convert(value));  // NOLINT(bugprone-signed-char-misuse)
  }
  return elements;
}

}  // namespace

std::optional<size_t> keptElementCount(const Constant& constant) {
  const bool isExact = isInteger(constant.type) || constant.type == DataType::Bool;
  if (!isExact && !isFloating(constant.type)) return std::nullopt;
  const int64_t count = saturatingProduct(constant.shape);
  if (count < 0 || count > (isExact ? Constant::kMaxIntegers : Constant::kMaxReals)) {
    return std::nullopt;
  }
  return count;
}

void decodeElements(std::string_view bytes, Constant& constant) {
  const auto count = keptElementCount(constant);
  if (!count || bytes.size() != *count * bytesOf(constant.type)) return;
  auto& elements = constant.elements;
  switch (constant.type) {
    case DataType::Int8: elements = decode<int8_t, int64_t>(bytes); break;
    case DataType::Bool:
    case DataType::UInt8: elements = decode<uint8_t, int64_t>(bytes); break;
    case DataType::Int16: elements = decode<int16_t, int64_t>(bytes); break;
    case DataType::UInt16: elements = decode<uint16_t, int64_t>(bytes); break;
    case DataType::Int32: elements = decode<int32_t, int64_t>(bytes); break;
    case DataType::UInt32: elements = decode<uint32_t, int64_t>(bytes); break;
    case DataType::Float16: elements = decode<uint16_t, double>(bytes, float16ToFloat); break;
    case DataType::BFloat16: elements = decode<uint16_t, double>(bytes, bfloat16ToFloat); break;
    case DataType::Float32: elements = decode<float, double>(bytes); break;
    case DataType::Float64: elements = decode<double, double>(bytes); break;
    default: elements = decode<int64_t, int64_t>(bytes); break;
  }
}

}  // namespace tilescope

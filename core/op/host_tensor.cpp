#include "op/host_tensor.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/half.h"

namespace tilescope {
namespace {

/// Calls `use` with a value of the C++ type, if there is one.
template <typename Use>
bool withNativeType(DataType type, const Use& use) {
  switch (type) {
    case DataType::Bool:
    case DataType::UInt8: return use(uint8_t{});
    case DataType::Int8: return use(int8_t{});
    case DataType::Int16: return use(int16_t{});
    case DataType::UInt16: return use(uint16_t{});
    case DataType::Int32: return use(int32_t{});
    case DataType::UInt32: return use(uint32_t{});
    case DataType::Int64: return use(int64_t{});
    case DataType::UInt64: return use(uint64_t{});
    case DataType::Float32: return use(float{});
    case DataType::Float64: return use(double{});
    default: return false;
  }
}

template <typename T>
T narrowed(double value) {
  if constexpr (std::is_integral_v<T>) {
    const double end = std::ldexp(1, std::numeric_limits<T>::digits);
    if (!(value >= (std::is_signed_v<T> ? -end : 0) && value < end)) return 0;
  }
  return static_cast<T>(value);
}

}  // namespace

bool HostTensor::holdsNumbers(DataType type) {
  return isFloating(type) || withNativeType(type, [](auto /*native*/) { return true; });
}

double HostTensor::at(int64_t index) const {
  if (spec_.type == DataType::Float16) return float16ToFloat(as<uint16_t>()[index]);
  if (spec_.type == DataType::BFloat16) return bfloat16ToFloat(as<uint16_t>()[index]);
  double value = NAN;
  withNativeType(spec_.type, [&]<typename T>(T /*native*/) {
    value = static_cast<double>(as<T>()[index]);
    return true;
  });
  return value;
}

std::string HostTensor::textAt(int64_t index) const {
  if (spec_.type == DataType::Int64) return std::to_string(as<int64_t>()[index]);
  if (spec_.type == DataType::UInt64) return std::to_string(as<uint64_t>()[index]);
  if (isFloating(spec_.type) && spec_.type != DataType::Float64)
    return fmt::format("{:.9g}", at(index));
  return fmt::format("{}", at(index));
}

void HostTensor::set(int64_t index, double value) {
  const auto single = static_cast<float>(value);
  if (spec_.type == DataType::Float16) as<uint16_t>()[index] = floatToFloat16(single);
  if (spec_.type == DataType::BFloat16) as<uint16_t>()[index] = floatToBfloat16(single);
  if (spec_.type == DataType::Bool) value = value != 0 ? 1 : 0;
  withNativeType(spec_.type, [&]<typename T>(T /*native*/) {
    as<T>()[index] = narrowed<T>(value);
    return true;
  });
}

uint64_t ValueSource::bits() {
  // SplitMix64.
  uint64_t z = state_ += 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

int64_t ValueSource::draw(int64_t index, int64_t count, int64_t range) {
  switch (distribution_) {
    case Distribution::Constant: return range - 1;
    case Distribution::Sorted: return static_cast<int64_t>(__int128_t{index} * range / count);
    case Distribution::Zipf: {
      // Log-uniform, so that value k comes up about 1/(k+1) as often as 0.
      const double unit = static_cast<double>(bits() >> 11) * 0x1p-53;
      const auto rank = static_cast<int64_t>(std::pow(static_cast<double>(range + 1), unit));
      return std::clamp<int64_t>(rank - 1, 0, range - 1);
    }
    case Distribution::Uniform: break;
  }
  return static_cast<int64_t>(bits() % range);
}

void ValueSource::fillWithBits(HostTensor& tensor) {
  const auto bytes = tensor.bytes();
  const uint64_t mask = tensor.spec().type == DataType::Bool ? 0x0101010101010101 : ~uint64_t{0};
  for (size_t at = 0; at < bytes.size(); at += sizeof(uint64_t)) {
    const uint64_t word = bits() & mask;
    std::memcpy(&bytes[at], &word, std::min(sizeof word, bytes.size() - at));
  }
}

}  // namespace tilescope

#include "op/host_tensor.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/half.h"

namespace tilescope {
namespace {

template <typename T>
T load(std::span<const std::byte> bytes, int64_t index) {
  T value;
  std::memcpy(&value, bytes.data() + index * sizeof(T), sizeof(T));
  return value;
}

}  // namespace

double HostTensor::at(int64_t index) const {
  switch (spec_.type) {
    case DataType::Float16: return float16ToFloat(load<uint16_t>(bytes_, index));
    case DataType::BFloat16: return bfloat16ToFloat(load<uint16_t>(bytes_, index));
    case DataType::Float32: return load<float>(bytes_, index);
    case DataType::Int32: return load<int32_t>(bytes_, index);
    case DataType::Int64: return static_cast<double>(load<int64_t>(bytes_, index));
    default: return NAN;
  }
}

void HostTensor::set(int64_t index, double value) {
  const auto single = static_cast<float>(value);
  switch (spec_.type) {
    case DataType::Float16: as<uint16_t>()[index] = floatToFloat16(single); break;
    case DataType::BFloat16: as<uint16_t>()[index] = floatToBfloat16(single); break;
    case DataType::Float32: as<float>()[index] = single; break;
    case DataType::Int32: as<int32_t>()[index] = static_cast<int32_t>(value); break;
    case DataType::Int64: as<int64_t>()[index] = static_cast<int64_t>(value); break;
    default: break;
  }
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

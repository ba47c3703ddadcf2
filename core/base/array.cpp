#include "base/array.h"

#include <cmath>
#include <cstring>

#include "base/arithmetic.h"
#include "base/half.h"

namespace tilescope {

bool Array::supports(DataType type) {
  return type >= DataType::Bool && type <= DataType::Float64 && type != DataType::UInt64;
}

Array::Array(DataType type, std::vector<int64_t> shape)
    : type_(type),
      shape_(std::move(shape)),
      count_(saturatingProduct(shape_)),
      elementBytes_(bytesOf(type)),
      bytes_(count_ * elementBytes_, '\0') {}

Array Array::scalar(DataType type, double value) {
  Array array(type, {});
  array.setReal(0, value);
  return array;
}

Array Array::list(const std::vector<int64_t>& values) {
  Array array(DataType::Int64, {std::ssize(values)});
  for (int64_t i = 0; i < array.count(); ++i) array.setInteger(i, values[i]);
  return array;
}

template <typename T>
T Array::load(int64_t index) const {
  T value;
  std::memcpy(&value, &bytes_[index * sizeof(T)], sizeof(T));
  return value;
}

template <typename T>
void Array::store(int64_t index, T value) {
  std::memcpy(&bytes_[index * sizeof(T)], &value, sizeof(T));
}

double Array::real(int64_t index) const {
  switch (type_) {
    case DataType::Float16: return float16ToFloat(load<uint16_t>(index));
    case DataType::BFloat16: return bfloat16ToFloat(load<uint16_t>(index));
    case DataType::Float32: return load<float>(index);
    case DataType::Float64: return load<double>(index);
    default: return static_cast<double>(integer(index));
  }
}

int64_t Array::integer(int64_t index) const {
  switch (type_) {
    case DataType::Bool:
    case DataType::UInt8: return load<uint8_t>(index);
    case DataType::Int8: return load<int8_t>(index);
    case DataType::Int16: return load<int16_t>(index);
    case DataType::UInt16: return load<uint16_t>(index);
    case DataType::Int32: return load<int32_t>(index);
    case DataType::UInt32: return load<uint32_t>(index);
    case DataType::Int64: return load<int64_t>(index);
    default: break;
  }
  const double value = real(index);
  return std::fabs(value) < 0x1p63 ? static_cast<int64_t>(value) : INT64_MIN;
}

std::vector<int64_t> Array::integers() const {
  std::vector<int64_t> values(count_);
  for (int64_t i = 0; i < count_; ++i) values[i] = integer(i);
  return values;
}

void Array::setReal(int64_t index, double value) {
  const auto single = static_cast<float>(value);
  switch (type_) {
    case DataType::Float16: return store(index, floatToFloat16(single));
    case DataType::BFloat16: return store(index, floatToBfloat16(single));
    case DataType::Float32: return store(index, single);
    case DataType::Float64: return store(index, value);
    case DataType::Bool: return store(index, value != 0);
    default:
      return setInteger(index, std::fabs(value) < 0x1p63 ? static_cast<int64_t>(value) : INT64_MIN);
  }
}

void Array::setInteger(int64_t index, int64_t value) {
  if (!isInteger(type_)) return setReal(index, static_cast<double>(value));
  // The low bytes come first, so this wraps as a narrower integer does.
  std::memcpy(&bytes_[index * elementBytes_], &value, elementBytes_);
}

void Array::copyElement(int64_t index, const Array& source, int64_t sourceIndex) {
  std::memcpy(&bytes_[index * elementBytes_], &source.bytes_[sourceIndex * elementBytes_],
              elementBytes_);
}

Array Array::convertedTo(DataType type) const {
  if (type == type_) return *this;
  Array converted(type, shape_);
  for (int64_t i = 0; i < count_; ++i) {
    if (isFloating(type_)) converted.setReal(i, real(i));
    if (!isFloating(type_)) converted.setInteger(i, integer(i));
  }
  return converted;
}

bool Array::isFilledWith(double value) const {
  for (int64_t i = 0; i < count_; ++i) {
    if (real(i) != value) return false;
  }
  return true;
}

}  // namespace tilescope

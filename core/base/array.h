#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/data_type.h"

namespace tilescope {

/// A tensor with all of its elements, as little-endian bytes in row-major order.
class Array {
 public:
  /// Booleans, integers of whole bytes except uint64, and real floats of 16 bits or more.
  static bool supports(DataType type);

  /// Filled with zeros.
  Array(DataType type, std::vector<int64_t> shape);
  static Array scalar(DataType type, double value);
  /// A list of int64.
  static Array list(const std::vector<int64_t>& values);

  DataType type() const { return type_; }
  const std::vector<int64_t>& shape() const { return shape_; }
  int64_t count() const { return count_; }
  const std::string& bytes() const { return bytes_; }
  std::span<char> bytes() { return bytes_; }

  double real(int64_t index) const;
  int64_t integer(int64_t index) const;
  std::vector<int64_t> integers() const;
  /// Both convert as ONNX's Cast does.
  void setReal(int64_t index, double value);
  void setInteger(int64_t index, int64_t value);
  /// `source` must have the same type.
  void copyElement(int64_t index, const Array& source, int64_t sourceIndex);

  Array convertedTo(DataType type) const;
  bool isFilledWith(double value) const;

 private:
  template <typename T>
  T load(int64_t index) const;
  template <typename T>
  void store(int64_t index, T value);

  DataType type_;
  std::vector<int64_t> shape_;
  int64_t count_;
  int64_t elementBytes_;
  std::string bytes_;
};

/// By name.
using Tensors = std::map<std::string, Array>;

}  // namespace tilescope

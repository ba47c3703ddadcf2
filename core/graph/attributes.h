#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/data_type.h"

namespace tilescope {

/// A constant tensor. Only small ones, which can decide a shape, keep their elements.
struct Constant {
  static constexpr int64_t kMaxIntegers = 8192;
  static constexpr int64_t kMaxReals = 1024;

  DataType type = DataType::Undefined;
  std::vector<int64_t> shape;
  std::variant<std::monostate, std::vector<int64_t>, std::vector<double>> elements;
};

using AttributeValue =
    std::variant<bool, int64_t, double, std::string, std::vector<int64_t>, std::vector<double>,
                 std::vector<std::string>, std::shared_ptr<const Constant>>;

/// Shortened for reading.
std::string attributeText(const AttributeValue& value);

/// Named values in file order. GE's nested attributes are flattened to "outer/inner".
class Attributes {
 public:
  using Entry = std::pair<std::string, AttributeValue>;

  /// Of two entries with one name, the later counts.
  void add(std::string name, AttributeValue value) {
    entries_.emplace_back(std::move(name), std::move(value));
  }

  void reserve(size_t count) { entries_.reserve(count); }
  const std::vector<Entry>& entries() const { return entries_; }
  const AttributeValue* find(std::string_view name) const;

  /// Null if absent or of another type.
  template <typename T>
  const T* get(std::string_view name) const {
    return std::get_if<T>(find(name));
  }

  /// Booleans count as integers and the reverse, since `ge_onnx` dumps store both alike.
  std::optional<int64_t> integer(std::string_view name) const;
  bool isTrue(std::string_view name) const { return integer(name).value_or(0) != 0; }
  std::string_view text(std::string_view name, std::string_view otherwise = {}) const;
  const Constant* constant(std::string_view name) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace tilescope

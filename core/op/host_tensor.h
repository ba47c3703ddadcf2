#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "op/plan.h"
#include "op/workload.h"

namespace tilescope {

/// A tensor in host memory, for inputs and references.
class HostTensor {
 public:
  explicit HostTensor(TensorSpec spec) : spec_(std::move(spec)), bytes_(spec_.bytes()) {}

  const TensorSpec& spec() const { return spec_; }
  std::span<std::byte> bytes() { return bytes_; }
  std::span<const std::byte> bytes() const { return bytes_; }

  template <typename T>
  std::span<T> as() {
    return {reinterpret_cast<T*>(bytes_.data()), bytes_.size() / sizeof(T)};
  }

  template <typename T>
  std::span<const T> as() const {
    return {reinterpret_cast<const T*>(bytes_.data()), bytes_.size() / sizeof(T)};
  }

  /// Whether `at` and `set` work: for booleans, integers and real floats of whole bytes.
  static bool holdsNumbers(DataType type);
  double at(int64_t index) const;
  /// An integer in full, which a double cannot always hold; a float in digits that tell it apart.
  std::string textAt(int64_t index) const;
  /// An integer that is out of range becomes 0.
  void set(int64_t index, double value);

 private:
  TensorSpec spec_;
  std::vector<std::byte> bytes_;
};

/// Draws a workload's values. A seed gives the same values on every platform, which the standard
/// library's distributions do not promise.
class ValueSource {
 public:
  explicit ValueSource(const Workload& work)
      : distribution_(work.distribution), state_(work.seed) {}

  /// Element `index` of `count`: an integer in [0, range), by the workload's distribution.
  int64_t draw(int64_t index, int64_t count, int64_t range);

  /// Uniform, whatever the distribution.
  uint64_t bits();

  /// For kernels that only copy, where any pattern is a value and distinct ones show most faults.
  void fillWithBits(HostTensor& tensor);

 private:
  Distribution distribution_;
  uint64_t state_;
};

}  // namespace tilescope

#pragma once

#include "base/array.h"
#include "graph/shapes.h"

namespace tilescope {

/// Gives each symbol a size, so that symbolic shapes and values become concrete ones.
class SampleSizes {
 public:
  using SizeOf = std::function<std::optional<Expr>(const std::string& symbol)>;

  explicit SampleSizes(SizeOf sizeOf) : sizeOf_(std::move(sizeOf)) {}

  std::optional<int64_t> valueOf(const Expr& expression) const {
    return expression.isConstant() ? expression.constant()
                                   : expression.substitute(sizeOf_).constant();
  }

  std::optional<std::vector<int64_t>> shapeOf(const TensorFacts& facts) const;

  /// Zeros of the tensor's type and shape. Nothing if it has more than `mostElements`.
  std::optional<Array> allocate(const TensorFacts& facts, int64_t mostElements) const;

  /// Nothing unless inference has followed every element.
  std::optional<Array> elementsOf(const TensorFacts& facts) const;

 private:
  SizeOf sizeOf_;
};

/// Leaves every symbol without a size, so that only what is constant has a value.
const SampleSizes& noSampleSizes();

}  // namespace tilescope

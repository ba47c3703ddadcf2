#pragma once

// Arithmetic on lists of dimensions that several families of rules share.

#include "graph/rules/context.h"

namespace tilescope::rules {

using Position = std::span<const int64_t>;

/// Resolves a negative axis.
size_t axisIn(int64_t axis, size_t rank);
/// For each axis, whether `axes` names it.
std::vector<bool> axisMask(const Ints& axes, size_t rank);

Dims unknownDims(size_t rank);
Dims integersOf(const Scalars& values);
std::optional<Ints> constantsOf(const Dims& dims);
/// `dims[begin:end]`.
Dims slice(const Dims& dims, size_t begin, size_t end = SIZE_MAX);
Dims joined(Dims first, const Dims& second);
std::string textOf(const Dims& dims);

/// Two sizes that must be equal for the node to run: the more telling of them.
Expr sameSize(const Expr& a, const Expr& b);
Dims broadcast(Dims a, const Dims& b);

/// `a / b`, which must leave no remainder.
Expr divideEvenly(const Expr& a, const Expr& b);

/// What is true of a tensor that is either `a` or `b`.
TensorFacts eitherOf(const TensorFacts& a, const TensorFacts& b);

/// Steps to the next position in row-major order.
void advance(Ints& position, const Ints& shape);

/// The elements of a tensor with a fixed shape.
class Elements {
 public:
  explicit Elements(const TensorFacts& facts);

  explicit operator bool() const { return values_ != nullptr; }
  const Ints& shape() const { return shape_; }
  /// Broadcasts: `position` may have more axes, and is ignored along an axis of size 1.
  const Scalar& at(Position position) const;

 private:
  const Scalars* values_ = nullptr;
  Ints shape_;
};

}  // namespace tilescope::rules

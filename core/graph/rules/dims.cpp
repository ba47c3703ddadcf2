#include "graph/rules/dims.h"

#include <algorithm>

#include "base/text.h"

namespace tilescope::rules {
namespace {

std::optional<Expr> broadcastSize(const Expr& a, const Expr& b) {
  if (a == 1 || a == b) return b;
  if (b == 1) return a;
  if (a.isConstant() && b.isConstant()) return std::nullopt;
  if (a.isConstant() || b.isConstant()) return a.isConstant() ? a : b;
  if (surelyLess(1, a)) return a;
  if (surelyLess(1, b)) return b;
  // Either may turn out to be the 1 that stretches. The product covers stretching to 0, which a
  // data-dependent size may well be; one that follows from the inputs is taken not to be empty.
  const auto mayBeEmpty = [](const Expr& x) { return x.hasSymbolFromZero() && !surelyLess(0, x); };
  return mayBeEmpty(a) || mayBeEmpty(b) ? min(a * b, max(a, b)) : max(a, b);
}

}  // namespace

size_t axisIn(int64_t axis, size_t rank) {
  const auto count = static_cast<int64_t>(rank);
  require(axis >= -count && axis < count, "a tensor of rank {} has no axis {}", rank, axis);
  return axis < 0 ? axis + count : axis;
}

std::vector<bool> axisMask(const Ints& axes, size_t rank) {
  std::vector<bool> mask(rank);
  for (const int64_t axis : axes) mask[axisIn(axis, rank)] = true;
  return mask;
}

Dims unknownDims(size_t rank) {
  if (rank > kMaxRank) throw Unresolved();
  Dims dims(rank, Expr::unknown());
  return dims;
}

Dims integersOf(const Scalars& values) {
  Dims dims;
  dims.reserve(values.size());
  for (const Scalar& value : values) dims.push_back(value.integer());
  return dims;
}

std::optional<Ints> constantsOf(const Dims& dims) {
  if (!std::ranges::all_of(dims, &Expr::isConstant)) return std::nullopt;
  Ints numbers(dims.size());
  std::ranges::transform(dims, numbers.begin(), &Expr::constantTerm);
  return numbers;
}

Dims slice(const Dims& dims, size_t begin, size_t end) {
  end = std::min(end, dims.size());
  const auto part = std::span(dims).first(end).subspan(std::min(begin, end));
  return {part.begin(), part.end()};
}

Dims joined(Dims first, const Dims& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string textOf(const Dims& dims) {
  std::vector<std::string> sizes;
  for (const Expr& dim : dims) sizes.push_back(dim.text());
  return "[" + join(sizes, ", ") + "]";
}

Expr sameSize(const Expr& a, const Expr& b) {
  if (a.isConstant() && b.isConstant()) {
    require(a == b, "the sizes {} and {} must be equal", a.constantTerm(), b.constantTerm());
  }
  return b.isConstant() || !a.isKnown() ? b : a;
}

Dims broadcast(Dims a, const Dims& b) {
  if (a.size() < b.size()) a.insert(a.begin(), b.size() - a.size(), 1);
  for (size_t i = 0; i < b.size(); ++i) {
    Expr& dim = a[a.size() - b.size() + i];
    const auto size = broadcastSize(dim, b[i]);
    if (!size)
      throw Contradiction{{"a size of {} cannot be broadcast with {}", dim.text(), textOf(b)}};
    dim = *size;
  }
  return a;
}

Expr divideEvenly(const Expr& a, const Expr& b) {
  if (a.isConstant() && b.isConstant()) {
    require(floorMod(a, b) == 0, "{} is not a multiple of {}", a.constantTerm(), b.constantTerm());
  }
  return floorDiv(a, b);
}

TensorFacts eitherOf(const TensorFacts& a, const TensorFacts& b) {
  TensorFacts either{.type = a.type != DataType::Undefined ? a.type : b.type,
                     .isRuntimeData = a.isRuntimeData || b.isRuntimeData};
  if (a.sequence && b.sequence) {
    const SequenceFacts& x = *a.sequence;
    const SequenceFacts& y = *b.sequence;
    SequenceFacts both{.length = x.length == y.length ? x.length : Expr::unknown(),
                       .common = x.length == 0   ? y.common
                                 : y.length == 0 ? x.common
                                                 : eitherOf(x.common, y.common)};
    if (x.items && y.items && x.length == y.length) {
      std::ranges::transform(*x.items, *y.items, std::back_inserter(both.items.emplace()),
                             eitherOf);
    }
    either.sequence = std::make_shared<const SequenceFacts>(std::move(both));
  }
  if (!a.dims || !b.dims || a.dims->size() != b.dims->size()) return either;
  std::ranges::transform(*a.dims, *b.dims, std::back_inserter(either.dims.emplace()),
                         [](const Expr& x, const Expr& y) { return x == y ? x : Expr::unknown(); });
  if (a.values && b.values && a.dims == b.dims && *a.values == *b.values) either.values = a.values;
  return either;
}

void advance(Ints& position, const Ints& shape) {
  for (size_t axis = shape.size(); axis-- > 0;) {
    if (++position[axis] < shape[axis]) return;
    position[axis] = 0;
  }
}

Elements::Elements(const TensorFacts& facts) {
  if (!facts.values) return;
  if (auto shape = facts.fixedShape()) {
    shape_ = std::move(*shape);
    values_ = facts.values.get();
  }
}

const Scalar& Elements::at(Position position) const {
  if (position.size() < shape_.size()) throw Unresolved();
  position = position.last(shape_.size());
  size_t index = 0;
  for (size_t axis = 0; axis < shape_.size(); ++axis) {
    if (shape_[axis] == 1) continue;
    if (position[axis] < 0 || position[axis] >= shape_[axis]) throw Unresolved();
    index = index * shape_[axis] + position[axis];
  }
  return (*values_)[index];
}

}  // namespace tilescope::rules

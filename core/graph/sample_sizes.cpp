#include "graph/sample_sizes.h"

#include "base/arithmetic.h"

namespace tilescope {

std::optional<std::vector<int64_t>> SampleSizes::shapeOf(const TensorFacts& facts) const {
  if (!facts.dims) return std::nullopt;
  std::vector<int64_t> shape;
  for (const Expr& dim : *facts.dims) {
    const auto size = valueOf(dim);
    if (!size || *size < 0) return std::nullopt;
    shape.push_back(*size);
  }
  return shape;
}

std::optional<Array> SampleSizes::allocate(const TensorFacts& facts, int64_t mostElements) const {
  auto shape = Array::supports(facts.type) ? shapeOf(facts) : std::nullopt;
  if (!shape || saturatingProduct(*shape) > mostElements) return std::nullopt;
  return Array(facts.type, std::move(*shape));
}

std::optional<Array> SampleSizes::elementsOf(const TensorFacts& facts) const {
  if (!facts.values) return std::nullopt;
  auto array = allocate(facts, std::ssize(*facts.values));
  for (int64_t i = 0; array && i < array->count(); ++i) {
    const Scalar& element = (*facts.values)[i];
    if (const auto real = isFloating(facts.type) ? element.concrete() : std::nullopt) {
      array->setReal(i, *real);
    } else if (const auto integer = valueOf(element.integer())) {
      array->setInteger(i, *integer);
    } else {
      return std::nullopt;
    }
  }
  return array;
}

const SampleSizes& noSampleSizes() {
  static const SampleSizes kSizes([](const std::string& /*symbol*/) { return std::nullopt; });
  return kSizes;
}

}  // namespace tilescope

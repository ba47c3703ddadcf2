// Operators that collapse axes.

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

using Binary = Scalar (*)(const Scalar&, const Scalar&);

Dims collapse(const Dims& dims, const std::vector<bool>& isReduced, bool keepDims) {
  Dims result;
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    if (!isReduced[axis] || keepDims) result.push_back(isReduced[axis] ? 1 : dims[axis]);
  }
  return result;
}

void reduceValues(Context& c, const std::vector<bool>& isReduced, Binary apply) {
  const Elements x(c.input(0));
  if (!x || c.input(0).values->empty()) return;
  Scalars results;
  Ints position(x.shape().size());
  for (const Scalar& value : *c.input(0).values) {
    size_t target = 0;
    for (size_t axis = 0; axis < position.size(); ++axis) {
      if (!isReduced[axis]) target = target * x.shape()[axis] + position[axis];
    }
    if (target == results.size()) {
      results.push_back(value);
    } else {
      results[target] = apply(results[target], value).castTo(c.output().type);
    }
    advance(position, x.shape());
  }
  c.setValues(std::move(results));
}

/// `apply` is null where values are not worth following.
ShapeRule reduction(Binary apply) {
  return [apply](Context& c) {
    const bool keepDims = c.integer("keepdims", 1) != 0;
    const Dims axes = integersOf(c.attributeOrInput("axes", 1).value_or(Scalars()));
    const bool reducesAll = axes.empty() && c.integer("noop_with_empty_axes", 0) == 0;
    if (reducesAll && !keepDims) c.setDims({});
    const Dims& dims = c.dims(0);
    const auto fixedAxes = constantsOf(axes);
    if (!fixedAxes) return c.setDims(unknownDims(dims.size() - (keepDims ? 0 : axes.size())));
    const auto isReduced =
        reducesAll ? std::vector<bool>(dims.size(), true) : axisMask(*fixedAxes, dims.size());
    c.setDims(collapse(dims, isReduced, keepDims));
    if (apply != nullptr) reduceValues(c, isReduced, apply);
  };
}

void argExtremum(Context& c) {
  const Dims& dims = c.dims(0);
  c.setDims(
      collapse(dims, axisMask({c.integer("axis", 0)}, dims.size()), c.integer("keepdims", 1) != 0));
}

void loss(Context& c) {
  c.setDims(c.text("reduction") == "none" ? c.dims(1) : Dims());
  c.setDims(c.dims(0), 1);
}

void determinant(Context& c) { c.setDims(slice(c.dims(0), 0, c.dims(0, 2).size() - 2)); }

}  // namespace

void addReductionRules(RuleTable& table) {
  using S = const Scalar&;
  table.add("ReduceSum", reduction([](S a, S b) { return a + b; }));
  table.add("ReduceProd", reduction([](S a, S b) { return a * b; }));
  table.add("ReduceMin", reduction([](S a, S b) { return minimum(a, b); }));
  table.add("ReduceMax", reduction([](S a, S b) { return maximum(a, b); }));
  table.add("ReduceMean ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceSumSquare",
            reduction(nullptr));
  table.add("ArgMax ArgMin", argExtremum, kInt64);
  table.add("NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", loss);
  table.add("Det", determinant);
}

}  // namespace tilescope::rules

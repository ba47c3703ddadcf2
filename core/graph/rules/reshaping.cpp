// Operators that rearrange or repeat all the elements of one tensor.

#include <algorithm>
#include <numeric>

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

/// The elements keep their order.
void setView(Context& c, Dims dims) {
  c.setDims(std::move(dims));
  c.output().values = c.input(0).values;
}

/// Cancels equal factors first, since a product of many sums is too large to expand.
Expr remainingSize(Dims all, Dims taken) {
  std::erase_if(taken, [&](const Expr& dim) {
    const auto same = std::ranges::find(all, dim);
    if (same == all.end()) return false;
    all.erase(same);
    return true;
  });
  return floorDiv(product(all), product(taken));
}

void reshape(Context& c) {
  const Dims target = integersOf(known(c.attributeOrInput("shape", 1)));
  const auto& source = c.input(0).dims;
  Dims dims = target;
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    if (dims[axis] == 0 && c.integer("allowzero", 0) == 0) {
      dims[axis] = c.dim(0, static_cast<int64_t>(axis));
    }
  }
  require(std::ranges::count(dims, Expr(-1)) <= 1, "only one size may be -1");
  if (const auto open = std::ranges::find(dims, Expr(-1)); open != dims.end()) {
    *open = 1;
    *open = source ? remainingSize(*source, dims) : Expr::unknown();
  }
  if (source && constantsOf(*source) && constantsOf(dims) && product(*source) != product(dims)) {
    throw Contradiction{{"{} cannot be reshaped to {}", textOf(*source), textOf(target)}};
  }
  setView(c, std::move(dims));
}

void flatten(Context& c) {
  c.setDims(unknownDims(2));
  const Dims& dims = c.dims(0);
  const int64_t axis = c.integer("axis", 1);
  const size_t cut = axis == std::ssize(dims) ? dims.size() : axisIn(axis, dims.size());
  setView(c, {product(slice(dims, 0, cut)), product(slice(dims, cut))});
}

void squeeze(Context& c) {
  const Dims& dims = c.dims(0);
  const Dims axes = integersOf(c.attributeOrInput("axes", 1).value_or(Scalars()));
  require(axes.size() <= dims.size(), "there are more axes to squeeze than the input has");
  if (!axes.empty()) c.setDims(unknownDims(dims.size() - axes.size()));
  const auto named = axisMask(known(constantsOf(axes)), dims.size());
  Dims kept;
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    // With no axes, the rank depends on whether a free size turns out to be 1.
    if (axes.empty() && !dims[axis].isConstant() && !surelyLess(1, dims[axis])) throw Unresolved();
    if (named[axis]) sameSize(dims[axis], 1);
    if (axes.empty() ? dims[axis] != 1 : !named[axis]) kept.push_back(dims[axis]);
  }
  setView(c, std::move(kept));
}

void unsqueeze(Context& c) {
  const Dims& dims = c.dims(0);
  const Dims axes = integersOf(known(c.attributeOrInput("axes", 1)));
  Dims result = unknownDims(dims.size() + axes.size());
  c.setDims(result);
  const auto isNew = axisMask(known(constantsOf(axes)), result.size());
  require(std::ranges::count(isNew, true) == std::ssize(axes), "an axis is named twice");
  for (size_t axis = 0, next = 0; axis < result.size(); ++axis) {
    result[axis] = isNew[axis] ? 1 : dims[next++];
  }
  setView(c, std::move(result));
}

void transpose(Context& c) {
  Ints order = c.integers("perm");
  if (order.empty()) {
    order.resize(c.dims(0).size());
    std::iota(order.rbegin(), order.rend(), 0);
  }
  Dims dims;
  for (const int64_t axis : order) dims.push_back(c.dim(0, axis));
  c.setDims(std::move(dims));
  require(order.size() == c.dims(0).size(), "perm does not match the rank, {}", c.dims(0).size());
  const Elements x(c.input(0));
  if (!x) return;
  c.evaluate([&](Position at) {
    Ints source(at.size());
    for (size_t i = 0; i < at.size(); ++i) source[axisIn(order[i], at.size())] = at[i];
    return x.at(source);
  });
}

void expand(Context& c) {
  const Dims target = c.sizes(1);
  c.setDims(broadcast(c.dims(0), target));
  const Elements x(c.input(0));
  if (x) c.evaluate([&](Position at) { return x.at(at); });
}

void tile(Context& c) {
  Dims dims = c.dims(0);
  c.setDims(unknownDims(dims.size()));
  const Dims repeats = c.sizes(1);
  require(repeats.size() == dims.size(), "there must be one repeat count for each axis");
  std::ranges::transform(dims, repeats, dims.begin(), std::multiplies());
  c.setDims(std::move(dims));
  const Elements x(c.input(0));
  if (!x) return;
  c.evaluate([&](Position at) {
    Ints source(at.size());
    std::ranges::transform(at, x.shape(), source.begin(), std::modulus());
    return x.at(source);
  });
}

void depthToSpace(Context& c) {
  const Expr block = c.integer("blocksize");
  c.setDims({c.dim(0, 0), divideEvenly(c.dim(0, 1), block * block), c.dim(0, 2) * block,
             c.dim(0, 3) * block});
}

void spaceToDepth(Context& c) {
  const Expr block = c.integer("blocksize");
  c.setDims({c.dim(0, 0), c.dim(0, 1) * block * block, divideEvenly(c.dim(0, 2), block),
             divideEvenly(c.dim(0, 3), block)});
}

}  // namespace

void addReshapingRules(RuleTable& table) {
  table.add("Reshape", reshape);
  table.add("Flatten", flatten);
  table.add("Squeeze", squeeze);
  table.add("Unsqueeze", unsqueeze);
  table.add("Transpose", transpose);
  table.add("Expand", expand);
  table.add("Tile", tile);
  table.add("DepthToSpace", depthToSpace);
  table.add("SpaceToDepth", spaceToDepth);
  table.setDomain("com.microsoft");
  table.add("ExpandDims", unsqueeze);
}

}  // namespace tilescope::rules

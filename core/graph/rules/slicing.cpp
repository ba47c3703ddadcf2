// Operators that cut tensors apart, join them, or pad them.

#include <algorithm>
#include <numeric>

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

// Exporters write "to the end" as the largest integer of some width. No free size is that large.
constexpr int64_t kOpenEnd = 1'000'000'000;

/// The first `otherwise` axes if none are named.
Ints namedAxes(Context& c, size_t input, size_t otherwise) {
  if (const auto axes = c.attributeOrInput("axes", input)) {
    return known(constantsOf(integersOf(*axes)));
  }
  Ints axes(otherwise);
  std::iota(axes.begin(), axes.end(), 0);
  return axes;
}

/// Resolves a negative index, and clamps it to [low, high].
Expr clampIndex(const Scalar& index, const Expr& size, const Expr& low, const Expr& high) {
  const Expr value = index.integer();
  if (!size.isConstant() && value.isConstant()) {
    if (value.constantTerm() >= kOpenEnd) return high;
    if (value.constantTerm() <= -kOpenEnd) return low;
    if (value == 0 && high == size) return 0;
  }
  if (index.isNonNegative()) return min(value, high);
  if (surelyLess(value, 0)) return max(value + size, low);
  return min(max(value + size * isLess(index, Scalar(0)).integer(), low), high);
}

void sliceTensor(Context& c) {
  const Dims& source = c.dims(0);
  c.setDims(unknownDims(source.size()));
  const Scalars starts = known(c.attributeOrInput("starts", 1));
  const Scalars ends = known(c.attributeOrInput("ends", 2));
  const Dims steps = c.has(4) ? c.sizes(4) : Dims(starts.size(), 1);
  const Ints axes = namedAxes(c, 3, starts.size());
  require(
      ends.size() == starts.size() && steps.size() == starts.size() && axes.size() == starts.size(),
      "starts, ends, axes and steps differ in length");

  Dims dims = source;
  Dims firsts(dims.size(), 0);
  Dims strides(dims.size(), 1);
  for (size_t i = 0; i < axes.size(); ++i) {
    const size_t axis = axisIn(axes[i], dims.size());
    const Expr& size = source[axis];
    const Expr& step = strides[axis] = steps[i];
    require(step != 0, "a step is 0");
    const bool backwards = surelyLess(step, 0);
    const Expr last = backwards ? size - 1 : size;
    const Expr& first = firsts[axis] = clampIndex(starts[i], size, 0, last);
    const Expr end = clampIndex(ends[i], size, backwards ? -1 : 0, last);
    const Expr length = backwards ? first - end : end - first;
    const bool isPrefix = !backwards && first == 0;
    dims[axis] = backwards || surelyAtMost(0, step)
                     ? ceilDiv(isPrefix || length == size ? length : max(length, 0),
                               backwards ? -step : step)
                     : Expr::unknown();
    if (size == 0) dims[axis] = 0;
  }
  c.setDims(std::move(dims));
  const Elements x(c.input(0));
  if (!x) return;
  c.evaluate([&](Position at) {
    Ints from(at.size());
    for (size_t i = 0; i < at.size(); ++i)
      from[i] = known((firsts[i] + strides[i] * at[i]).constant());
    return x.at(from);
  });
}

Dims splitSizes(Context& c, const Expr& whole) {
  const auto parts = static_cast<int64_t>(c.outputCount());
  const bool isListed = c.has(1) ? c.input(1).dims != Dims{0} : c.hasAttribute("split");
  if (!isListed) {
    // Since opset 18 the last part may be short.
    const Expr each = c.opset() >= 18 ? ceilDiv(whole, parts) : divideEvenly(whole, parts);
    Dims sizes(parts, each);
    if (c.opset() >= 18) sizes.back() = whole - each * (parts - 1);
    return sizes;
  }
  Dims sizes = integersOf(known(c.attributeOrInput("split", 1)));
  require(std::ssize(sizes) == parts, "there are {} sizes for {} outputs", sizes.size(), parts);
  sameSize(whole, std::accumulate(sizes.begin(), sizes.end(), Expr(0)));
  return sizes;
}

void split(Context& c) {
  Dims dims = c.dims(0);
  const size_t axis = axisIn(c.integer("axis", 0), dims.size());
  const Expr whole = std::exchange(dims[axis], Expr::unknown());
  for (size_t i = 0; i < c.outputCount(); ++i) c.setDims(dims, i);
  const Dims sizes = splitSizes(c, whole);
  const auto& values = c.input(0).values;
  const bool follow = values && dims.size() == 1 && constantsOf(sizes);
  for (size_t i = 0, offset = 0; i < sizes.size(); ++i) {
    dims[axis] = sizes[i];
    c.setDims(dims, i);
    const auto count = static_cast<size_t>(sizes[i].constantTerm());
    if (!follow || count > values->size() - offset) continue;
    const auto part = std::span(*values).subspan(offset, count);
    c.output(i).values = std::make_shared<const Scalars>(part.begin(), part.end());
    offset += count;
  }
}

void concatInputs(Context& c) {
  std::vector<TensorFacts> parts;
  parts.reserve(c.inputCount());
  for (size_t i = 0; i < c.inputCount(); ++i) parts.push_back(c.input(i));
  concat(c, parts, c.integer("axis", 1));
}

void pad(Context& c) {
  Dims dims = c.dims(0);
  c.setDims(unknownDims(dims.size()));
  const Dims pads = integersOf(known(c.attributeOrInput("pads", 1)));
  const Ints axes = namedAxes(c, 3, dims.size());
  require(pads.size() == 2 * axes.size(), "there are {} pads for {} axes", pads.size(),
          axes.size());
  for (size_t i = 0; i < axes.size(); ++i) {
    Expr& dim = dims[axisIn(axes[i], dims.size())];
    dim = dim + pads[i] + pads[i + axes.size()];
  }
  c.setDims(std::move(dims));

  const Elements x(c.input(0));
  if (!x || x.shape().size() != 1 || pads.empty() || c.text("mode", "constant") != "constant")
    return;
  const auto* stored = c.node().attributes.get<double>("value");
  const Scalar fill = c.has(2)            ? c.scalar(2)
                      : stored != nullptr ? Scalar::real(*stored)
                                          : Scalar(0);
  c.evaluate([&](Position at) {
    const int64_t from = known((at[0] - pads[0]).constant());
    return from >= 0 && from < x.shape()[0] ? x.at({&from, 1}) : fill;
  });
}

void centerCropPad(Context& c) {
  Dims dims = c.dims(0);
  const Dims sizes = c.sizes(1);
  const Ints axes = namedAxes(c, 2, dims.size());
  require(sizes.size() == axes.size(), "there must be one size for each axis");
  for (size_t i = 0; i < axes.size(); ++i) dims[axisIn(axes[i], dims.size())] = sizes[i];
  c.setDims(std::move(dims));
}

void concatValues(Context& c, std::span<const TensorFacts> parts, size_t axis) {
  const auto shape = c.output().fixedShape();
  if (!shape ||
      std::ranges::none_of(parts, [](const auto& part) { return part.values != nullptr; })) {
    return;
  }
  std::vector<Elements> elements;
  Ints ends;
  for (const TensorFacts& part : parts) {
    elements.emplace_back(part);
    const Dims dims = known(part.dims);
    const int64_t length = dims.size() == shape->size() ? dims[axis].constantTerm() : 0;
    ends.push_back(length + (ends.empty() ? 0 : ends.back()));
  }
  c.evaluate([&](Position at) {
    const size_t part = std::ranges::upper_bound(ends, at[axis]) - ends.begin();
    Ints from(at.begin(), at.end());
    from[axis] -= part > 0 ? ends[part - 1] : 0;
    return elements[part] ? elements[part].at(from) : Scalar::unknown();
  });
}

}  // namespace

void concat(Context& c, std::span<const TensorFacts> parts, int64_t axis) {
  size_t rank = 0;
  for (const TensorFacts& part : parts) rank = std::max(rank, part.dims ? part.dims->size() : 0);
  if (rank == 0) throw Unresolved();
  const size_t along = axisIn(axis, rank);
  Dims dims = unknownDims(rank);
  dims[along] = 0;
  for (const TensorFacts& part : parts) {
    // Runtimes skip an empty list, whatever the rank of the rest.
    if (part.dims == Dims{0} && rank > 1) continue;
    if (!part.dims) {
      dims[along] = Expr::unknown();
      continue;
    }
    const Dims& next = *part.dims;
    require(next.size() == rank, "inputs of rank {} and {} cannot be joined", next.size(), rank);
    for (size_t i = 0; i < rank; ++i) {
      dims[i] = i == along ? dims[i] + next[i] : sameSize(dims[i], next[i]);
    }
  }
  c.setDims(std::move(dims));
  concatValues(c, parts, along);
}

void addSlicingRules(RuleTable& table) {
  table.add("Slice", sliceTensor);
  table.add("Split", split);
  table.add("Concat", concatInputs);
  table.add("Pad", pad);
  table.add("CenterCropPad", centerCropPad);
  table.setDomain("com.microsoft");
  table.add("Pad", pad);
  table.add("QLinearConcat",
            [](Context& c) {
              std::vector<TensorFacts> parts;
              for (size_t i = 2; i < c.inputCount(); i += 3) parts.push_back(c.input(i));
              concat(c, parts, c.integer("axis"));
            },
            {.likeInput = 1});
}

}  // namespace tilescope::rules

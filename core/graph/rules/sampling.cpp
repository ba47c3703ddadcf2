// Operators that resample images and signals.

#include <numeric>

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

Scalar scaled(const Expr& size, const Scalar& scale) {
  return (Scalar::size(size) * scale).castTo(DataType::Float32);
}

/// Sizes that keep the aspect ratio, as `policy` asks.
Dims proportionalSizes(const Dims& from, const Dims& wanted, std::string_view policy) {
  Scalar scale;
  for (size_t i = 0; i < from.size(); ++i) {
    const Scalar ratio = (Scalar(wanted[i]) / Scalar::size(from[i])).castTo(DataType::Float32);
    scale = i == 0 ? ratio : policy == "not_larger" ? minimum(scale, ratio) : maximum(scale, ratio);
  }
  Dims sizes;
  for (const Expr& size : from) {
    sizes.push_back((scaled(size, scale) + Scalar::real(0.5)).floor().integer());
  }
  return sizes;
}

void resize(Context& c) {
  const bool hasSizes = c.has(3) && c.input(3).dims != Dims{0};
  Dims dims = c.input(0).dims || !hasSizes ? c.dims(0) : unknownDims(c.sizes(3).size());
  c.setDims(unknownDims(dims.size()));
  Ints all(dims.size());
  std::iota(all.begin(), all.end(), 0);
  const Ints axes = c.integers("axes", all);
  Dims from;
  for (const int64_t axis : axes) from.push_back(dims[axisIn(axis, dims.size())]);

  const size_t scalesInput = c.node().type == "Upsample" || c.opset() < 11 ? 1 : 2;
  const Scalars given = hasSizes ? c.scalars(3) : known(c.attributeOrInput("scales", scalesInput));
  require(given.size() == axes.size(), "there are {} sizes or scales for {} axes", given.size(),
          axes.size());
  Dims sizes = integersOf(given);
  const std::string_view policy = c.text("keep_aspect_ratio_policy", "stretch");
  if (hasSizes && policy != "stretch") sizes = proportionalSizes(from, sizes, policy);
  for (size_t i = 0; i < axes.size(); ++i) {
    dims[axisIn(axes[i], dims.size())] =
        hasSizes ? sizes[i] : scaled(from[i], given[i]).floor().integer();
  }
  c.setDims(std::move(dims));
}

void roiAlign(Context& c) {
  c.setDims({sameSize(c.dim(1, 0), c.dim(2, 0)), c.dim(0, 1), c.integer("output_height", 1),
             c.integer("output_width", 1)});
}

void maxRoiPool(Context& c) {
  const Ints pooled = c.integers("pooled_shape");
  c.setDims(joined({c.dim(1, 0), c.dim(0, 1)}, {pooled.begin(), pooled.end()}));
}

void affineGrid(Context& c) {
  const Dims size = c.sizes(1);
  c.setDims(joined(joined(slice(size, 0, 1), slice(size, 2)), {std::ssize(size) - 2}));
}

Expr frequencies(const Expr& length, bool oneSided) {
  return oneSided ? floorDiv(length, 2) + 1 : length;
}

void fourierTransform(Context& c) {
  Dims dims = c.dims(0, 2);
  c.setDims(joined(unknownDims(dims.size() - 1), {2}));
  const int64_t axis = c.has(2) ? known(c.scalar(2).integer().constant())
                                : c.integer("axis", c.opset() >= 20 ? -2 : 1);
  Expr& size = dims[axisIn(axis, dims.size())];
  const bool oneSided = c.integer("onesided", 0) != 0;
  const bool toReal = oneSided && c.integer("inverse", 0) != 0;
  const Expr length = c.has(1) ? c.scalar(1).integer() : toReal ? 2 * (size - 1) : size;
  size = frequencies(length, oneSided && !toReal);
  dims.back() = toReal ? 1 : 2;
  c.setDims(std::move(dims));
}

void shortTimeFourierTransform(Context& c) {
  const Expr frame = c.has(2) ? c.dim(2, 0) : c.has(3) ? c.scalar(3).integer() : c.dim(0, 1);
  c.setDims({c.dim(0, 0), floorDiv(c.dim(0, 1) - frame, c.scalar(1).integer()) + 1,
             frequencies(frame, c.integer("onesided", 1) != 0), 2});
}

}  // namespace

void gridSample(Context& c) {
  const Dims& grid = c.dims(1, 2);
  c.setDims(joined({sameSize(c.dim(0, 0), grid[0]), c.dim(0, 1)}, slice(grid, 1, grid.size() - 1)));
}

void addSamplingRules(RuleTable& table) {
  table.add("Resize Upsample", resize);
  table.add("RoiAlign", roiAlign);
  table.add("MaxRoiPool", maxRoiPool);
  table.add("GridSample", gridSample);
  table.add("AffineGrid", affineGrid);
  table.add("DFT", fourierTransform);
  table.add("STFT", shortTimeFourierTransform);
}

}  // namespace tilescope::rules

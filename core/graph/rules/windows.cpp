// Operators that slide a window: convolutions, pools, and their inverses.

#include <algorithm>

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

/// The attributes that place a window, for each spatial axis.
class Window {
 public:
  Window(const Context& c, Dims kernel)
      : kernel_(std::move(kernel)),
        strides_(c.integers("strides", Ints(rank(), 1))),
        dilations_(c.integers("dilations", Ints(rank(), 1))),
        pads_(c.text("auto_pad") == "VALID" ? Ints(2 * rank())
                                            : c.integers("pads", Ints(2 * rank()))),
        padsToSame_(c.text("auto_pad").starts_with("SAME")),
        roundsUp_(c.integer("ceil_mode", 0) != 0) {
    require(strides_.size() == rank() && dilations_.size() == rank() && pads_.size() == 2 * rank(),
            "strides, dilations or pads do not match a kernel of rank {}", rank());
    require(std::ranges::all_of(strides_, [](int64_t stride) { return stride > 0; }),
            "strides must be positive");
  }

  size_t rank() const { return kernel_.size(); }

  Expr positions(const Expr& size, size_t axis) const {
    const Expr stride = strides_[axis];
    if (padsToSame_) return ceilDiv(size, stride);
    const Expr room = size + padding(axis) - reach(axis);
    if (roundsUp_) {
      // A window that would start in the trailing padding is dropped.
      return min(ceilDiv(room, stride) + 1, ceilDiv(size + pads_[axis], stride));
    }
    return floorDiv(room, stride) + 1;
  }

  /// The size that `positions` windows cover.
  Expr covered(const Expr& positions, size_t axis, int64_t extra) const {
    if (padsToSame_) return positions * strides_[axis];
    return (positions - 1) * strides_[axis] + extra + reach(axis) - padding(axis);
  }

 private:
  Expr reach(size_t axis) const { return (kernel_[axis] - 1) * dilations_[axis] + 1; }
  Expr padding(size_t axis) const { return Expr(pads_[axis]) + pads_[axis + rank()]; }

  Dims kernel_;
  Ints strides_, dilations_, pads_;
  bool padsToSame_, roundsUp_;
};

Dims kernelOf(const Context& c, size_t weights) {
  const Ints stated = c.integers("kernel_shape");
  return stated.empty() ? slice(c.dims(weights, 2), 2) : Dims(stated.begin(), stated.end());
}

/// The input as [batch, channels, spatial…], wherever its channels are.
Dims channelsFirst(const Context& c, const Window& window) {
  Dims dims = c.input(0).dims.value_or(unknownDims(window.rank() + 2));
  require(dims.size() == window.rank() + 2, "a kernel of rank {} needs an input of rank {}, not {}",
          window.rank(), window.rank() + 2, dims.size());
  if (c.integer("channels_last", 0) != 0) std::rotate(dims.begin() + 1, dims.end() - 1, dims.end());
  return dims;
}

void slide(Context& c, const Window& window, Dims dims) {
  for (size_t axis = 0; axis < window.rank(); ++axis) {
    const Expr size = std::exchange(dims[axis + 2], window.positions(dims[axis + 2], axis));
    if (surelyAtMost(dims[axis + 2], 0) && surelyLess(0, size)) {
      throw Contradiction{{"the window is larger than the input's size of {}", size.text()}};
    }
  }
  if (c.integer("channels_last", 0) != 0)
    std::rotate(dims.begin() + 1, dims.begin() + 2, dims.end());
  c.setDims(std::move(dims));
}

void spread(Context& c, const Window& window, Dims dims) {
  const Ints extra = c.integers("output_padding", Ints(window.rank()));
  const Ints stated = c.integers("output_shape");
  require(extra.size() == window.rank() && (stated.empty() || stated.size() >= window.rank()),
          "output_padding or output_shape does not match the kernel");
  for (size_t axis = 0; axis < window.rank(); ++axis) {
    dims[axis + 2] = stated.empty() ? window.covered(dims[axis + 2], axis, extra[axis])
                                    : stated[stated.size() - window.rank() + axis];
  }
  c.setDims(std::move(dims));
}

void transposedConvolution(Context& c) {
  const Window window(c, kernelOf(c, 1));
  Dims dims = channelsFirst(c, window);
  sameSize(dims[1], c.dim(1, 0));
  dims[1] = c.dim(1, 1) * c.integer("group", 1);
  spread(c, window, std::move(dims));
}

void maxUnpool(Context& c) {
  if (c.has(2)) return c.setDims(c.sizes(2));
  const Window window(c, kernelOf(c, SIZE_MAX));
  spread(c, window, channelsFirst(c, window));
}

void columnsToImage(Context& c) {
  c.setDims(joined({c.dim(0, 0), divideEvenly(c.dim(0, 1), product(c.sizes(2)))}, c.sizes(1)));
}

void causalConvolution(Context& c) {
  c.setDims({c.dim(0, 0), c.dim(0, 1), (c.dim(1, -1) - 1) * c.integer("dilation", 1)}, 1);
  sameShape(c);
}

}  // namespace

ShapeRule convolutionOf(size_t weights) {
  return [weights](Context& c) {
    const Window window(c, kernelOf(c, weights));
    Dims dims = channelsFirst(c, window);
    sameSize(dims[1], c.dim(weights, 1) * c.integer("group", 1));
    dims[1] = c.dim(weights, 0);
    slide(c, window, std::move(dims));
  };
}

void pooling(Context& c) {
  c.output(1).type = DataType::Int64;
  const Window window(c, kernelOf(c, SIZE_MAX));
  slide(c, window, channelsFirst(c, window));
  c.output(1).dims = c.output().dims;
}

void globalPooling(Context& c) {
  Dims dims = c.dims(0, 2);
  const int shift = c.integer("channels_last", 0) != 0 ? 1 : 0;
  std::fill(dims.begin() + 2 - shift, dims.end() - shift, 1);
  c.setDims(std::move(dims));
}

void addWindowRules(RuleTable& table) {
  table.add("Conv DeformConv", convolutionOf(1));
  table.add("ConvInteger", convolutionOf(1), kInt32);
  table.add("QLinearConv", convolutionOf(3), {.likeInput = 7});
  table.add("ConvTranspose", transposedConvolution);
  table.add("CausalConvWithState", causalConvolution);
  table.add("AveragePool LpPool MaxPool", pooling);
  table.add("GlobalAveragePool GlobalLpPool GlobalMaxPool", globalPooling);
  table.add("MaxUnpool", maxUnpool);
  table.add("Col2Im", columnsToImage);
}

}  // namespace tilescope::rules

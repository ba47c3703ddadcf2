#pragma once

#include "kernels/common/records.h"

namespace tilescope::broadcast {

/// The tiling bytes. Tensor 0 is the input, and tensor 1 the output.
struct Record {
  RowTiles tiles;
  int64_t rowElements;
  int64_t elementBytes;
  int64_t inputTileBytes;
  int64_t outputTileBytes;
  int64_t streaming;
  /// From an output element to its input element. Repeated axes, whose stride is 0, alternate with
  /// the others. A *run* is one whole last axis.
  Axes axes;

  /// How many whole runs lie between two output elements and differ along one axis only.
  TS_KERNEL_FN int64_t wholeRuns(int64_t begin, int64_t end) const {
    const int64_t run = axes.lastExtent();
    if (axes.rank == 1 || begin % run != 0) return 0;
    const int64_t extent = axes.extents[axes.rank - 2];
    return lesser((end - begin) / run, extent - begin / run % extent);
  }
};

}  // namespace tilescope::broadcast

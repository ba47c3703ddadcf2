#pragma once

#include "kernels/common/records.h"

namespace tilescope::split {

/// The tiling bytes are this and two arrays of int64_t. The first has where each output starts in
/// an input row, and then the row's end, in bytes. The second has, for each output, the output
/// after its group. Tensor 0 is the input, and tensor 1 + i is output i.
struct Record {
  RowTiles tiles;
  int64_t rowBytes;
  int64_t outputs;
  int64_t tileBytes;
  int64_t streaming;
};

}  // namespace tilescope::split

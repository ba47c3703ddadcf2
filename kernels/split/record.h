#pragma once

#include "kernels/common/core_share.h"

namespace tilescope::split {

/// The tiling bytes are this, then a Column for each output. Tensor 0 is the input, and tensor
/// 1 + i is output i.
struct Record {
  RowTiles tiles;
  int64_t rowBytes;
  int64_t outputs;
};

/// One output's part of an input row.
struct Column {
  int64_t offsetBytes;
  int64_t widthBytes;
  /// The output after the last one of this output's group.
  int64_t groupEnd;
};

}  // namespace tilescope::split

#pragma once

#include "kernels/common/core_share.h"

namespace tilescope::mean {

enum class SourceType : int64_t { Float32, Float16, BFloat16 };

/// The tiling bytes. Tensor 0 is the matrix, and tensor 1 its row means.
struct Record {
  RowTiles tiles;
  int64_t columns;
  int64_t colsPerTile;
  SourceType sourceType;
  int64_t accumulateInFloat16;

  int64_t chunksPerRow() const { return (columns - 1) / colsPerTile + 1; }

  /// On the host: a sum for each chunk of a tile's rows, then room for one chunk's partial sums.
  int64_t hostSumCount() const { return tiles.rowsPerTile * chunksPerRow(); }
  int64_t hostScratchBytes() const {
    return 4 * (hostSumCount() + std::max(colsPerTile, chunksPerRow()) / 2 + 1024);
  }
};

}  // namespace tilescope::mean

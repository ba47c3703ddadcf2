#pragma once

#include "kernels/common/records.h"

namespace tilescope::mean {

/// How the matrix lies in memory.
enum Layout {
  kRows,       ///< The reduced axes are last.
  kColumns,    ///< The last axis is kept, so neighbouring rows are neighbours in memory.
  kScattered,  ///< The last axis is reduced, and so is one before a kept axis.
};

/// The tiling bytes. Tensor 0 is the input, and tensor 1 the means of its rows. If cores divide
/// rows, tensor 2 holds the sum of each chunk of each row, chunk by chunk.
struct Record {
  RowTiles tiles;
  int64_t columns;
  int64_t colsPerTile;
  int64_t sourceType;
  int64_t accumulateInFloat16;
  int64_t layout;
  /// From a row and from a column to their offsets in the input, which add up.
  Axes kept, reduced;
  /// 1/n, rounded to the accumulator's type.
  float scale;
  float unused;
  /// 1 on the 950, whose ReduceSum may store a whole block, and so needs its target aligned.
  int64_t alignsSums;

  TS_KERNEL_FN int64_t chunksPerRow() const { return (columns - 1) / colsPerTile + 1; }

  /// Floats for one sum per row of a tile, with room for the widest vector.
  TS_KERNEL_FN int64_t hostLineLength() const { return (tiles.rowsPerTile + 15) / 16 * 16 + 16; }
};

/// The UB that our Ascend C kernel needs beside its tiles.
struct Workspace {
  int64_t castBytes, workBytes, sumBytes;
};

TS_KERNEL_FN Workspace workspaceOf(int64_t rows, int64_t columns, int64_t sourceBytes) {
  return {sourceBytes == 4 ? 0 : (columns + 15) / 16 * 64, ((columns + 63) / 64 + 7) / 8 * 32,
          (rows + 7) / 8 * 32};
}

}  // namespace tilescope::mean

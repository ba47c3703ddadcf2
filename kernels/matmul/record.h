#pragma once

#include "kernels/common/records.h"

namespace tilescope::matmul {

/// Lines of a fractal, the unit of 512 bytes that the cube works in.
constexpr int64_t kFractalLines = 16;
constexpr int64_t kFractalBytes = 512;

/// CANN's TCubeTiling, with its names and its layout.
struct CubeTiling {
  int32_t usedCoreNum, M, N, Ka, Kb;
  int32_t singleCoreM, singleCoreN, singleCoreK;
  int32_t baseM, baseN, baseK;
  int32_t depthA1, depthB1, stepM, stepN;
  int32_t isBias, transLength, iterateOrder;
  int32_t shareMode, shareL1Size, shareL0CSize, shareUbSize;
  int32_t batchM, batchN, singleBatchM, singleBatchN;
  int32_t stepKa, stepKb, depthAL1CacheUB, depthBL1CacheUB;
  int32_t dbL0A, dbL0B, dbL0C;
  /// Batched layouts and the 950's scales, which stay 0.
  int32_t unused[17];
};

/// Rows and columns of one matrix of C.
struct Region {
  int64_t batch;
  int64_t row, rows;
  int64_t column, columns;
};

/// The tiling bytes. The tensors are A, B, the bias, which may be empty, and C.
struct Record {
  CubeTiling cube;
  int32_t batch;
  int32_t sourceType;
  int32_t transposesA, transposesB;

  /// Parts are dealt round the blocks, down C's rows first, as in the vendor's samples.
  TS_KERNEL_FN int64_t parts() const { return static_cast<int64_t>(batch) * cube.usedCoreNum; }
  TS_KERNEL_FN Region part(int64_t index) const {
    const int64_t down = (cube.M - 1) / cube.singleCoreM + 1;
    const int64_t within = index % cube.usedCoreNum;
    const int64_t row = within % down * cube.singleCoreM;
    const int64_t column = within / down * cube.singleCoreN;
    return {index / cube.usedCoreNum, row, lesser(cube.singleCoreM, cube.M - row), column,
            lesser(cube.singleCoreN, cube.N - column)};
  }

  TS_KERNEL_FN int64_t blocksDown(const Region& part) const {
    return (part.rows - 1) / cube.baseM + 1;
  }
  TS_KERNEL_FN int64_t blocksAcross(const Region& part) const {
    return (part.columns - 1) / cube.baseN + 1;
  }

  /// A part's base blocks in their order: by groups of `stepN` columns, and within a group row by
  /// row. `iterateOrder` 1 swaps the roles.
  TS_KERNEL_FN Region block(const Region& part, int64_t index) const {
    const bool isDown = cube.iterateOrder == 0;
    const int64_t step = isDown ? cube.stepN : cube.stepM;
    const int64_t length = isDown ? blocksDown(part) : blocksAcross(part);
    const int64_t first = index / (step * length) * step;
    const int64_t width = lesser(step, (isDown ? blocksAcross(part) : blocksDown(part)) - first);
    const int64_t within = index - first * length;
    const int64_t row = (isDown ? within / width : first + within % width) * cube.baseM;
    const int64_t column = (isDown ? first + within % width : within / width) * cube.baseN;
    return {part.batch, part.row + row, lesser(cube.baseM, part.rows - row), part.column + column,
            lesser(cube.baseN, part.columns - column)};
  }
};

}  // namespace tilescope::matmul

#pragma once

// How the CPU reads a Record. The tiler sizes its scratch memory by this too.

#include "kernels/matmul/record.h"

namespace tilescope::matmul {

struct HostBlocks {
  /// With up to so many rows in a part, packing B would cost more than it saves.
  static constexpr int64_t kFewRows = 12;
  /// Sums of so many products of int8 are still exact as floats.
  static constexpr int64_t kDeepest = 1024;
  /// Bounds the sums that wait to be rounded.
  static constexpr int64_t kRowsAtOnce = 2048;
  /// A panel of B is at most so wide, on any instruction set.
  static constexpr int64_t kWidestPanel = 64;
  /// Lines that are widened at once, before they are transposed.
  static constexpr int64_t kLinesAtOnce = 16;

  /// One block of A is `rows` × `depth`, and one of B `depth` × `columns`.
  int64_t rows, columns, depth;
  int64_t partRows;
  bool sumsInPlace;

  explicit HostBlocks(const Record& record)
      : rows(lesser(record.cube.baseM, record.cube.singleCoreM)),
        columns(lesser(int64_t{record.cube.baseN} * record.cube.stepN, record.cube.singleCoreN)),
        depth(lesser(lesser(int64_t{record.cube.baseK} * record.cube.stepKb, kDeepest),
                     record.cube.Ka)),
        partRows(lesser(record.cube.singleCoreM, kRowsAtOnce)),
        sumsInPlace(record.sourceType == kFloat32) {}

  /// Whole cache lines, and no power of two, whose rows would compete for the same sets.
  static int64_t pitchFor(int64_t length) { return (length + 31) / 32 * 32 + 16; }

  // In floats.
  int64_t sizeOfA() const { return rows * pitchFor(depth); }
  int64_t sizeOfB() const { return depth * (pitchFor(columns) + kWidestPanel); }
  int64_t sizeOfSums() const { return sumsInPlace ? 0 : partRows * pitchFor(columns); }
  int64_t sizeOfBias() const { return pitchFor(columns) + kWidestPanel; }
  int64_t sizeOfLines() const { return kLinesAtOnce * pitchFor(greater(depth, rows)); }
  int64_t scratchBytes() const {
    return 4 * (sizeOfA() + 2 * sizeOfB() + sizeOfSums() + sizeOfBias() + sizeOfLines());
  }
};

}  // namespace tilescope::matmul

#pragma once

// The parts that tiling records share. Device compilers read records too, so they hold only
// integers and float, and use no library.

#ifndef TS_KERNEL_FN
#include <cstdint>
#define TS_KERNEL_FN inline
#endif

namespace tilescope {

TS_KERNEL_FN int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }
TS_KERNEL_FN int64_t greater(int64_t a, int64_t b) { return a < b ? b : a; }

/// The element type of a kernel that computes with numbers.
enum SourceType { kFloat32, kFloat16, kBFloat16, kInt8 };

/// Items dealt to cores: each takes `length`, and the last takes `tail`.
struct CoreShare {
  int64_t length;
  int64_t cores;
  int64_t tail;

  /// Rounding up can idle cores: 9 items on 4 cores use 3.
  static TS_KERNEL_FN CoreShare of(int64_t items, int64_t maxCores) {
    if (items == 0) return {0, 0, 0};
    const int64_t length = (items - 1) / maxCores + 1;
    const int64_t cores = (items - 1) / length + 1;
    return {length, cores, items - (cores - 1) * length};
  }

  TS_KERNEL_FN int64_t items() const { return (cores - 1) * length + tail; }

  /// A core past the last one gets an empty range.
  TS_KERNEL_FN int64_t begin(int64_t core) const { return core < cores ? core * length : 0; }
  TS_KERNEL_FN int64_t end(int64_t core) const {
    return core < cores ? core * length + (core == cores - 1 ? tail : length) : 0;
  }
};

/// Rows dealt to cores, and each core's rows cut into tiles.
struct RowTiles {
  CoreShare share;
  int64_t rowsPerTile;
  int64_t buffers;
  /// Blocks that divide the same rows between them. Always 1 on an NPU.
  int64_t coresPerRow;

  TS_KERNEL_FN int64_t begin(int64_t block) const { return share.begin(block / coresPerRow); }
  TS_KERNEL_FN int64_t end(int64_t block) const { return share.end(block / coresPerRow); }
  TS_KERNEL_FN int64_t part(int64_t block) const { return block % coresPerRow; }
};

constexpr int64_t kMaxRank = 16;

/// Leads from a flat index to an offset in a tensor. The rank is at least 1.
struct Axes {
  int64_t rank;
  int64_t extents[kMaxRank];
  int64_t strides[kMaxRank];

  TS_KERNEL_FN int64_t lastExtent() const { return extents[rank - 1]; }
  TS_KERNEL_FN int64_t lastStride() const { return strides[rank - 1]; }

  /// How many indices from `index` on differ only along the last axis.
  TS_KERNEL_FN int64_t restOfRun(int64_t index) const {
    return lastExtent() - index % lastExtent();
  }

  TS_KERNEL_FN int64_t offsetOf(int64_t index) const {
    int64_t offset = 0;
    for (int64_t axis = rank - 1; axis > 0; --axis) {
      offset += index % extents[axis] * strides[axis];
      index /= extents[axis];
    }
    return offset + index * strides[0];
  }
};

}  // namespace tilescope

#pragma once

#include <algorithm>
#include <cstdint>

namespace tilescope {

/// Items dealt to cores: each takes `length`, and the last takes `tail`. Part of tiling records.
struct CoreShare {
  int64_t length = 0;
  int64_t cores = 0;
  int64_t tail = 0;

  /// Rounding up can idle cores: 9 items on 4 cores use 3.
  static CoreShare of(int64_t items, int64_t maxCores) {
    if (items == 0) return {};
    const int64_t length = (items - 1) / maxCores + 1;
    const int64_t cores = (items - 1) / length + 1;
    return {length, cores, items - (cores - 1) * length};
  }

  /// A core past the last one gets an empty range.
  int64_t begin(int64_t core) const { return core < cores ? core * length : 0; }
  int64_t end(int64_t core) const {
    return core < cores ? core * length + (core == cores - 1 ? tail : length) : 0;
  }
};

/// Rows dealt to cores, and each core's rows cut into tiles. Part of tiling records.
struct RowTiles {
  CoreShare share;
  int64_t rowsPerTile = 0;

  /// Calls `visit(firstRow, rowCount)` for each tile of one core.
  template <typename Visit>
  void forEach(int64_t core, const Visit& visit) const {
    const int64_t end = share.end(core);
    for (int64_t row = share.begin(core); row < end; row += rowsPerTile) {
      visit(row, std::min(rowsPerTile, end - row));
    }
  }
};

}  // namespace tilescope

#pragma once

#include <array>

#include "kernels/common/core_share.h"

namespace tilescope::broadcast {

inline constexpr int64_t kMaxRank = 16;

/// The tiling bytes. Tensor 0 is the input, and tensor 1 the output.
struct Record {
  RowTiles tiles;
  int64_t rowElements;
  int64_t elementBytes;
  /// Neighbouring axes that are both repeated, or both not, are joined. At least 1.
  int64_t rank;
  std::array<int64_t, kMaxRank> extents;
  /// 0 along a repeated axis.
  std::array<int64_t, kMaxRank> inputStrides;
};

}  // namespace tilescope::broadcast

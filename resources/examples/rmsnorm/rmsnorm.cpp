// On the CPU. The entry is called once for each block.

#include <tilescope/backend_abi.h>

#include <algorithm>
#include <cmath>

#include "rmsnorm.h"

static float sumOfSquares(const float* row, int64_t columns) {
  float sums[LANES] = {};
  int64_t column = 0;
  for (; column + LANES <= columns; column += LANES) {
    for (int lane = 0; lane < LANES; ++lane) sums[lane] += row[column + lane] * row[column + lane];
  }
  float sum = 0;
  for (; column < columns; ++column) sum += row[column] * row[column];
  for (const float part : sums) sum += part;
  return sum;
}

extern "C" TS_EXPORT void rmsnorm_kernel(const TsBlock* block) {
  const Tiling& tiling = *static_cast<const Tiling*>(block->tiling);
  const auto* gamma = static_cast<const float*>(block->tensors[1]);
  const int64_t end = std::min(tiling.rows, (block->index + 1) * tiling.rowsPerCore);
  for (int64_t row = block->index * tiling.rowsPerCore; row < end; ++row) {
    const float* x = static_cast<const float*>(block->tensors[0]) + row * tiling.columns;
    float* y = static_cast<float*>(block->tensors[2]) + row * tiling.columns;
    const float scale =
        1 / std::sqrt(sumOfSquares(x, tiling.columns) * tiling.inverseColumns + tiling.epsilon);
    for (int64_t i = 0; i < tiling.columns; ++i) y[i] = x[i] * scale * gamma[i];
  }
}

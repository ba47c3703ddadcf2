// What every result must equal. It runs on the host as one block, with the default config's tiling.

#include <tilescope/backend_abi.h>

#include <cmath>

#include "rmsnorm.h"

extern "C" TS_EXPORT void rmsnorm_reference(const TsBlock* block) {
  const Tiling& tiling = *static_cast<const Tiling*>(block->tiling);
  const auto* x = static_cast<const float*>(block->tensors[0]);
  const auto* gamma = static_cast<const float*>(block->tensors[1]);
  auto* y = static_cast<float*>(block->tensors[2]);
  for (int64_t row = 0; row < tiling.rows; ++row, x += tiling.columns, y += tiling.columns) {
    double sum = 0;
    for (int64_t i = 0; i < tiling.columns; ++i) sum += double{x[i]} * x[i];
    const double root = std::sqrt(sum / tiling.columns + tiling.epsilon);
    for (int64_t i = 0; i < tiling.columns; ++i) y[i] = static_cast<float>(x[i] / root * gamma[i]);
  }
}

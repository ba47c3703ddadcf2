// On a GPU. A block's threads work on one row at a time.

#include <cstdint>

#include "rmsnorm.h"

constexpr int kThreads = 8 * LANES;

extern "C" __global__ void rmsnorm_kernel(const float* x, const float* gamma, float* y,
                                          const Tiling* record) {
  __shared__ float sums[kThreads / 32];
  const Tiling tiling = *record;
  const int64_t begin = blockIdx.x * tiling.rowsPerCore;
  for (int64_t row = begin; row < begin + tiling.rowsPerCore && row < tiling.rows; ++row) {
    const int64_t start = row * tiling.columns;
    float sum = 0;
    for (int64_t i = threadIdx.x; i < tiling.columns; i += kThreads) {
      sum += x[start + i] * x[start + i];
    }
    for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0U, sum, distance);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;
    __syncthreads();
    sum = 0;
    for (const float part : sums) sum += part;
    __syncthreads();
    const float scale = 1 / sqrtf(sum * tiling.inverseColumns + tiling.epsilon);
    for (int64_t i = threadIdx.x; i < tiling.columns; i += kThreads) {
      y[start + i] = x[start + i] * scale * gamma[i];
    }
  }
}

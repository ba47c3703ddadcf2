#pragma once

// What the CUDA kernels share. NVRTC compiles them, so they use no library.

#include <cstdint>

#define TS_KERNEL_FN __device__ __forceinline__

#include "kernels/common/records.h"

namespace tilescope {

constexpr int kWarp = 32;
constexpr int kMostThreads = 1024;

/// The widest load or store.
template <typename T>
struct alignas(16) Vector {
  static constexpr int kLanes = 16 / sizeof(T);
  T lanes[kLanes];
};

/// The addresses of all tensors, which follow the tiling bytes.
TS_KERNEL_FN void* const* tensorsAfter(const void* end) { return static_cast<void* const*>(end); }

/// Calls `use(i, load(i))` for `first`, `first + stride` and so on. Several loads are under way at
/// once, since a block's threads alone are too few to keep the memory busy.
template <int kAtOnce, typename Load, typename Use>
TS_KERNEL_FN void forEachLoaded(int64_t first, int64_t end, int64_t stride, Load load, Use use) {
  int64_t i = first;
  for (; i + (kAtOnce - 1) * stride < end; i += kAtOnce * stride) {
    decltype(load(i)) values[kAtOnce];
#pragma unroll
    for (int k = 0; k < kAtOnce; ++k) values[k] = load(i + k * stride);
#pragma unroll
    for (int k = 0; k < kAtOnce; ++k) use(i + k * stride, values[k]);
  }
  for (; i < end; i += stride) use(i, load(i));
}

}  // namespace tilescope

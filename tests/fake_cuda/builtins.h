#pragma once

// As much of CUDA C++ as our kernels use, for the host's compiler.

#include <cmath>
#include <cstring>
#include <utility>

#include "threads.h"

#define __global__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(threads)
#define __shared__ static
#define threadIdx (fake_cuda::gpu->thread)
#define blockIdx (fake_cuda::gpu->block)
#define blockDim (fake_cuda::gpu->threads)
#define gridDim (fake_cuda::gpu->blocks)

namespace fake_cuda {

static Machine* gpu;

template <typename To, typename From>
To withBitsOf(From value) {
  To to;
  std::memcpy(&to, &value, sizeof to);
  return to;
}

template <typename... Parameters, size_t... kIndices>
void callWith(void (*kernel)(Parameters...), void** places, std::index_sequence<kIndices...>) {
  kernel(*static_cast<Parameters*>(places[kIndices])...);
}

template <typename... Parameters>
void call(void (*kernel)(Parameters...), Machine* machine, void** places) {
  gpu = machine;
  callWith(kernel, places, std::index_sequence_for<Parameters...>());
}

}  // namespace fake_cuda

inline void __syncthreads() { fake_cuda::gpu->syncThreads(); }
inline float __uint_as_float(uint32_t bits) { return fake_cuda::withBitsOf<float>(bits); }
inline uint32_t __float_as_uint(float value) { return fake_cuda::withBitsOf<uint32_t>(value); }

template <typename T>
T __shfl_xor_sync(unsigned /*mask*/, T value, int distance) {
  using namespace fake_cuda;
  return withBitsOf<T>(gpu->shuffle(withBitsOf<uint32_t>(value), (threadIdx.x ^ distance) % 32));
}

template <typename T>
T atomicAdd(T* to, T value) {
  return std::exchange(*to, *to + value);
}

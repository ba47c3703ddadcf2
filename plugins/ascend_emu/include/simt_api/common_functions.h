// SIMT on the Ascend 950, for Tilescope's emulator. Plain loads and stores through a pointer are
// not checked; atomics are.
#pragma once

#include "kernel_operator.h"

#define __simt_vf__
#define __simt_callee__
#define __launch_bounds__(threads)

struct dim3 {
  uint32_t x, y, z;

  constexpr dim3(uint32_t count = 1) : x(count), y(1), z(1) {}
};

#define threadIdx (dim3(static_cast<uint32_t>(::ts_emu::core->threadIndex())))
#define blockDim (dim3(static_cast<uint32_t>(::ts_emu::core->threadCount())))
#define blockIdx (dim3(static_cast<uint32_t>(::ts_emu::core->blockIndex())))
#define gridDim (dim3(static_cast<uint32_t>(::ts_emu::core->blockCount())))

namespace ts_emu {

/// Lets a call with any number of arguments know its place.
struct Threads {
  Threads(dim3 size, TS_HERE) : count(size.x), place(where) {}

  int64_t count;
  Where place;
};

template <typename T>
const void* pointerIn(const T& argument) {
  if constexpr (std::is_pointer_v<T>) return argument;
  return nullptr;
}

}  // namespace ts_emu

template <auto kFunction, typename... Arguments>
void asc_vf_call(ts_emu::Threads threads, Arguments... arguments) {
  auto body = [&] { kFunction(arguments...); };
  const void* const pointers[] = {nullptr, ts_emu::pointerIn(arguments)...};
  ts_emu::core->runThreads(
      threads.count, pointers, 1 + sizeof...(arguments),
      [](void* context) { (*static_cast<decltype(body)*>(context))(); }, &body, threads.place);
}

// What the fake bisheng turns kernel<<<…>>>(…) into.
#pragma once

#include <initializer_list>

#include "kernel_operator.h"

extern "C" __global__ void fake_cann_launch(void (*attach)(ts_emu::Machine*), void* entry,
                                            ts_emu::KernelKind kind, uint32_t blocks,
                                            uint32_t ubBytes, void* stream, void* const* arguments,
                                            size_t count);

template <typename Kernel>
void launchOnFake(Kernel* kernel, uint32_t blocks, uint32_t ubBytes, void* stream,
                  std::initializer_list<void*> arguments) {
  fake_cann_launch(ts_emu::attach, reinterpret_cast<void*>(kernel), ts_emu::kKernelKind, blocks,
                   ubBytes, stream, arguments.begin(), arguments.size());
}

#pragma once

#include <cstdint>

namespace fake_cuda {

struct Index {
  unsigned x = 0, y = 0, z = 0;
};

/// What a kernel sees of the GPU.
struct Machine {
  Index thread, block, threads, blocks;
  void* shared = nullptr;
  void (*syncThreads)() = nullptr;
  uint32_t (*shuffle)(uint32_t value, unsigned lane) = nullptr;
  float (*widen)(uint16_t half) = nullptr;
  uint16_t (*narrow)(float value) = nullptr;
};

using Entry = void (*)(Machine* machine, void** parameters);

/// Runs the blocks in turn, each thread until it must wait. False if threads wait for ever, or
/// write past their shared memory.
bool launch(Entry entry, unsigned blocks, unsigned threads, unsigned sharedBytes,
            void** parameters);

}  // namespace fake_cuda

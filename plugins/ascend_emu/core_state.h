#pragma once

#include "ascend_emu/buffers.h"
#include "ascend_emu/global_port.h"
#include "ascend_emu/local_memory.h"
#include "base/backend_abi.h"
#include "soc/soc.h"

namespace tilescope::emu {

/// The parts of one core that its calls work on.
struct CoreState {
  struct AtomicMode {
    Atomic kind = Atomic::None;
    Element element;
    Where where = Where();
  };

  CoreState(int64_t chip, bool isCubeCore, int64_t block, GlobalMemory& memory, Registers& own,
            Warnings& allWarnings, TsCoreCounts& ownCounts, Recording* recording)
      : architecture(chip),
        isCube(isCubeCore),
        registers(own),
        warnings(allWarnings),
        counts(ownCounts),
        ub(Space::Ub, wholeUbBytes(chip), hazards, warnings),
        buffers(ub.size(), events, warnings),
        recorder(recording, memory, hazards),
        global(memory, block, hazards, warnings, recorder) {}

  /// UB for a place that is in no memory of a cube core.
  LocalMemory& memoryOf(const Local& place) {
    if (place.space <= Space::Ub) return ub;
    return cubeMemories
        .try_emplace(place.space, place.space, bytesIn(place.space), hazards, warnings)
        .first->second;
  }

  int64_t architecture;
  bool isCube;
  Registers& registers;
  Warnings& warnings;
  TsCoreCounts& counts;
  Hazards hazards;
  Events events{hazards, warnings};
  LocalMemory ub;
  Buffers buffers;
  Recorder recorder;
  GlobalPort global;
  AtomicMode atomic;
  /// Of the present call, if it runs in repeats.
  int64_t repeats = 0;
  /// Each is made as it is first used.
  std::map<Space, LocalMemory> cubeMemories;
  /// For each 512 B of L0C, whether an Mmad has handed them to Fixpipe by its `unitFlag`.
  std::vector<bool> fullUnits = std::vector<bool>(bytesIn(Space::L0C) / 512);
};

}  // namespace tilescope::emu

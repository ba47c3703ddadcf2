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

  CoreState(int64_t chip, int64_t block, GlobalMemory& memory, Registers& own,
            Warnings& allWarnings, TsCoreCounts& ownCounts)
      : architecture(chip),
        registers(own),
        warnings(allWarnings),
        counts(ownCounts),
        ub(wholeUbBytes(chip), hazards, warnings),
        buffers(ub.size(), events, warnings),
        global(memory, block, hazards, warnings) {}

  int64_t architecture;
  Registers& registers;
  Warnings& warnings;
  TsCoreCounts& counts;
  Hazards hazards;
  Events events{hazards, warnings};
  LocalMemory ub;
  Buffers buffers;
  GlobalPort global;
  AtomicMode atomic;
};

}  // namespace tilescope::emu

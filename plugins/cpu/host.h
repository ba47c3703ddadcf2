#pragma once

// What depends on the processor and the system.

#include <cstddef>

#include "base/result.h"

namespace tilescope {

std::string processorName();
std::string systemName();

/// The best one, or the one that $TILESCOPE_CPU_TARGET names. The kernels then use it.
Result<std::string> chooseInstructionSet();

/// Aligned for any vector; null if there is no room. std::free releases it.
void* allocateAligned(size_t bytes);

/// Takes a line out of every cache.
void evict(const std::byte* line);

}  // namespace tilescope

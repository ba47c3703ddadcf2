#pragma once

#include "ascend_emu/unified_buffer.h"

namespace tilescope::emu {

/// Checks a vector instruction and carries it out. It has been issued to the Hazards.
void runVectorCall(const VectorCall& call, UnifiedBuffer& ub, Where where);

/// Whether the 950 stores the call's one result as an aligned block, as it does for a ReduceSum of
/// two to four vectors.
bool storesWholeBlock(const VectorCall& call);

/// Adds `count` elements to those at `sums`.
void addTo(std::byte* sums, const std::byte* values, Element element, int64_t count);

/// Throws unless the element is of one of `types`.
void requireType(const char* instruction, Element element, std::initializer_list<Type> types,
                 Where where);

}  // namespace tilescope::emu

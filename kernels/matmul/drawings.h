#pragma once

#include "kernels/matmul/record.h"
#include "op/drawing.h"

namespace tilescope::matmul {

/// One matrix of C, cut among the cores.
Drawing drawParts(const Record& record);
/// The first part's base blocks, in their order.
Drawing drawBlocks(const Record& record);

}  // namespace tilescope::matmul

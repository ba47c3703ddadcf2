#pragma once

// What a tiling takes of a cube core, and the rules of the vendor's manual that it must meet.

#include "kernels/matmul/problem.h"
#include "op/plan.h"

namespace tilescope::matmul {

/// What `baseK` must be a multiple of.
int64_t depthMultipleOf(const Problem& problem);

std::vector<CoreBuffer> cubeBuffersOf(const Problem& problem, const CubeTiling& tiling);

Status checkParts(const CubeTiling& tiling, int64_t cores);
/// All the other rules. An error names the buffer or the rule.
Status checkBlocks(const Problem& problem, const CubeTiling& tiling, const Soc& soc);

}  // namespace tilescope::matmul

#pragma once

// A rough time on a 910B for an operator that has no model of its own.

#include "analysis/work.h"
#include "soc/soc.h"

namespace tilescope {

/// False for a node that only renames or describes a tensor, or that runs a subgraph.
bool launchesKernel(const Node& node);

double estimateKernelUs(const Work& work, const Soc& soc);

}  // namespace tilescope

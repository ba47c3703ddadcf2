#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// The nodes, inside a box for each frame.
std::string dotOf(const Analysis& analysis, const std::vector<NodeId>& nodes);

}  // namespace tilescope

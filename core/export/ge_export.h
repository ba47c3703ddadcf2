#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// A `ge_proto` dump of the graph as GE leaves it: each cluster moved into its frame.
Result<std::string> makeGeDump(const Analysis& analysis);

}  // namespace tilescope

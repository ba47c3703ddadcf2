#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// "Clusters: 2 static, 3 dynamic; 45.2% of 31 nodes are static (estimated), with 5.6% of 2
/// GFLOPs".
Message partitionSummary(const Analysis& analysis);

/// The file's warnings, then the cut's, then what ATC may not parse.
std::vector<Message> warningsOf(const Analysis& analysis);

}  // namespace tilescope

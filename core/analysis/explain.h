#pragma once

#include <stop_token>

#include "analysis/explanation.h"

namespace tilescope {

/// Empty for a node that is not dynamic.
Chain explainNode(const Analysis& analysis, NodeId id);

/// Cuts the graph again for each likely set of causes. The only error is `Cancelled`.
Result<Explanation> explainGraph(const Analysis& analysis, const std::stop_token& stop = {});

}  // namespace tilescope

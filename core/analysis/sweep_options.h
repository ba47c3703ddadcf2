#pragma once

#include <stop_token>

#include "analysis/sweep.h"

namespace tilescope {

/// Tries every sort with every threshold at which a cluster could change sides, under the current
/// binding and under each of `bindings`, which add to it.
Result<Sweep> sweepOptions(const Analysis& analysis, const std::vector<Binding>& bindings = {},
                           const HostCostModel& costs = {}, const std::stop_token& stop = {});

}  // namespace tilescope

#pragma once

#include <stop_token>

#include "analysis/geared_model.h"

namespace tilescope {

/// Plans gears at which the model can run. Each is inferred and cut. Where a node refuses one, the
/// sizes are aligned or capped, or requests are left uncovered, and a warning names the node.
Result<GearPlan> fitGears(const GearedModel& model, const Requests& requests, int64_t budget,
                          GearRules rules, const std::stop_token& stop = {});

}  // namespace tilescope

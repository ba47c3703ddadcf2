#pragma once

#include "analysis/gear_plan.h"
#include "analysis/sweep.h"
#include "op/drawing.h"

namespace tilescope {

/// A bar chart of the estimated host time. Patch i is row i of the sweep, and the recommended one
/// stands out.
Drawing drawSweep(const Sweep& sweep);
/// A bar chart in which patch i is the waste with i + 1 gears. The last one stands out.
Drawing drawWaste(const GearPlan& plan);

}  // namespace tilescope

#pragma once

#include "analysis/gear_plan.h"
#include "analysis/sweep.h"
#include "op/drawing.h"
#include "profile/profile_report.h"

namespace tilescope {

/// A bar chart of the estimated host time. Patch i is row i of the sweep, and the recommended one
/// stands out.
Drawing drawSweep(const Sweep& sweep);
/// The operators that take most of a profile's time.
Drawing drawOperatorShares(const ProfileReport& report);

/// A bar chart in which patch i is the waste with i + 1 gears. The last one stands out.
Drawing drawWaste(const GearPlan& plan);

}  // namespace tilescope

#pragma once

#include "analysis/explanation.h"
#include "analysis/gear_plan.h"
#include "analysis/sweep.h"
#include "op/drawing.h"
#include "profile/profile_report.h"

namespace tilescope {

/// One bar of `drawShares`.
struct Share {
  std::string name;
  /// From 0 to 1.
  double share;
  /// What the share amounts to.
  std::string amount;
  Drawing::Tone tone = Drawing::Tone::Blue;
};
/// Bars that lie one under another, on a scale up to 100%.
Drawing drawShares(Message title, const std::vector<Share>& shares);

/// The root causes that affect most of the dynamic nodes.
Drawing drawCauseShares(const Analysis& analysis, const Explanation& explanation);
/// A bar chart of the estimated host time. Patch i is row i of the sweep, and the recommended one
/// stands out.
Drawing drawSweep(const Sweep& sweep);
/// The operators that take most of a profile's time.
Drawing drawOperatorShares(const ProfileReport& report);

/// A bar chart in which patch i is the waste with i + 1 gears. The last one stands out.
Drawing drawWaste(const GearPlan& plan);

}  // namespace tilescope

#pragma once

#include "timeline/estimate.h"
#include "timeline/replay.h"

namespace tilescope::timeline {

/// Each gain is a share of `wholeNs`, the time of all launches.
std::vector<Advice> adviseOn(const LaunchTotals& launch, const std::vector<Site>& sites,
                             const PipeModel& model, double wholeNs);

}  // namespace tilescope::timeline

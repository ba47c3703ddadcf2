#pragma once

#include "analysis/sweep.h"
#include "run/model_run.h"

namespace tilescope {

/// Fits the two constants to the differences between cuts of one model that were timed together on
/// a chip of this name. Nothing unless the runs tell the two apart, and give both a cost above
/// zero.
std::optional<HostCostModel> fitHostCosts(const std::vector<ModelRun>& runs,
                                          const std::string& soc);

}  // namespace tilescope

#pragma once

#include "analysis/node_workload.h"
#include "session/profile_report.h"
#include "tune/cost_model.h"

namespace tilescope {

/// `analysis` may be null.
ProfileReport summariseProfile(const std::shared_ptr<const Profile>& profile,
                               const Analysis* analysis, const OperatorSet& operators);

/// The median time of each distinct kernel that is bound by memory, as the cost model assumes.
std::vector<CostSample> costSamplesOf(const Profile& profile);

}  // namespace tilescope

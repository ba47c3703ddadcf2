#pragma once

#include "analysis/node_workload.h"
#include "profile/cost_model.h"
#include "profile/profile_report.h"

namespace tilescope {

/// `analysis` may be null.
ProfileReport summariseProfile(const std::shared_ptr<const Profile>& profile,
                               const Analysis* analysis, const OperatorSet& operators);

/// The median time of each distinct kernel that is bound by memory, as the cost model assumes.
std::vector<CostSample> costSamplesOf(const Profile& profile);

}  // namespace tilescope

#pragma once

#include "measure/trial_runner.h"
#include "profile/cost_model.h"

namespace tilescope {

/// Fits the cost model to the stored trials that `spec`'s device made with its present kernels:
/// of each workload and number of blocks, the fastest.
Result<CostModel> fitToTrials(TrialRunner& runner, const RunSpec& spec);

/// The bytes and blocks of a Plan, with no time.
CostSample costOf(const Plan& plan);

}  // namespace tilescope

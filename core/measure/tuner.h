#pragma once

#include "measure/trial_runner.h"

namespace tilescope {

/// Screens Plans with a few samples each, and then measures the best of them afresh beside the
/// default. Each trial is stored as it ends, and stored ones that are not stale are not run again.
Result<SessionTuning> tuneWorkload(TrialRunner& runner, TuneSpec spec,
                                   const TuningWatcher& watch = {},
                                   const std::stop_token& stop = {});

/// How finalists are sampled.
SamplingRule finalSampling(bool coldCache);

}  // namespace tilescope

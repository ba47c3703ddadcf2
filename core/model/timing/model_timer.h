#pragma once

#include "measure/trial_runner.h"
#include "model/time_spec.h"
#include "model/timing_outcome.h"

namespace tilescope {

using TimingProgress = std::function<void(double share, const Message& step)>;

/// Builds each variant and checks its outputs, and then samples the right ones in turn. Every run
/// is stored as soon as it has ended, unless `keepsRuns` is false.
Result<TimingOutcome> timeModels(TrialRunner& runner, const TimeSpec& spec,
                                 const TimingProgress& progress, const std::stop_token& stop,
                                 bool keepsRuns = true);

}  // namespace tilescope

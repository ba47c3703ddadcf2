#pragma once

#include "measure/self_test_outcome.h"
#include "measure/trial_runner.h"

namespace tilescope {

/// Fails only if it is stopped.
Result<SelfTest> testDevice(TrialRunner& runner, const DeviceAddress& device,
                            const std::stop_token& stop = {});

}  // namespace tilescope

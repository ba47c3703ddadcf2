#pragma once

#include "measure/self_test_outcome.h"
#include "measure/trial_runner.h"

namespace tilescope {

/// Compiles and runs a model of one node, and stores nothing. The only error is `Cancelled`.
Result<SelfTest::Step> testWholeModel(TrialRunner& runner, const DeviceAddress& device,
                                      const std::stop_token& stop);

}  // namespace tilescope

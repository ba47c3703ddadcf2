#pragma once

#include "measure/self_test_outcome.h"
#include "measure/workbench.h"

namespace tilescope {

/// Fails only if it is stopped.
Result<SelfTest> testDevice(Workbench& workbench, const std::string& device,
                            const std::stop_token& stop = {});

}  // namespace tilescope

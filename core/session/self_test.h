#pragma once

#include "session/self_test_outcome.h"
#include "session/workbench.h"

namespace tilescope {

/// Fails only if it is stopped.
Result<SelfTest> testDevice(Workbench& workbench, const std::string& device,
                            const std::stop_token& stop = {});

}  // namespace tilescope

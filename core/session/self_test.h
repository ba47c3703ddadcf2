#pragma once

#include "session/workbench.h"

namespace tilescope {

/// One device, put through each kernel.
struct SelfTest {
  struct Step {
    std::string name;
    bool passed;
    std::string detail;
  };

  std::string device;
  /// False if it failed before any kernel.
  bool isAvailable = false;
  std::vector<Step> steps;

  bool passed() const;
};

/// Fails only if it is stopped.
Result<SelfTest> testDevice(Workbench& workbench, const std::string& device,
                            const std::stop_token& stop = {});

void to_json(Json& json, const SelfTest& test);

}  // namespace tilescope

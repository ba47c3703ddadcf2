#pragma once

#include <string>
#include <vector>

#include "base/json.h"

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

void to_json(Json& json, const SelfTest& test);

}  // namespace tilescope

#pragma once

#include "run/trial.h"
#include "soc/soc.h"

namespace tilescope {

struct DeviceStatus {
  std::string name;
  std::string problem;  ///< Why it cannot be used; empty if it can.
  Provenance provenance;
  /// Its own figures, or for a CPU those of `host`; no name if it has none.
  Soc soc;
  bool runsAnySoc = true;
  bool measuresTime = false;
  bool hasLibrary = false;
  std::string language;
};

void to_json(Json& json, const DeviceStatus& device);

}  // namespace tilescope

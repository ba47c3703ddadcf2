#pragma once

#include "base/json.h"
#include "soc/soc.h"

namespace tilescope::timeline {

/// What the model needs to know of a SoC.
struct Chip {
  std::string name;
  int64_t vectorCores = 0, cubeCores = 0;
  int64_t mhz = 0, l2Bytes = 0;

  static Chip of(const Soc& soc) {
    return {soc.name, soc.cores, soc.cube.cores, soc.mhz, soc.l2Bytes};
  }
  bool isKnown() const { return vectorCores > 0 && mhz > 0; }
};

/// What a record is replayed under.
struct Conditions {
  Chip chip;
  bool isCold = true;
  bool wantsTimeline = false;
};

void to_json(Json& json, const Conditions& conditions);
/// May throw Json::exception.
void from_json(const Json& json, Conditions& conditions);

}  // namespace tilescope::timeline

#pragma once

// The constants of resources/pipe_model.json, for one chip. docs/estimates.md gives the rules.

#include "timeline/chip.h"
#include "timeline/pipes.h"

namespace tilescope::timeline {

/// Times are nanoseconds, and rates are bytes in one.
struct PipeModel {
  struct Cost {
    /// A call takes `latency + repeats * perRepeat`, unless bank conflicts make a repeat longer.
    double latency = 0, perRepeat = 0;
    /// No cost of this call is published, so it takes that of others.
    bool isBorrowed = false;
  };

  PipeModel(const Chip& chip, bool isCubeCore);

  Cost costOf(const Site& site) const;
  /// Changes whenever a constant does.
  static std::string version();

  int64_t cores, l2Bytes, lineBytes;
  /// Whether the constants were fitted to this kind of chip.
  bool isFitted;
  double cycle;
  double launch, start, dispatch, perCall, perCopy, perRow;
  double hitLatency, missLatency, writeLatency;
  double hitRate, missRate, writeRate, portRate, hbmRate;
  double writeWeight, keep;
};

}  // namespace tilescope::timeline

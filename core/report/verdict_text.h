#pragma once

// What became of one run, for reading.

#include <span>

#include "op/operator.h"
#include "run/trial.h"

namespace tilescope {

/// "Passed on cpu: 1.20 ms, measured", or how it failed.
Message verdictHeadline(const Trial& trial);

/// What a trial's time is set against, as far as it can be compared.
struct Baselines {
  Config defaults;
  /// The newest first. The default tiling's trial is looked for among these.
  std::span<const Trial> history;
  const Trial* vendor = nullptr;
};

/// The whole message of a failure. For a kernel that passed, its time against the baselines, and
/// its bandwidth. `tiling` is the one that was run.
std::vector<Message> verdictDetails(const Trial& trial, const Tiling& tiling,
                                    const Baselines& baselines);

}  // namespace tilescope

#pragma once

#include "timeline/chip.h"
#include "timeline/estimate.h"
#include "timeline/record.h"
#include "timeline/timeline.h"

namespace tilescope::timeline {

struct Replayed {
  Estimate estimate;
  /// If the conditions want one.
  std::optional<Timeline> timeline;
};

/// Replays every launch of a complete record, on a chip that is known.
Replayed estimateFrom(const Record& record, const Conditions& conditions);

}  // namespace tilescope::timeline

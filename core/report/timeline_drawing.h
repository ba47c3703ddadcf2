#pragma once

#include "op/drawing.h"
#include "run/trial.h"

namespace tilescope {

/// The part of a timeline that is shown.
struct TimelineWindow {
  /// In nanoseconds.
  double from, to;
  int64_t firstCore = 0, cores = 1;
  /// Calls that are closer than the width over this are drawn as one.
  int64_t pixels = 800;

  /// All of the time, and the core that has the finding or else the first.
  static TimelineWindow of(const timeline::Timeline& timeline);
};

/// The tiling, and its estimate or the finding that stopped it.
Message timelineTitle(const Trial& trial);

/// Its cost goes by the pixels and the lanes, and hardly by the calls.
Drawing drawTimeline(const timeline::Timeline& timeline, const TimelineWindow& window,
                     Message title);

/// The call at a position of that drawing; null if there is none.
const timeline::Site* findSiteAt(const timeline::Timeline& timeline, const TimelineWindow& window,
                                 Drawing::Point at);

}  // namespace tilescope

#pragma once

// Opening a box in place, with no new layout.

#include "draw/layout.h"

namespace tilescope {

/// The room above a frame's content, for its title.
inline constexpr double kFrameHeader = 30;

/// Grows a box until it can hold `content`. Its top edge stays, and other boxes give way only as
/// far as they must: those beside it sideways, and those beneath it downwards.
void growToHold(Diagram& diagram, size_t box, const Diagram& content);

/// Adds the boxes and arrows of `content` to `diagram`, inside a box that can hold them.
void placeInside(Diagram& diagram, size_t box, const Diagram& content);

}  // namespace tilescope

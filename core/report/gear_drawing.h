#pragma once

#include "analysis/gear_options.h"
#include "op/drawing.h"

namespace tilescope {

/// The requests as dots, under a box for each gear. It shows the two dimensions that vary most; or
/// the only one, against the number of requests.
Drawing drawRequests(const GearAdvice& advice);

}  // namespace tilescope

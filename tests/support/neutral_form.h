#pragma once

// The neutral form that published kernels are written down in: loops of copies and vector calls on
// named buffers, which stand for the kernel's flags and queues.

#include "timeline/chip.h"
#include "timeline/record.h"

namespace tilescope {

/// Both may throw Json::exception.
timeline::Record recordOfCase(const Json& timingCase);
timeline::Conditions conditionsOfCase(const Json& timingCase);

}  // namespace tilescope

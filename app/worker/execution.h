#pragma once

#include "op/operator.h"
#include "run/protocol.h"
#include "worker/device.h"

namespace tilescope {

/// Makes the inputs, runs the Plan, compares every output with the reference bit for bit, and only
/// then takes samples.
Outcome execute(const RunRequest& request, const Reference& reference, Device& device);

}  // namespace tilescope

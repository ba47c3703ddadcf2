#pragma once

#include "run/protocol.h"
#include "worker/operands.h"

namespace tilescope {

/// Runs each candidate and compares its outputs with the reference. Only those that are right are
/// then sampled, in turn, so that a drift of the device's speed falls on all alike.
WorkerReply execute(const WorkerRun& request, Operands& operands, Device& device);

Outcome outcomeOf(const Error& error);

}  // namespace tilescope

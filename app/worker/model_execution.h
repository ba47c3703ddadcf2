#pragma once

#include "run/model_protocol.h"
#include "worker/device.h"

namespace tilescope {

/// The request's models must be on this machine, at their paths. A failure is the reply's verdict.
ModelReply executeModels(const ModelRequest& request, Device& device);

}  // namespace tilescope

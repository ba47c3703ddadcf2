#pragma once

#include "measure/tuner.h"
#include "session/replay_outcome.h"

namespace tilescope {

Result<Replay> replay(Workbench& workbench, const Session& session, const ReplayOptions& options,
                      const std::stop_token& stop = {});

}  // namespace tilescope

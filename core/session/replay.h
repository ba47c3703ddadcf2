#pragma once

#include "measure/tuner.h"
#include "session/replay_outcome.h"

namespace tilescope {

/// Repeats a session that was loaded from a file. Its kernels must have been added.
Result<Replay> replaySession(TrialRunner& runner, const Session& session,
                             const ReplayOptions& options, const std::stop_token& stop = {});

}  // namespace tilescope

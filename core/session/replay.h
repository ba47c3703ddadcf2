#pragma once

#include "session/workbench.h"

namespace tilescope {

struct Replay {
  /// With each run's new trial, where it was measured again.
  Session session;
  bool cutChanged = false;
  /// What came out differently or wrong. Empty if the replay passes.
  std::vector<Message> failures;
  std::vector<Trial> trials;
};

/// Compares the cut and every Plan with those saved. If `measures`, also runs each Plan again.
Result<Replay> replay(Workbench& workbench, const Session& session, bool measures,
                      const std::stop_token& stop = {});

}  // namespace tilescope

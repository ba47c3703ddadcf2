#pragma once

#include "measure/shard.h"
#include "session/session.h"

namespace tilescope {

struct ReplayOptions {
  /// Only compares the partition and the Plans.
  bool skipsMeasuring = false;
  /// Repeats each tuning's search, and not only its default and its recommendation.
  bool searchesAgain = false;
  /// Stands in for the session's devices.
  std::optional<DeviceAddress> device;
  /// How much slower than saved a kernel may be.
  double tolerance = 0.25;
  /// Of the runs and the tunings. The cut belongs to the first.
  Shard shard;
  /// Of the last run, for a report to draw.
  bool wantsTimeline = false;
};

struct Replay {
  struct Check {
    /// `cut`, `fix`, `plan`, `run`, `model`, or `session` for one that has nothing to check.
    std::string kind;
    std::string name;
    std::optional<Message> failure;
  };

  /// With the new trials, where it was measured again.
  Session session;
  bool partitionChanged = false;
  std::vector<Check> checks;
  std::vector<Trial> trials;
  std::vector<ModelRun> modelRuns;
  /// Such as times that could not be compared.
  std::vector<Message> notes;

  /// What came out differently, wrong or slower. Empty if the replay passes.
  std::vector<Message> failures() const;
};

}  // namespace tilescope

#pragma once

#include "analysis/node_workload.h"
#include "measure/shard.h"
#include "measure/tuner.h"

namespace tilescope {

struct ModelTuneSpec {
  /// All but the workload and its node.
  TuneSpec each;
  /// How many of the heaviest workloads; 0 for all.
  int64_t top = 0;
  Shard shard;
};

struct ModelTuning {
  std::vector<SessionTuning> tunings;
  std::vector<SkippedWorkload> skipped;
  /// What a profile gives the tuned workloads.
  double profiledUs = 0;
};

/// Tunes the entries in order. A knob that is fixed or tried applies to the operators that have it.
/// `graph` names the entries' nodes, and may be null if they have none. `done` is told of each
/// tuning as it ends, so that a stop loses none.
Result<ModelTuning> tuneModel(TrialRunner& runner, const Graph* graph,
                              const std::vector<GraphWorkloads::Entry>& entries,
                              const ModelTuneSpec& spec, const TuningWatcher& watch,
                              const std::function<Status(const SessionTuning&)>& done,
                              const std::stop_token& stop = {});

}  // namespace tilescope

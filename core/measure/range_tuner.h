#pragma once

#include "graph/binding.h"
#include "measure/tuner.h"
#include "tune/thresholds.h"

namespace tilescope {

struct RangeSpec {
  std::string dimension;
  DimRange range;
  /// How many sizes to tune.
  int64_t points;
  /// How much slower than the best a step's config may be.
  double within;
  /// For people to read, with the dimension in it.
  std::string workloadText;
  std::function<Result<Workload>(int64_t size)> workloadAt;
};

struct RangeTuning {
  std::vector<SessionTuning> tunings;
  Thresholds thresholds;
};

/// Tunes at sizes spread over the range, measures every size's winner at all of them, and derives
/// the thresholds. Then checks those at a size between each two. `spec`'s workload is not used.
Result<RangeTuning> tuneRange(TrialRunner& runner, TuneSpec spec, const RangeSpec& range,
                              const TuningWatcher& watch = {}, const std::stop_token& stop = {});

}  // namespace tilescope

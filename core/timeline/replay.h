#pragma once

#include "timeline/pipe_model.h"
#include "timeline/record.h"
#include "timeline/timeline.h"

namespace tilescope::timeline {

/// What the calls of one Site came to, over all cores. Times are nanoseconds.
struct SiteTotals {
  Call::Kind kind = Call::Kind::Work;
  Pipe pipe = Pipe::Scalar;
  int64_t calls = 0;
  /// Rows, or repeats.
  int64_t count = 0;
  int64_t bytes = 0, chargedBytes = 0;
  /// What only its own calls kept the pipe busy for.
  double busy = 0;
  /// What its bytes or repeats alone would take, and what bank conflicts add to that.
  double least = 0, conflicts = 0;
  /// How long it waited for other pipes, while its own had nothing to do.
  double stalled = 0;
  bool isBorrowed = false;
};

/// What one launch came to.
struct LaunchTotals {
  /// With the launch itself.
  double duration = 0;
  /// The part of that which no kernel avoids, and the time for which HBM is busy.
  double fixed = 0, hbmBusy = 0;
  double dispatching = 0;
  int64_t blocks = 0, cores = 0;
  /// For each core that was used.
  std::vector<std::array<double, kPipes>> pipeBusy;
  std::vector<double> coreBusy;
  std::vector<SiteTotals> sites;
  /// Of the copies that the model is known to misjudge.
  int64_t sharedBytes = 0, raggedBytes = 0, atomicBytes = 0;

  /// Averaged over the cores that were used.
  double meanBusy(Pipe pipe) const;
};

/// Adds the launch to `timeline`, if there is one, after what that has.
LaunchTotals replay(const Record& record, const LaunchRecord& launch, const PipeModel& model,
                    bool isCold, Timeline* timeline);

}  // namespace tilescope::timeline

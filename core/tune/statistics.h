#pragma once

#include <span>
#include <string_view>

#include "base/json.h"

namespace tilescope {

struct Interval {
  double low, middle, high;
};

/// The median and its 95% interval, from ranks alone. Under six samples, it has no bounds.
Interval medianInterval(std::span<const double> samples);

/// How many times faster one kernel is than another.
struct Speedup {
  enum class Call : uint8_t { Faster, Slower, Tie };

  Interval ratio;

  /// A tie if the two medians' intervals overlap.
  Call call() const {
    return ratio.low > 1 ? Call::Faster : ratio.high < 1 ? Call::Slower : Call::Tie;
  }
};

Speedup speedupOver(std::span<const double> baseline, std::span<const double> candidate);

/// Between two runs, a device drifts by more than either run's interval shows. So even the fastest
/// sample must be `tolerance` above the earlier interval, and above the jitter of a launch.
bool hasSlowedDown(std::span<const double> earlier, std::span<const double> now, double tolerance);

std::string_view nameOf(Speedup::Call call);
void to_json(Json& json, const Speedup& speedup);

}  // namespace tilescope

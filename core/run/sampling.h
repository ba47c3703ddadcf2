#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace tilescope {

/// The value below which `fraction` of the samples lie, interpolated. There must be a sample.
double quantile(std::span<const double> samples, double fraction);

/// After this long a trial is given up. Making its inputs counts, and compiling does not.
inline constexpr std::chrono::seconds kDefaultTrialTimeout{120};

/// When a trial has samples enough.
struct SamplingRule {
  int64_t minSamples = 10;
  int64_t maxSamples = 500;
  /// Steady means that the median's 95% interval reaches no further from it than this share.
  double steadyWithin = 0.02;
  std::chrono::milliseconds timeCap{1000};
  bool coldCache = true;

  /// `steady`, `sample_cap` or `time_cap`; nothing while sampling should go on.
  std::optional<std::string_view> stopReason(std::span<const double> samples,
                                             std::chrono::nanoseconds elapsed) const;
};

}  // namespace tilescope

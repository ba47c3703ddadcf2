#include "run/sampling.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tilescope {

double quantile(std::span<const double> samples, double fraction) {
  std::vector<double> sorted(samples.begin(), samples.end());
  std::ranges::sort(sorted);
  const double position = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<size_t>(position);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   position - static_cast<double>(below));
}

std::optional<std::string_view> SamplingRule::stopReason(std::span<const double> samples,
                                                         std::chrono::nanoseconds elapsed) const {
  if (samples.empty()) return std::nullopt;
  if (std::ssize(samples) >= minSamples) {
    // The rank of the true median is binomial, whatever the distribution of the times.
    const double halfWidth = 1.96 * 0.5 / std::sqrt(static_cast<double>(samples.size()));
    const double width = quantile(samples, 0.5 + halfWidth) - quantile(samples, 0.5 - halfWidth);
    if (width <= 2 * steadyWithin * quantile(samples, 0.5)) return "steady";
  }
  if (std::ssize(samples) >= maxSamples) return "sample_cap";
  if (elapsed >= timeCap) return "time_cap";
  return std::nullopt;
}

}  // namespace tilescope

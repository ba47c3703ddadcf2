#include "tune/statistics.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "run/sampling.h"

namespace tilescope {
namespace {

// The clocks count nanoseconds.
constexpr double kLeastUs = 0.001;

/// The largest k such that fewer than k of `count` samples lie below the true median in at most
/// 2.5% of runs.
size_t outerRanks(size_t count) {
  const auto n = static_cast<double>(count);
  double logChance = -n * std::log(2.0);
  double tail = 0;
  size_t k = 0;
  for (; (tail += std::exp(logChance)) <= 0.025; ++k) {
    logChance += std::log((n - static_cast<double>(k)) / static_cast<double>(k + 1));
  }
  return k;
}

}  // namespace

Interval medianInterval(std::span<const double> samples) {
  std::vector<double> sorted(samples.begin(), samples.end());
  for (double& sample : sorted) sample = std::max(sample, kLeastUs);
  std::ranges::sort(sorted);
  const double median = quantile(sorted, 0.5);
  const size_t k = outerRanks(sorted.size());
  if (k == 0) return {0, median, INFINITY};
  return {sorted[k - 1], median, sorted[sorted.size() - k]};
}

Speedup speedupOver(std::span<const double> baseline, std::span<const double> candidate) {
  const Interval before = medianInterval(baseline);
  const Interval after = medianInterval(candidate);
  return {{before.low / after.high, before.middle / after.middle,
           after.low > 0 ? before.high / after.low : INFINITY}};
}

bool hasSlowedDown(std::span<const double> earlier, std::span<const double> now, double tolerance) {
  constexpr double kJitterUs = 2;
  const double bound = std::min(medianInterval(earlier).high, std::ranges::max(earlier));
  return std::ranges::min(now) > bound * (1 + tolerance) + std::min(kJitterUs, 3 * bound);
}

std::string_view nameOf(Speedup::Call call) {
  return call == Speedup::Call::Faster   ? "faster"
         : call == Speedup::Call::Slower ? "slower"
                                         : "tie";
}

void to_json(Json& json, const Speedup& speedup) {
  json = {{"label", "measured"},
          {"ratio", speedup.ratio.middle},
          {"low", speedup.ratio.low},
          {"high", speedup.ratio.high},
          {"result", nameOf(speedup.call())}};
}

}  // namespace tilescope

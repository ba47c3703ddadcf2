#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace tilescope {

/// The fastest of `rounds` runs of each, in milliseconds. They take turns, so that a slow spell of
/// the machine hits them all.
inline std::vector<double> fastestMs(const std::vector<std::function<void()>>& contenders,
                                     int rounds) {
  std::vector<double> fastest(contenders.size(), 1e300);
  for (int round = 0; round < rounds; ++round) {
    for (size_t i = 0; i < contenders.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      contenders[i]();
      const std::chrono::duration<double, std::milli> took =
          std::chrono::steady_clock::now() - start;
      fastest[i] = std::min(fastest[i], took.count());
    }
  }
  return fastest;
}

/// Prints a ratio beside its target, and returns whether it meets it.
inline bool meets(std::string_view what, double ratio, double target) {
  fmt::print("{}: {:.3g}, target at most {:g}{}\n", what, ratio, target,
             ratio <= target ? "" : "  MISSED");
  return ratio <= target;
}

/// Prints the second contender's time over the first's, with its range over the rounds.
inline bool compareTimes(std::string_view what, const std::vector<std::function<void()>>& pair,
                         double target) {
  constexpr int kRounds = 7;
  std::vector<double> ratios;
  std::vector<double> times;
  for (int round = 0; round < kRounds; ++round) {
    times = fastestMs(pair, 3);
    ratios.push_back(times[1] / times[0]);
  }
  std::ranges::sort(ratios);
  return meets(fmt::format("{} ({:.1f} ms against {:.1f} ms; ratios {:.3g} to {:.3g})", what,
                           times[1], times[0], ratios.front(), ratios.back()),
               ratios[kRounds / 2], target);
}

}  // namespace tilescope

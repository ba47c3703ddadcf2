#include "draw/repeats.h"

#include <algorithm>

namespace tilescope {

std::optional<Repetition> findRepetition(std::span<const std::string_view> keys) {
  constexpr int64_t kProbeLength = 32;
  // A probe may also recur within a layer, once for each of its heads.
  constexpr int kMostTries = 64;
  const int64_t count = std::ssize(keys);
  const int64_t middle = count / 2;
  if (middle < kProbeLength) return std::nullopt;
  const auto probe = keys.subspan(middle, kProbeLength);
  int tries = 0;
  for (int64_t period = 1; middle + period + kProbeLength <= count && tries < kMostTries;
       ++period) {
    if (!std::ranges::equal(probe, keys.subspan(middle + period, kProbeLength))) continue;
    ++tries;
    Repetition run{middle, middle + period, period};
    while (run.begin > 0 && keys[run.begin - 1] == keys[run.begin - 1 + period]) --run.begin;
    while (run.end < count && keys[run.end] == keys[run.end - period]) ++run.end;
    if (2 * (run.end - run.begin) >= count && run.repeats() > 1) return run;
  }
  return std::nullopt;
}

}  // namespace tilescope

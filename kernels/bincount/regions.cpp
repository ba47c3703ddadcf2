#include "kernels/bincount/regions.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/arithmetic.h"

namespace tilescope::bincount {
namespace {

// Both axes are logarithmic, from 1 to 2^kOctaves.
constexpr int kOctaves = 31;
constexpr int kColumns = 4 * kOctaves;

double positionOf(int64_t count) {
  return std::min(1.0, std::log2(static_cast<double>(std::max<int64_t>(count, 1))) / kOctaves);
}

Drawing::Axis logAxis(Message title) {
  return {std::move(title),
          {{0, "1"},
           {positionOf(1000), "1k"},
           {positionOf(1'000'000), "1M"},
           {positionOf(1'000'000'000), "1G"}}};
}

}  // namespace

Drawing drawRegions(const Inputs& inputs, const Soc& soc, const Config& config) {
  Config automatic = config;
  automatic.values["schedule"] = "auto";
  const bool weighted = inputs.weights.shape[0] > 0;
  const auto scheduleAt = [&](int64_t values, int64_t bins) {
    Inputs moved = inputs;
    moved.array.shape = {values};
    moved.weights.shape = {weighted ? values : 0};
    moved.bins.shape = {bins};
    moved.sizeValue = bins;
    return automaticSchedule(moved, soc, automatic);
  };

  Drawing drawing{.title = "The schedule that auto picks",
                  .height = 150,
                  .x = logAxis("values, N"),
                  .y = logAxis("bins, S")};
  std::set<Schedule> seen;
  for (int column = 0; column < kColumns; ++column) {
    const auto values = static_cast<int64_t>(std::exp2((column + 0.5) / kColumns * kOctaves));
    // More bins never lead back to an earlier schedule, so each has one stretch.
    for (int64_t first = 1; first < INT32_MAX;) {
      const Schedule schedule = scheduleAt(values, first);
      const int64_t last = largestThat(
          INT32_MAX, [&](int64_t bins) { return scheduleAt(values, bins) <= schedule; });
      drawing.patches.push_back(
          {.x = static_cast<double>(column) / kColumns,
           .y = positionOf(first),
           .width = 1.0 / kColumns,
           .height = positionOf(last + 1) - positionOf(first),
           .tone = Drawing::toneOf(schedule),
           .tip = {"{} at {} values: {} to {} bins", kScheduleNames[schedule], values, first, last},
           .hasOutline = false});
      seen.insert(schedule);
      first = last + 1;
    }
  }
  for (const Schedule schedule : seen) {
    drawing.legend.push_back(
        {Drawing::toneOf(schedule), Message::verbatim(kScheduleNames[schedule])});
  }
  const int64_t values = inputs.array.shape[0];
  const int64_t bins = inputs.bins.shape[0];
  const std::string& chosen = config.choice("schedule");
  drawing.dots.push_back({{positionOf(values), positionOf(bins)},
                          Drawing::Tone::Alert,
                          true,
                          chosen == "auto" ? kScheduleNames[scheduleAt(values, bins)]
                                           : Message("{}, forced", chosen).text(),
                          {"this workload: {} values, {} bins", values, bins}});
  return drawing;
}

}  // namespace tilescope::bincount

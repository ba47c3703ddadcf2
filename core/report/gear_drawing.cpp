#include "report/gear_drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/arithmetic.h"
#include "base/text.h"
#include "op/plan_drawings.h"

namespace tilescope {
namespace {

/// Runs from 0 to a little past the largest value.
class SizeScale {
 public:
  void include(int64_t value) { end_ = std::max(end_, 1.04 * static_cast<double>(value)); }
  double positionOf(int64_t value) const { return static_cast<double>(value) / end_; }

  Drawing::Axis axis(Message title) const {
    Drawing::Axis axis{std::move(title)};
    const double step = std::max(1.0, roundStep(end_ / 6));
    for (const double size : ticksBetween(0, end_, step))
      axis.ticks.push_back({size / end_, fmt::format("{:.0f}", size)});
    return axis;
  }

 private:
  double end_ = 1;
};

/// The one with the most distinct sizes first.
std::vector<size_t> rankDimensions(const GearAdvice& advice) {
  std::vector<std::set<int64_t>> sizes(advice.plan.dims.size());
  for (const auto& [request, count] : advice.requests) {
    for (size_t dim = 0; dim < sizes.size(); ++dim) sizes[dim].insert(request[dim]);
  }
  std::vector<size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t dim) { return sizes[dim].size(); });
  while (order.size() > 1 && sizes[order.back()].size() < 2) order.pop_back();
  return order;
}

}  // namespace

Drawing drawRequests(const GearAdvice& advice) {
  constexpr int64_t kMostDots = 2000;
  const GearPlan& plan = advice.plan;
  const std::vector<size_t> dims = rankDimensions(advice);
  const bool hasTwo = dims.size() > 1;
  SizeScale across;
  SizeScale upwards;
  for (const auto& [request, count] : advice.requests) {
    across.include(request[dims[0]]);
    upwards.include(hasTwo ? request[dims[1]] : count);
  }
  for (const Gear& gear : plan.gears) {
    across.include(gear[dims[0]]);
    if (hasTwo) upwards.include(gear[dims[1]]);
  }
  Drawing drawing{
      .title = "The requests, each under the smallest gear that holds it",
      .height = 150,
      .x = across.axis(Message::verbatim(plan.dims[dims[0]])),
      .y = upwards.axis(hasTwo ? Message::verbatim(plan.dims[dims[1]]) : Message("Requests"))};
  for (const Gear& gear : plan.gears) {
    const Drawing::Point corner{across.positionOf(gear[dims[0]]),
                                hasTwo ? upwards.positionOf(gear[dims[1]]) : 1};
    drawing.lines.push_back({{{0, corner.y}, corner, {corner.x, 0}}, Drawing::Tone::Orange});
  }
  const int64_t stride = ceilDiv(std::ssize(advice.requests), kMostDots);
  for (int64_t index = 0; const auto& [request, count] : advice.requests) {
    if (index++ % stride != 0) continue;
    drawing.dots.push_back(
        {{across.positionOf(request[dims[0]]),
          upwards.positionOf(hasTwo ? request[dims[1]] : count)},
         plan.uncovered.contains(request) ? Drawing::Tone::Alert : Drawing::Tone::Blue,
         false,
         "",
         {"{}: {} requests", join(request, ", "), count}});
  }
  drawing.legend = {{Drawing::Tone::Blue, "Requests"}, {Drawing::Tone::Orange, "Gears"}};
  if (!plan.uncovered.empty()) drawing.legend.push_back({Drawing::Tone::Alert, "not covered"});
  return drawing;
}

}  // namespace tilescope

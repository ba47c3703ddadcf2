#include "analysis/gear_search.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <set>

namespace tilescope {
namespace {

constexpr size_t kMaxSampledDemands = 4096;
constexpr double kGridPoints = 4096;

/// Cuts the sorted demands into runs, each served by a gear of its last size.
class RunCutter {
 public:
  explicit RunCutter(const std::vector<Demand>& demands) : demands_(demands), countsBefore_(1) {
    for (const Demand& demand : demands)
      countsBefore_.push_back(countsBefore_.back() + demand.count);
    costs_.assign(demands.size() + 1, INFINITY);
    costs_[0] = 0;
  }

  std::vector<Gear> addGear() {
    previous_ = costs_;
    lastRunStarts_.emplace_back(costs_.size());
    solve(1, demands_.size(), 0, demands_.size() - 1);
    std::vector<Gear> gears;
    size_t end = demands_.size();
    for (auto starts = lastRunStarts_.rbegin(); end > 0; end = (*starts++)[end]) {
      gears.insert(gears.begin(), demands_[end - 1].sizes);
    }
    return gears;
  }

 private:
  /// The best start of the last run never moves left as the end moves right, so halving the range
  /// of ends halves the search.
  void solve(size_t firstEnd, size_t lastEnd, size_t firstStart, size_t lastStart) {
    if (firstEnd > lastEnd) return;
    const size_t end = (firstEnd + lastEnd) / 2;
    const double size = elementsOf(demands_[end - 1].sizes);
    size_t best = firstStart;
    costs_[end] = INFINITY;
    for (size_t start = firstStart; start <= std::min(lastStart, end - 1); ++start) {
      const double cost = previous_[start] + size * (countsBefore_[end] - countsBefore_[start]);
      if (cost >= costs_[end]) continue;
      costs_[end] = cost;
      best = start;
    }
    lastRunStarts_.back()[end] = static_cast<uint32_t>(best);
    solve(firstEnd, end - 1, firstStart, best);
    solve(end + 1, lastEnd, best, lastStart);
  }

  const std::vector<Demand>& demands_;
  std::vector<double> countsBefore_, costs_, previous_;
  std::vector<std::vector<uint32_t>> lastRunStarts_;
};

void widen(Gear& gear, const Gear& sizes) {
  gear.resize(sizes.size());
  std::ranges::transform(gear, sizes, gear.begin(), std::ranges::max);
}

/// Evenly spaced by count, so that a frequent demand is never missed.
std::vector<Demand> sampleOf(const std::vector<Demand>& demands) {
  if (demands.size() <= kMaxSampledDemands) return demands;
  double total = 0;
  for (const Demand& demand : demands) total += demand.count;
  std::vector<Demand> sample;
  double pending = 0;
  for (const Demand& demand : demands) {
    pending += demand.count;
    if (pending >= total / kMaxSampledDemands)
      sample.push_back({demand.sizes, std::exchange(pending, 0)});
  }
  return sample;
}

/// The demands themselves, and a grid of the sizes that each dimension takes.
std::set<Gear> candidatesFor(const std::vector<Demand>& demands) {
  const size_t rank = demands.front().sizes.size();
  const auto steps =
      static_cast<size_t>(std::pow(kGridPoints, 1.0 / static_cast<double>(rank)) + 1e-9);
  std::vector<Gear> grid(1);
  for (size_t axis = 0; axis < rank; ++axis) {
    std::set<int64_t> distinct;
    for (const Demand& demand : demands) distinct.insert(demand.sizes[axis]);
    const std::vector<int64_t> sizes(distinct.begin(), distinct.end());
    const size_t count = std::min(steps, sizes.size());
    for (const Gear& prefix : std::exchange(grid, {})) {
      for (size_t i = 1; i <= count; ++i)
        grid.emplace_back(prefix).push_back(sizes[i * sizes.size() / count - 1]);
    }
  }
  std::set<Gear> candidates(grid.begin(), grid.end());
  for (const Demand& demand : demands) candidates.insert(demand.sizes);
  return candidates;
}

std::vector<Gear> shrunk(const std::vector<Gear>& gears, const std::vector<Demand>& demands) {
  std::vector<Gear> tight(gears.size());
  for (const Demand& demand : demands) widen(tight[gearFor(gears, demand.sizes)], demand.sizes);
  std::erase(tight, Gear());
  std::ranges::sort(tight);
  return tight;
}

}  // namespace

double elementsOf(const Gear& gear) {
  double elements = 1;
  for (const int64_t size : gear) elements *= static_cast<double>(size);
  return elements;
}

bool covers(const Gear& gear, const Gear& sizes) {
  return std::ranges::equal(gear, sizes, std::greater_equal());
}

size_t gearFor(const std::vector<Gear>& gears, const Gear& sizes) {
  const auto padded = [&](const Gear& gear) {
    return covers(gear, sizes) ? elementsOf(gear) : INFINITY;
  };
  return std::ranges::min_element(gears, {}, padded) - gears.begin();
}

std::vector<std::vector<Gear>> optimalGears(const std::vector<Demand>& demands, size_t budget) {
  RunCutter cutter(demands);
  std::vector<std::vector<Gear>> plans;
  while (plans.size() < std::min(budget, demands.size())) plans.push_back(cutter.addGear());
  return plans;
}

std::vector<std::vector<Gear>> greedyGears(const std::vector<Demand>& demands, size_t budget) {
  const std::vector<Demand> sample = sampleOf(demands);
  std::vector<Gear> gears(1);
  for (const Demand& demand : demands) widen(gears.front(), demand.sizes);
  std::vector<double> padded(sample.size(), elementsOf(gears.front()));
  const auto savingOf = [&](const Gear& gear) {
    const double elements = elementsOf(gear);
    double saving = 0;
    for (size_t i = 0; i < sample.size(); ++i) {
      if (elements < padded[i] && covers(gear, sample[i].sizes))
        saving += (padded[i] - elements) * sample[i].count;
    }
    return saving;
  };
  // A saving only shrinks as gears are added, so a stale one is an upper bound.
  std::priority_queue<std::pair<double, Gear>> queue;
  for (const Gear& candidate : candidatesFor(sample)) queue.emplace(INFINITY, candidate);

  std::vector<std::vector<Gear>> plans = {gears};
  while (plans.size() < budget && !queue.empty()) {
    const Gear gear = queue.top().second;
    queue.pop();
    const double saving = savingOf(gear);
    if (saving <= 0) continue;
    if (!queue.empty() && saving < queue.top().first) {
      queue.emplace(saving, gear);
      continue;
    }
    for (size_t i = 0; i < sample.size(); ++i) {
      if (covers(gear, sample[i].sizes)) padded[i] = std::min(padded[i], elementsOf(gear));
    }
    gears.push_back(gear);
    // A gear that no demand needs any more frees its place in the budget.
    std::vector<Gear> plan = shrunk(gears, demands);
    plans.resize(std::min(plans.size(), plan.size() - 1));
    plans.resize(plan.size(), plan);
  }
  return plans;
}

}  // namespace tilescope

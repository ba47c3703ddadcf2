#include "analysis/gears.h"

#include <algorithm>

#include "analysis/gear_search.h"
#include "base/arithmetic.h"
#include "base/text.h"

namespace tilescope {
namespace {

/// The rules, by column.
class ColumnRules {
 public:
  static Result<ColumnRules> resolve(const GearRules& rules, const std::vector<std::string>& dims) {
    ColumnRules resolved(dims.size());
    const auto columnOf = [&](const std::string& name) -> Result<size_t> {
      if (const auto column = findColumn(dims, name)) return *column;
      return fail(Errc::BadBudget, "there is no column '{}'; there are: {}", name,
                  join(dims, ", "));
    };
    for (const auto& [name, tie] : rules.ties) resolved.ties_[TS_TRY(columnOf(name))] = tie;
    for (const auto& [name, cap] : rules.caps) {
      int64_t& largest = resolved.largest_[TS_TRY(columnOf(name))];
      largest = std::min(largest, cap);
    }
    for (const auto& [name, multiple] : rules.multiples) {
      const size_t column = TS_TRY(columnOf(name));
      if (resolved.ties_[column])
        return fail(Errc::BadBudget, "{} follows from other dimensions; align those", name);
      resolved.multiples_[column] = multiple;
    }
    return resolved;
  }

  /// The sizes that are chosen, and not tied.
  Gear chosenOf(const Gear& sizes) const {
    Gear chosen;
    for (size_t column = 0; column < sizes.size(); ++column) {
      if (!ties_[column]) chosen.push_back(sizes[column]);
    }
    return chosen;
  }

  Gear withTies(const Gear& chosen) const {
    Gear gear;
    auto next = chosen.begin();
    for (const GearRules::Tie& tie : ties_) gear.push_back(tie ? 0 : *next++);
    for (size_t column = 0; column < gear.size(); ++column) {
      if (ties_[column]) gear[column] = ties_[column](gear);
    }
    return gear;
  }

  /// The chosen sizes of the least gear that serves a request; nothing if that is above a cap. ATC
  /// takes no gear of size 0.
  std::optional<Gear> leastGearFor(Gear sizes) const {
    for (size_t column = 0; column < sizes.size(); ++column) {
      sizes[column] = alignUp(std::max<int64_t>(sizes[column], 1), multiples_[column]);
    }
    Gear chosen = chosenOf(sizes);
    return covers(largest_, withTies(chosen)) ? std::optional(std::move(chosen)) : std::nullopt;
  }

 private:
  explicit ColumnRules(size_t columns)
      : largest_(columns, INT64_MAX), multiples_(columns, 1), ties_(columns) {}

  Gear largest_;
  Gear multiples_;
  std::vector<GearRules::Tie> ties_;
};

double paddedElements(const std::vector<Gear>& gears, const std::vector<Demand>& demands) {
  double padded = 0;
  for (const Demand& demand : demands)
    padded += elementsOf(gears[gearFor(gears, demand.sizes)]) * demand.count;
  return padded;
}

size_t countVaryingAxes(const std::vector<Demand>& demands) {
  size_t varying = 0;
  for (size_t axis = 0; axis < demands.front().sizes.size(); ++axis) {
    const auto differs = [&](const Demand& demand) {
      return demand.sizes[axis] != demands.front().sizes[axis];
    };
    varying += std::ranges::any_of(demands, differs) ? 1 : 0;
  }
  return varying;
}

}  // namespace

Result<GearPlan> planGears(const Requests& requests, int64_t budget, const GearRules& rules) {
  if (budget < 1 || budget > kMaxGears) {
    return fail(Errc::BadBudget, "the budget must be from 1 to {} gears, not {}", kMaxGears,
                budget);
  }
  const ColumnRules columns = TS_TRY(ColumnRules::resolve(rules, requests.dims));
  GearPlan plan{.dims = requests.dims, .warnings = requests.warnings};
  std::map<Gear, int64_t> counts;
  double realElements = 0;
  for (const auto& [sizes, count] : requests.counts) {
    const auto least = columns.leastGearFor(sizes);
    if (!least || rules.excluded.contains(sizes)) {
      plan.uncovered.emplace(sizes, count);
      continue;
    }
    counts[*least] += count;
    // A request with an empty cache still has work to do.
    Gear real = columns.chosenOf(sizes);
    std::ranges::replace(real, 0, 1);
    realElements += elementsOf(real) * static_cast<double>(count);
  }
  if (counts.empty()) return fail(Errc::BadBudget, "every request is above the caps");
  std::vector<Demand> demands;
  for (const auto& [sizes, count] : counts) demands.push_back({sizes, static_cast<double>(count)});

  const bool variesInOneAxis = countVaryingAxes(demands) <= 1;
  const auto plans = variesInOneAxis ? optimalGears(demands, budget) : greedyGears(demands, budget);
  for (const auto& gears : plans)
    plan.wasteByBudget.push_back(1 - realElements / paddedElements(gears, demands));
  const std::vector<Gear>& chosen = plans.back();
  plan.isOptimal = variesInOneAxis || budget == 1 || chosen.size() == demands.size();
  plan.served.resize(chosen.size());
  for (const auto& [sizes, count] : counts) plan.served[gearFor(chosen, sizes)] += count;
  for (const Gear& gear : chosen) plan.gears.push_back(columns.withTies(gear));
  if (plan.gears.size() == 1)
    plan.warnings.emplace_back("ATC needs two gears or more; for one, fix the shape");
  return plan;
}

std::map<std::string, GearRules::Tie> findSums(const Requests& requests) {
  std::map<std::string, GearRules::Tie> sums;
  std::vector<bool> isTied(requests.dims.size());
  std::vector<bool> isTerm(requests.dims.size());
  // Two requests may add up by chance.
  constexpr size_t kLeastEvidence = 3;
  for (size_t sum = isTied.size(); requests.counts.size() >= kLeastEvidence && sum-- > 0;) {
    for (size_t a = 0; a < isTied.size(); ++a) {
      for (size_t b = 0; b < a; ++b) {
        if (a == sum || b == sum || isTied[sum] || isTerm[sum] || isTied[a] || isTied[b]) continue;
        const GearRules::Tie tie = [a, b](const Gear& sizes) { return sizes[a] + sizes[b]; };
        if (!std::ranges::all_of(requests.counts,
                                 [&](const auto& row) { return row.first[sum] == tie(row.first); }))
          continue;
        sums[requests.dims[sum]] = tie;
        isTied[sum] = isTerm[a] = isTerm[b] = true;
      }
    }
  }
  return sums;
}

std::optional<size_t> findColumn(const std::vector<std::string>& dims, std::string_view name) {
  const auto found = std::ranges::find(dims, lowerCase(name));
  return found != dims.end() ? std::optional<size_t>(found - dims.begin()) : std::nullopt;
}

bool namesBatch(const std::string& name) {
  return name.starts_with("batch") || name == "n" || name == "bs";
}

}  // namespace tilescope

#include "analysis/gear_fitting.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "analysis/gears.h"
#include "analysis/work.h"
#include "base/arithmetic.h"
#include "base/sorted.h"
#include "base/text.h"

namespace tilescope {
namespace {

// Each round plans again, under one more rule.
constexpr int kMostRounds = 24;
constexpr size_t kMostCausesNamed = 5;
// The strides and patch sizes that models use.
constexpr auto kMultiples = std::to_array<int64_t>({2, 3, 4, 7, 8, 14, 16, 28, 32, 64, 128});

class GearFitter {
 public:
  GearFitter(const GearedModel& model, const Requests& requests, GearRules rules,
             std::stop_token stop)
      : model_(model), requests_(requests), rules_(std::move(rules)), stop_(std::move(stop)) {
    for (size_t column = 0; column < requests.dims.size(); ++column) {
      if (!rules_.ties.contains(requests.dims[column])) chosen_.push_back(column);
    }
  }

  Result<GearPlan> fit(int64_t budget) && {
    std::optional<Error> firstRefusal;
    for (int round = 0; round < kMostRounds; ++round) {
      auto plan = planGears(requests_, budget, rules_);
      if (!plan && !firstRefusal) return Failure(plan.error());
      if (!plan) break;
      const auto refused =
          std::ranges::find_if(plan->gears, [&](const Gear& gear) { return !runsAt(gear); });
      if (stop_.stop_requested()) return fail(Errc::Cancelled, "stopped");
      if (refused == plan->gears.end()) return finish(std::move(*plan));
      const Error refusal = verdicts_.at(*refused).error();
      if (!firstRefusal)
        firstRefusal = fail(refusal.code, "the model cannot run at the gear {}: {}",
                            join(*refused, ","), refusal.message)
                           .value();
      if (!align(*refused, refusal) && !cap(*refused, refusal) && !exclude(*refused, refusal))
        break;
    }
    return Failure(*firstRefusal);
  }

 private:
  /// What the cut at one gear comes to.
  struct GearVerdict {
    double staticShare;
    double staticFlopsShare;
    std::vector<std::string> causes;
    std::vector<Message> warnings;
  };

  static GearVerdict summarise(const Analysis& analysis) {
    GearVerdict verdict{analysis.partition().staticShare(),
                        countWork(analysis).staticFlopsShare,
                        {},
                        analysis.shapes().warnings};
    if (analysis.partition().failure)
      verdict.warnings.push_back(analysis.partition().failure->message);
    if (verdict.staticShare == 1) return verdict;
    for (const Cause& cause : analysis.causes().all()) {
      // A dump's dimensions stay among its causes when they are bound.
      if (cause.kind != Cause::Kind::FreeDimension)
        verdict.causes.push_back(cause.description().text());
    }
    return verdict;
  }

  bool runsAt(Gear gear) {
    for (const auto& [name, tie] : rules_.ties) gear[*findColumn(requests_.dims, name)] = tie(gear);
    if (stop_.stop_requested()) return false;
    if (!verdicts_.contains(gear)) verdicts_.emplace(gear, model_.at(gear).map(summarise));
    return verdicts_.at(gear).has_value();
  }

  int64_t multipleOf(size_t column) const {
    const auto given = rules_.multiples.find(requests_.dims[column]);
    return given != rules_.multiples.end() ? given->second : 1;
  }

  /// Finds the least multiple that lets the gear run: of one dimension, or of all but the batch.
  bool align(const Gear& gear, const Error& refusal) {
    std::vector<std::vector<size_t>> groups;
    for (const size_t column : chosen_) groups.push_back({column});
    std::erase_if(groups.emplace_back(chosen_),
                  [&](size_t column) { return namesBatch(requests_.dims[column]); });
    for (const int64_t multiple : kMultiples) {
      for (const std::vector<size_t>& group : groups) {
        // One size may fit by chance, so a size that is an odd number of steps further must too.
        Gear aligned = gear;
        Gear further = gear;
        for (const size_t column : group) {
          const int64_t step = std::lcm(multiple, multipleOf(column));
          aligned[column] = alignUp(gear[column], step);
          further[column] = aligned[column] + (aligned[column] > step ? -step : step);
        }
        if (aligned == gear || !runsAt(aligned) || !runsAt(further)) continue;
        for (const size_t column : group) {
          const std::string& name = requests_.dims[column];
          const int64_t step = std::lcm(multiple, multipleOf(column));
          rules_.multiples[name] = step;
          reasons_["align " + name] = {"the gears of {} are multiples of {}, since otherwise {}",
                                       name, step, refusal.message};
        }
        return true;
      }
    }
    return false;
  }

  /// The distinct sizes that requests take in a column, aligned, up to `limit`.
  std::vector<int64_t> sizesUpTo(size_t column, int64_t limit) const {
    std::vector<int64_t> sizes;
    for (const auto& [request, count] : requests_.counts) {
      const int64_t size = alignUp(std::max<int64_t>(request[column], 1), multipleOf(column));
      if (size <= limit) sizes.push_back(size);
    }
    sortUnique(sizes);
    return sizes;
  }

  /// Finds a dimension that is too large, and the largest requested size at which it is not.
  bool cap(const Gear& gear, const Error& refusal) {
    Gear smallest = gear;
    for (const size_t column : chosen_) smallest[column] = sizesUpTo(column, gear[column]).front();
    for (const size_t column : chosen_) {
      const std::vector<int64_t> sizes = sizesUpTo(column, gear[column]);
      const auto runsWith = [&](int64_t count) {
        Gear probe = smallest;
        probe[column] = sizes[count - 1];
        return runsAt(probe);
      };
      if (!runsWith(1) || runsWith(std::ssize(sizes))) continue;
      const int64_t largest = sizes[largestThat(std::ssize(sizes), runsWith) - 1];
      const std::string& name = requests_.dims[column];
      rules_.caps[name] = largest;
      reasons_["cap " + name] = {
          "the model allows only {} {} of the requested sizes, so larger requests are not covered: "
          "{}",
          name, largest == sizes.front() ? Message("{}", largest) : Message("up to {}", largest),
          refusal.message};
      return true;
    }
    return false;
  }

  bool exclude(const Gear& gear, const Error& refusal) {
    if (!requests_.counts.contains(gear) || !rules_.excluded.insert(gear).second) return false;
    reasons_.try_emplace("exclude",
                         "the model cannot run requests such as {}, which are not covered: {}",
                         join(gear, ","), refusal.message);
    return true;
  }

  GearPlan finish(GearPlan plan) const {
    for (const auto& [rule, reason] : reasons_) plan.warnings.push_back(reason);
    std::vector<std::string> causes;
    std::set<std::string> said;
    for (const Gear& gear : plan.gears) {
      const GearVerdict& verdict = *verdicts_.at(gear);
      plan.staticShares.push_back(verdict.staticShare);
      plan.staticFlopsShares.push_back(verdict.staticFlopsShare);
      causes.insert(causes.end(), verdict.causes.begin(), verdict.causes.end());
      for (const Message& warning : verdict.warnings) {
        if (said.insert(warning.text()).second) plan.warnings.push_back(warning);
      }
    }
    sortUnique(causes);
    if (!causes.empty()) {
      const size_t count = causes.size();
      causes.resize(std::min(count, kMostCausesNamed));
      plan.warnings.emplace_back(
          "the gears leave {} causes of dynamic nodes, and ATC's manual excludes a model whose "
          "inner shapes stay unknown: {}",
          count, join(causes, "; "));
    }
    return plan;
  }

  const GearedModel& model_;
  const Requests& requests_;
  GearRules rules_;
  std::stop_token stop_;
  /// The columns that are not tied.
  std::vector<size_t> chosen_;
  std::map<Gear, Result<GearVerdict>> verdicts_;
  /// Why each rule was added.
  std::map<std::string, Message> reasons_;
};

}  // namespace

Result<GearPlan> fitGears(const GearedModel& model, const Requests& requests, int64_t budget,
                          GearRules rules, const std::stop_token& stop) {
  return GearFitter(model, requests, std::move(rules), stop).fit(budget);
}

}  // namespace tilescope

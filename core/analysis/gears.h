#pragma once

#include <functional>
#include <optional>
#include <set>

#include "analysis/gear_plan.h"
#include "base/result.h"
#include "graph/requests.h"

namespace tilescope {

/// What the gears must keep to. Dimensions go by their names in lower case.
struct GearRules {
  /// The size of a dimension, from those of a gear or a request.
  using Tie = std::function<int64_t(const Gear& sizes)>;

  /// The largest size of some dimensions.
  std::map<std::string, int64_t> caps;
  /// What the sizes of some must be a multiple of.
  std::map<std::string, int64_t> multiples;
  /// Dimensions that follow from untied ones, as a mask's length does from a cache's and a step's.
  /// They are not chosen, and add nothing to a request's size.
  std::map<std::string, Tie> ties;
  /// Requests to leave uncovered.
  std::set<Gear> excluded;
};

Result<GearPlan> planGears(const Requests& requests, int64_t budget, const GearRules& rules = {});

/// The dimensions that are the sum of two others in every request.
std::map<std::string, GearRules::Tie> findSums(const Requests& requests);

/// Where `name`, in any letter case, is among `dims`.
std::optional<size_t> findColumn(const std::vector<std::string>& dims, std::string_view name);
/// Whether the name is one that models give to the batch.
bool namesBatch(const std::string& name);

}  // namespace tilescope

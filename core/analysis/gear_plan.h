#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/message.h"

namespace tilescope {

/// ATC compiles a static graph for each gear, and accepts this many at most.
inline constexpr int64_t kMaxGears = 100;

/// One size for each dimension. A request is padded to the smallest gear that it fits in.
using Gear = std::vector<int64_t>;

struct GearPlan {
  std::vector<std::string> dims;
  std::vector<Gear> gears;
  /// How many requests each gear serves.
  std::vector<int64_t> served;
  /// Padding as a share of all elements processed, with 1, 2, … gears; the last is this plan's.
  std::vector<double> wasteByBudget;
  /// No other choice wastes less. That is proven for one varying dimension only.
  bool isOptimal = false;
  /// The requests that are above a cap or excluded, with their counts.
  std::map<std::vector<int64_t>, int64_t> uncovered;
  std::vector<Message> warnings;
  /// For each gear, of the model's nodes when it is cut at that gear. Empty without a model.
  std::vector<double> staticShares;
  /// The same, of its FLOPs.
  std::vector<double> staticFlopsShares;

  double waste() const { return wasteByBudget.back(); }
};

}  // namespace tilescope

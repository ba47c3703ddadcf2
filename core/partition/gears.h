#pragma once

#include "graph/binding.h"
#include "graph/requests.h"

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
  /// The requests above a cap, with their counts.
  std::map<std::vector<int64_t>, int64_t> uncovered;
  std::vector<Message> warnings;

  double waste() const { return wasteByBudget.back(); }
};

/// `caps` gives the largest gear size for some dimensions, by name.
Result<GearPlan> planGears(const Requests& requests, int64_t budget,
                           const std::map<std::string, int64_t>& caps = {});

/// `--dynamic_batch_size`, `--dynamic_image_size` or `--dynamic_dims`, by the dimensions' names.
std::string gearFlags(const GearPlan& plan);

/// The same for a model, with `--input_shape`. Each of its free dimensions must be in the plan,
/// under its own name or the one that `aliases` gives it.
Result<std::string> gearFlags(const GearPlan& plan, const Graph& graph, const BoundInputs& inputs,
                              const std::map<std::string, std::string>& aliases = {});

}  // namespace tilescope

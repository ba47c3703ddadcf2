#include "partition/gears.h"

#include <algorithm>

#include "base/text.h"
#include "partition/gear_search.h"

namespace tilescope {
namespace {

double wasteOf(const std::vector<Gear>& gears, const std::vector<Demand>& demands) {
  double padded = 0;
  double real = 0;
  for (const Demand& demand : demands) {
    padded += elementsOf(gears[gearFor(gears, demand.sizes)]) * demand.count;
    real += elementsOf(demand.sizes) * demand.count;
  }
  return (padded - real) / padded;
}

std::optional<size_t> columnOf(const std::vector<std::string>& dims, std::string_view name) {
  const auto found = std::ranges::find(dims, lowerCase(name));
  return found != dims.end() ? std::optional<size_t>(found - dims.begin()) : std::nullopt;
}

/// "1,32;8,128": for each gear, its sizes in these columns.
std::string flagText(const char* flag, const GearPlan& plan, const std::vector<size_t>& columns,
                     std::string_view between = ";") {
  std::vector<std::string> gears;
  for (const Gear& gear : plan.gears) {
    std::vector<int64_t> sizes;
    sizes.reserve(columns.size());
    for (const size_t column : columns) sizes.push_back(gear[column]);
    gears.push_back(join(sizes, ","));
  }
  return std::string(flag) + "=\"" + join(gears, between) + "\"";
}

std::string flagFor(const GearPlan& plan, const std::vector<size_t>& columns, bool isBatch) {
  if (isBatch) return flagText("--dynamic_batch_size", plan, {columns.front()}, ",");
  const auto either = [&](const char* name, const char* letter) {
    const auto column = columnOf(plan.dims, name);
    return column ? column : columnOf(plan.dims, letter);
  };
  const auto height = either("height", "h");
  const auto width = either("width", "w");
  if (columns.size() == 2 && height && width &&
      std::ranges::is_permutation(columns, std::vector{*height, *width})) {
    return flagText("--dynamic_image_size", plan, {*height, *width});
  }
  return flagText("--dynamic_dims", plan, columns);
}

}  // namespace

Result<GearPlan> planGears(const Requests& requests, int64_t budget,
                           const std::map<std::string, int64_t>& caps) {
  if (budget < 1 || budget > kMaxGears) {
    return fail("bad_budget", "the budget must be from 1 to {} gears, not {}", kMaxGears, budget);
  }
  Gear largest(requests.dims.size(), INT64_MAX);
  for (const auto& [name, cap] : caps) {
    const auto column = columnOf(requests.dims, name);
    if (!column)
      return fail("bad_budget", "there is no column '{}'; there are: {}", name,
                  join(requests.dims, ", "));
    largest[*column] = cap;
  }
  GearPlan plan{.dims = requests.dims, .isOptimal = true, .warnings = requests.warnings};
  std::vector<Demand> demands;
  for (const auto& [sizes, count] : requests.counts) {
    if (!covers(largest, sizes)) {
      plan.uncovered.emplace(sizes, count);
      continue;
    }
    demands.push_back({sizes, static_cast<double>(count)});
  }
  if (demands.empty()) return fail("bad_budget", "every request is above the caps");
  size_t varying = 0;
  for (size_t axis = 0; axis < plan.dims.size(); ++axis) {
    const auto differs = [&](const Demand& demand) {
      return demand.sizes[axis] != demands.front().sizes[axis];
    };
    varying += std::ranges::any_of(demands, differs) ? 1 : 0;
  }

  const auto plans = varying <= 1 ? optimalGears(demands, budget) : greedyGears(demands, budget);
  for (const auto& gears : plans) plan.wasteByBudget.push_back(wasteOf(gears, demands));
  plan.gears = plans.back();
  plan.isOptimal = varying <= 1 || budget == 1 || plan.waste() == 0;
  plan.served.resize(plan.gears.size());
  for (const Demand& demand : demands)
    plan.served[gearFor(plan.gears, demand.sizes)] += requests.counts.at(demand.sizes);
  if (plan.gears.size() == 1)
    plan.warnings.emplace_back("ATC needs two gears or more; for one, fix the shape");
  return plan;
}

std::string gearFlags(const GearPlan& plan) {
  std::vector<size_t> columns(plan.dims.size());
  for (size_t i = 0; i < columns.size(); ++i) columns[i] = i;
  const std::string& first = plan.dims.front();
  return flagFor(
      plan, columns,
      columns.size() == 1 && (first.starts_with("batch") || first == "n" || first == "bs"));
}

Result<std::string> gearFlags(const GearPlan& plan, const Graph& graph, const BoundInputs& inputs,
                              const std::map<std::string, std::string>& aliases) {
  // ATC wants a size for every -1, in the order of --input_shape.
  std::vector<size_t> columns;
  std::vector<std::string> shapes;
  bool isBatch = true;
  for (const BoundInput& input : inputs.inputs) {
    const std::string& name = graph.nodes[input.node].name;
    if (!input.dims)
      return fail("bad_binding", "the rank of {} is unknown; give --input-shape", name);
    std::vector<int64_t> sizes;
    for (const InputDim& dim : *input.dims) {
      sizes.push_back(dim.range.isFixed() ? dim.range.min : -1);
      if (dim.range.isFixed()) continue;
      const auto column =
          columnOf(plan.dims, aliases.contains(dim.name) ? aliases.at(dim.name) : dim.name);
      if (!column)
        return fail("bad_binding", "the requests have no column for the free dimension {}",
                    dim.name);
      columns.push_back(*column);
      isBatch &= sizes.size() == 1 && *column == columns.front();
    }
    shapes.push_back(name + ":" + join(sizes, ","));
  }
  if (columns.empty()) return fail("bad_binding", "the model has no free dimension");
  return "--input_shape=" + shellWord(join(shapes, ";")) + " " + flagFor(plan, columns, isBatch);
}

}  // namespace tilescope

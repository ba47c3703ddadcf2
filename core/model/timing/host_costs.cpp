#include "model/timing/host_costs.h"

#include <algorithm>
#include <array>

namespace tilescope {
namespace {

// Two differences would fit any times exactly.
constexpr int64_t kLeastDifferences = 3;

}  // namespace

std::optional<HostCostModel> fitHostCosts(const std::vector<ModelRun>& runs,
                                          const std::string& soc) {
  // The device's own work is the same for every cut of a model, and drops out of their differences.
  std::map<std::string, std::vector<std::array<double, 3>>> groups;
  for (const ModelRun& run : runs) {
    const auto median = run.outcome.medianUs();
    const bool hasGears = std::ranges::any_of(run.flags, [](const std::string& flags) {
      return flags.find("--dynamic_") != std::string::npos;
    });
    if (!median || !run.cut || hasGears || !run.outcome.provenance.model.starts_with(soc + ","))
      continue;
    groups[run.batch + run.modelHash].push_back({static_cast<double>(run.cut->dynamicNodes),
                                                 static_cast<double>(run.cut->staticLaunches),
                                                 *median});
  }
  // The sums of products of nodes, launches and time, about each group's mean.
  std::array<std::array<double, 3>, 3> sums{};
  HostCostModel costs;
  int64_t differences = 0;
  for (const auto& [key, points] : groups) {
    std::array<double, 3> mean{};
    for (const auto& point : points) {
      for (size_t i = 0; i < mean.size(); ++i)
        mean[i] += point[i] / static_cast<double>(points.size());
    }
    for (const auto& point : points) {
      for (size_t i = 0; i < 9; ++i)
        sums[i / 3][i % 3] += (point[i / 3] - mean[i / 3]) * (point[i % 3] - mean[i % 3]);
    }
    differences += std::ssize(points) - 1;
    costs.fittedRuns += points.size() > 1 ? std::ssize(points) : 0;
  }
  const double determinant = sums[0][0] * sums[1][1] - sums[0][1] * sums[0][1];
  if (differences < kLeastDifferences || determinant <= 0.01 * sums[0][0] * sums[1][1])
    return std::nullopt;
  costs.dynamicNodeUs = (sums[0][2] * sums[1][1] - sums[1][2] * sums[0][1]) / determinant;
  costs.staticLaunchUs = (sums[1][2] * sums[0][0] - sums[0][2] * sums[0][1]) / determinant;
  return costs.dynamicNodeUs > 0 && costs.staticLaunchUs > 0 ? std::optional(costs) : std::nullopt;
}

}  // namespace tilescope

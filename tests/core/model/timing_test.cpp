#include <random>

#include "model/timing/host_costs.h"
#include "model/timing_outcome.h"
#include "support/support.h"

namespace tilescope {
namespace {

/// On an NPU whose host takes 7 us for a dynamic node and 30 us for a launch.
ModelRun runOfCut(const std::string& batch, double deviceUs, int64_t launches, int64_t nodes) {
  const double timeUs = deviceUs + static_cast<double>(30 * launches + 7 * nodes);
  return {.batch = batch,
          .outcome = {.verdict = Verdict::Ok,
                      .samplesUs = {timeUs},
                      .provenance = {.model = "Ascend910B4, 40 cores"}},
          .cut = ModelRun::Cut{true, launches, nodes}};
}

TEST(HostCosts, AreFittedToTheDifferencesBetweenCutsOfOneModel) {
  const std::vector runs = {runOfCut("a", 900, 1, 0), runOfCut("a", 900, 5, 3),
                            runOfCut("a", 900, 0, 40), runOfCut("b", 20, 9, 2),
                            runOfCut("b", 20, 2, 30)};
  const HostCostModel costs = fitHostCosts(runs, "Ascend910B4").value_or(HostCostModel());
  EXPECT_NEAR(costs.dynamicNodeUs, 7, 1e-6);
  EXPECT_NEAR(costs.staticLaunchUs, 30, 1e-6);
  EXPECT_EQ(costs.fittedRuns, 5);
  EXPECT_FALSE(fitHostCosts(runs, "Ascend910B1"));
  EXPECT_FALSE(fitHostCosts({runs.begin(), runs.begin() + 3}, "Ascend910B4"));
}

TEST(HostCosts, AreNotFittedWhenNodesAndLaunchesVaryTogether) {
  const std::vector runs = {runOfCut("a", 90, 1, 2), runOfCut("a", 90, 2, 4),
                            runOfCut("a", 90, 3, 6), runOfCut("a", 90, 4, 8)};
  EXPECT_FALSE(fitHostCosts(runs, "Ascend910B4"));
}

/// Of 200 seeded comparisons under 3% noise.
int64_t countWins(double gain) {
  std::mt19937 random(1);
  int64_t wins = 0;
  for (int i = 0; i < 200; ++i) {
    std::vector<ModelRun> runs = {{.variant = "first"}, {.variant = "second"}};
    std::lognormal_distribution noise(0.0, 0.03);
    for (int sample = 0; sample < 20; ++sample) {
      runs[0].outcome.samplesUs.push_back(noise(random));
      runs[1].outcome.samplesUs.push_back(noise(random) / gain);
    }
    wins += compareVariants(runs).at(0).recommended() == "second" ? 1 : 0;
  }
  return wins;
}

TEST(Variants, EqualOnesTieAndAGainOfATenthIsFound) {
  EXPECT_LE(countWins(1), 10);
  EXPECT_GE(countWins(1.1), 190);
}

}  // namespace
}  // namespace tilescope

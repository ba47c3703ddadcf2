#include <cmath>
#include <numbers>
#include <set>

#include "import/csv.h"
#include "kernels/operators.h"
#include "profile/cost_model.h"
#include "run/sampling.h"
#include "support/support.h"
#include "support/sweeps.h"
#include "tune/strategy.h"
#include "tune/thresholds.h"
#include "tune/tuning.h"

namespace tilescope {
namespace {

using Call = Speedup::Call;

/// Made-up times around a median. The standard library's distributions differ between platforms.
class Noise {
 public:
  explicit Noise(uint32_t seed) : random_(seed) {}

  std::vector<double> samples(double median, double spread, int count) {
    std::vector<double> times;
    while (std::ssize(times) < count) {
      const double radius = std::sqrt(-2 * std::log(unit()));
      times.push_back(median * std::exp(spread * radius * std::cos(2 * std::numbers::pi * unit())));
    }
    return times;
  }

 private:
  double unit() { return (static_cast<double>(random_()) + 0.5) / 0x1p32; }

  std::mt19937 random_;
};

/// The default, then five finalists of which the first is faster by `gain`.
Comparison finalOf(uint32_t seed, double gain, int samples) {
  Noise noise(seed);
  Tuning tuning;
  for (int i = 0; i < 6; ++i) {
    tuning.finals.push_back(
        {.id = std::to_string(i),
         .outcome = {Verdict::Ok, "", noise.samples(i == 1 ? 100 / gain : 100, 0.03, samples)}});
  }
  return tuning.comparisons().front();
}

TEST(Statistics, EqualKernelsTieAndATenthIsFound) {
  // The fewest samples that a final takes, and the most.
  for (const int samples : {30, 300}) {
    int falseWinners = 0;
    int found = 0;
    for (uint32_t seed = 0; seed < 200; ++seed) {
      falseWinners += finalOf(seed, 1, samples).recommended().id != "0" ? 1 : 0;
      found += finalOf(seed, 1.1, samples).recommended().id == "1" ? 1 : 0;
    }
    std::cout << samples << " samples: " << falseWinners << " false winners and " << found
              << " gains found in 200\n";
    EXPECT_LE(falseWinners, 10);
    EXPECT_GE(found, 190);
  }
}

TEST(Statistics, TakesIntervalsFromRanks) {
  const std::vector<double> ten = {10, 9, 8, 7, 6, 5, 4, 3, 2, 1};
  const Interval interval = medianInterval(ten);
  EXPECT_THAT((std::array{interval.low, interval.middle, interval.high}), ElementsAre(2, 5.5, 9));
  EXPECT_EQ(speedupOver(std::vector(10, 9.5), ten).call(), Call::Faster);
  EXPECT_EQ(speedupOver(std::vector(10, 9.0), ten).call(), Call::Tie);
  EXPECT_EQ(speedupOver(std::vector(10, 1.5), ten).call(), Call::Slower);
  EXPECT_EQ(speedupOver(std::vector(5, 100.0), std::vector(5, 1.0)).call(), Call::Tie);

  EXPECT_TRUE(hasSlowedDown(std::vector(10, 100.0), std::vector(10, 128.0), 0.25));
  EXPECT_FALSE(hasSlowedDown(std::vector(10, 100.0), std::vector{900.0, 900.0, 126.0}, 0.25));
  EXPECT_FALSE(hasSlowedDown(std::vector(10, 1.0), std::vector(10, 3.0), 0.25));
}

TEST(SearchSpace, HoldsEachLegalPlanOnceWithTheDefaultFirst) {
  const OperatorSet operators = builtinOperators();
  const Soc soc = must(findSoc("Ascend910B1"));
  for (const Operator& op : operators.all()) {
    const SearchSpace space = must(enumerateConfigs(operators, op.tiler->example(), soc, {}, {}));
    EXPECT_EQ(space.points.front().config,
              must(operators.tile(op.tiler->example(), soc, {})).config);
    std::set<std::string> hashes;
    for (const SearchSpace::Point& point : space.points) {
      hashes.insert(
          must(must(operators.tile(op.tiler->example(), soc, point.config)).plan).launch.hash());
    }
    EXPECT_EQ(hashes.size(), space.points.size()) << op.name;
  }

  const Workload work{"mean", {8, 64}, DataType::Float16};
  const SearchSpace narrow =
      must(enumerateConfigs(operators, work, soc, must(parseConfig({"buffers=1"})),
                            must(parseKnobValues({"cores=2,8,9", "rows_per_tile=1,4"}))));
  std::vector<std::string> configs;
  for (const auto& point : narrow.points) configs.push_back(point.config.text());
  EXPECT_THAT(configs,
              ElementsAre("acc_type=float32 buffers=1 cols_per_tile=64 cores=48 rows_per_tile=1",
                          "acc_type=float32 buffers=1 cols_per_tile=64 cores=2 rows_per_tile=4",
                          "acc_type=float32 buffers=1 cols_per_tile=64 cores=2 rows_per_tile=1"));
  EXPECT_THAT((std::array{narrow.illegal, narrow.duplicates}), ElementsAre(2, 2));
  EXPECT_THAT(errorOf(enumerateConfigs(operators, work, soc, {}, {{"speed", {"1"}}})),
              HasSubstr("'speed' is not a knob"));
}

TEST(Strategy, ProposesEveryPointOnceAndHintsFirst) {
  SearchSpace space;
  for (int i = 0; i < 30; ++i)
    space.points.push_back({{{{"size", std::to_string(i)}, {"kind", i % 2 == 0 ? "a" : "b"}}}});
  for (const char* name : {"guided", "random", "exhaustive"}) {
    const auto strategy = must(makeStrategy(name, space, 1));
    strategy->tell(3, 1.0);
    strategy->hint(3);
    strategy->hint(17);
    std::vector<size_t> proposed;
    while (const auto point = strategy->propose()) {
      proposed.push_back(*point);
      strategy->tell(*point, *point % 5 == 0 ? std::nullopt : std::optional(1.0 + *point));
    }
    EXPECT_EQ(proposed.front(), 17);
    EXPECT_EQ(proposed.size(), 29);
    EXPECT_EQ(std::set(proposed.begin(), proposed.end()).size(), 29);
  }
}

TEST(Strategy, TheGuidedOneBeatsRandomSearchOnTheSweepsThatItWasDevelopedOn) {
  ASSERT_EQ(RecordedSweep::files().size(), 20);
  double product = 1;
  for (const auto& file : RecordedSweep::files()) {
    const RecordedSweep sweep = RecordedSweep::read(file);
    product *=
        quantile(sweep.trialsNeeded("guided"), 0.5) / quantile(sweep.trialsNeeded("random"), 0.5);
  }
  EXPECT_LT(std::pow(product, 1.0 / 20), 0.5);
}

TEST(Strategy, TheGuidedOneFindsSmallTilesThoughItExpectsLargeOnes) {
  RecordedSweep sweep;
  for (int64_t rows = 1000; rows >= 1; --rows) {
    sweep.space.points.push_back({{{{"rows", std::to_string(rows)}}}, "", 2, 256 * rows});
    sweep.timesUs.push_back(1 + std::abs(std::log(static_cast<double>(rows) / 3)));
  }
  EXPECT_LT(std::ranges::max(sweep.trialsNeeded("guided")), 20);
}

TEST(Strategy, TheGuidedOneTriesEachNamedChoiceEarly) {
  SearchSpace space;
  for (int64_t rows = 1; rows <= 200; ++rows) {
    const char* schedule = rows == 77 ? "rare" : rows == 150 ? "rarer" : "usual";
    space.points.push_back(
        {{{{"rows", std::to_string(rows)}, {"schedule", schedule}}}, "", 1, rows});
  }
  const auto search = must(makeStrategy("guided", space, 1));
  std::vector<size_t> tried = {0};
  while (tried.size() < 5) {
    search->tell(tried.back(), 1 + static_cast<double>(tried.back()));
    tried.push_back(*search->propose());
  }
  EXPECT_THAT(tried, testing::IsSupersetOf({76, 149}));
}

TEST(Thresholds, AreAsFewAsCanBe) {
  const std::vector<Config> configs = {{{{"k", "a"}}}, {{{"k", "b"}}}, {{{"k", "c"}}}};
  const auto steps = fewestSteps({1, 10, 100, 1000, 10'000}, configs,
                                 {{true, true, false},
                                  {false, true, false},
                                  {true, true, true},
                                  {true, false, true},
                                  {false, false, true}});
  ASSERT_EQ(steps.size(), 2);
  EXPECT_EQ(std::tuple(steps[0].upTo, steps[0].config, steps[1].upTo, steps[1].config),
            std::tuple(316, configs[1], 10'000, configs[2]));
  EXPECT_THAT(spreadSizes(1, 4096, 4), ElementsAre(1, 16, 256, 4096));
  EXPECT_THAT(spreadSizes(1, 3, 9), ElementsAre(1, 2, 3));
}

TEST(CostModel, RecoversItsOwnFormulaDespiteOutliers) {
  const CostModel truth{1.5, 0.1, 800, 40};
  std::vector<CostSample> samples;
  for (int64_t i = 0; i < 120; ++i) {
    const int64_t bytes = int64_t{1000} << (i % 17);
    const int64_t blocks = 1 + i * 7 % 48;
    samples.push_back({bytes, blocks, truth.estimateUs(bytes, blocks) * (i % 13 == 0 ? 5 : 1)});
  }
  const CostModel fitted = must(fitCostModel(samples));
  EXPECT_LT(fitted.medianError(), 0.03);
  EXPECT_NEAR(fitted.deviceRate, 800, 40);
  EXPECT_THAT(errorOf(fitCostModel(std::span(samples).first(9))), HasSubstr("a fit needs 10"));
}

TEST(CostModel, IsWithinAFifthOnRealKernelsOfTheA2) {
  TS_NEED_SHARED();
  const std::string text = contentOf(sharedFolder() / "corpus/msprof/measured.csv");
  std::map<std::string, std::vector<CostSample>> chips;
  CsvCursor rows(text, ',');
  for (Cells row = rows.next(); !row.empty(); row = rows.next()) {
    if (row[0].starts_with("A2"))
      chips[row[0]].push_back({std::stoll(row[8]), std::stoll(row[4]), std::stod(row[5])});
  }
  std::vector<double> errors;
  for (const auto& [chip, samples] : chips) {
    const CostModel model = must(fitCostModel(samples));
    errors.insert(errors.end(), model.errors.begin(), model.errors.end());
    std::cout << chip << ": " << model.medianError() << '\n';
  }
  ASSERT_EQ(errors.size(), 237);
  std::cout << "All: " << quantile(errors, 0.5) << '\n';
  EXPECT_LE(quantile(errors, 0.5), 0.2);
}

}  // namespace
}  // namespace tilescope

// What every plug-in must do: run each legal Plan to the reference's result.

#include <hwy/targets.h>

#include <array>
#include <numeric>

#include "base/files.h"
#include "kernels/operators.h"
#include "support/support.h"
#include "worker/execution.h"

namespace tilescope {
namespace {

using enum DataType;

std::filesystem::path pluginFolder() { return programFolder() / "../lib/tilescope"; }

RunRequest requestFor(const Tiling& tiling) {
  return {"",
          tiling.soc.name,
          tiling.workload,
          tiling.config,
          must(tiling.plan).launch,
          {.minSamples = 1, .maxSamples = 1}};
}

class WorkloadMaker {
 public:
  Workload make(const std::string& op) {
    Workload work{
        .op = op, .distribution = static_cast<Distribution>(below(4)), .seed = below(1000)};
    if (op == "bincount") {
      work.shape = {1 + below(3000)};
      work.type = pick({Float32, Int32, Int64});
      work.arguments = {{"bins", {1 + below(pick({9, 300, 70'000}))}}, {"weighted", {below(2)}}};
    } else if (op == "mean") {
      work.shape = {1 + below(9), 1 + below(5), 1 + below(pick({20, 300, 5000}))};
      work.type = pick({Float32, Float16, BFloat16});
      work.arguments = {{"axes", {2, below(3)}}};
    } else {
      work.type = pick({Bool, Int8, Float16, Float32, Int64});
      std::vector<int64_t> shape(1 + below(4));
      for (int64_t& size : shape) size = 1 + below(&size == &shape.back() ? 70 : 6);
      work.shape = shape;
      if (op == "broadcast") {
        for (int64_t& size : work.shape) size = below(2) == 0 ? 1 : size;
        work.arguments = {{"to", shape}};
      } else {
        const int64_t axis = below(std::ssize(shape));
        std::vector<int64_t> sizes(1 + below(7));
        for (int64_t& size : sizes) size = below(pick({3, 40}));
        work.shape[axis] = std::accumulate(sizes.begin(), sizes.end(), int64_t{0});
        work.arguments = {{"axis", {axis}}, {"sizes", sizes}};
      }
    }
    return work;
  }

  /// Moves about half of the knobs, one at a time, since a range may depend on earlier ones.
  Tiling tileAtRandom(const OperatorSet& operators, const Workload& work) {
    const Soc soc = must(findSoc(pick({"Ascend950PR_9599", "Ascend910B1", "host"})));
    Config config;
    Tiling tiling = must(operators.tile(work, soc, config));
    for (size_t i = 0; i < tiling.knobs.size(); ++i) {
      const auto values = tiling.knobs[i].candidates();
      if (below(2) == 0) config.values[tiling.knobs[i].name] = values[below(std::ssize(values))];
      tiling = must(operators.tile(work, soc, config));
    }
    return tiling;
  }

 private:
  int64_t below(int64_t limit) { return static_cast<int64_t>(random_() % limit); }

  template <typename T>
  T pick(std::initializer_list<T> items) {
    return items.begin()[below(std::ssize(items))];
  }

  std::mt19937 random_{2};
};

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  std::unique_ptr<Device> device_ = must(Device::open(pluginFolder(), GetParam()));
  OperatorSet operators_ = builtinOperators();

  Tiling tile(const Workload& work, const std::vector<std::string>& knobs = {}) const {
    return must(operators_.tile(work, must(findSoc(kDefaultSoc)), must(parseConfig(knobs))));
  }
};

TEST_P(Conformance, EveryLegalPlanGivesTheReferencesResultOnEveryInstructionSet) {
  WorkloadMaker maker;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const Operator& op : operators_.all()) {
      int ran = 0;
      for (int round = 0; round < 60; ++round) {
        const Tiling tiling = maker.tileAtRandom(operators_, maker.make(op.name));
        ASSERT_THAT(errorOf(tiling.plan), Not(HasSubstr("bad_knob")));
        if (!tiling.plan) continue;
        const Outcome outcome = execute(requestFor(tiling), *op.reference, *device_);
        ASSERT_EQ(nameOf(outcome.verdict), "ok")
            << outcome.detail << ": " << tiling.workload.text() << " " << tiling.config.text()
            << " on " << hwy::TargetName(target);
        ++ran;
      }
      EXPECT_GT(ran, 30) << op.name;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_P(Conformance, Float16SumsOverflowAsIeeeSays) {
  const Tiling tiling =
      tile({"mean", {2, 100'000}, Float16, {}, Distribution::Constant}, {"acc_type=float16"});
  EXPECT_EQ(execute(requestFor(tiling), *must(operators_.find("mean")).reference, *device_).verdict,
            Verdict::Ok);
}

TEST_P(Conformance, BincountSkipsAndCountsValuesOutOfRange) {
  struct Stray final : Reference {
    void makeInputs(const Workload& /*work*/, std::span<HostTensor> tensors) const override {
      std::ranges::copy(std::array{-1, 2, 4, INT32_MIN, 2, INT32_MAX},
                        tensors[0].as<int32_t>().begin());
    }
    void computeOutputs(const Workload& /*work*/, const Config& /*config*/,
                        std::span<HostTensor> tensors) const override {
      tensors[2].set(2, 2);
      tensors[3].set(0, 4);
    }
  };
  for (const std::string schedule : {"full_load", "batch_load", "global", "deterministic"}) {
    const Tiling tiling =
        tile({"bincount", {6}, Float32, {{"bins", {4}}}}, {"schedule=" + schedule});
    EXPECT_EQ(execute(requestFor(tiling), Stray(), *device_).detail, "") << schedule;
  }
}

TEST_P(Conformance, AWrongResultIsNeverTimed) {
  RunRequest request = requestFor(tile({"mean", {8, 50}}));
  --request.launch.steps.back().blocks;
  const Outcome outcome = execute(request, *must(operators_.find("mean")).reference, *device_);
  EXPECT_EQ(outcome.verdict, Verdict::WrongResult);
  EXPECT_THAT(outcome.detail, HasSubstr("element 7 of 8"));
  EXPECT_THAT(outcome.samplesUs, IsEmpty());
}

TEST_P(Conformance, RefusesWhatCannotFitInMemory) {
  const Tiling tiling = tile({"mean", {int64_t{1} << 40, 64}});
  EXPECT_EQ(execute(requestFor(tiling), *must(operators_.find("mean")).reference, *device_).verdict,
            Verdict::Unsupported);
}

INSTANTIATE_TEST_SUITE_P(Plugins, Conformance, testing::Values("cpu"),
                         [](const auto& named) { return named.param; });

TEST(MeanReference, AddsAdjacentPairs) {
  // Left to right, the three ones would each be lost beside 2^24.
  std::array tensors = {HostTensor({"x", Float32, 4}), HostTensor({"y", Float32, 1, true})};
  std::ranges::copy(std::array{0x1p24F, 1.0F, 1.0F, 1.0F}, tensors[0].as<float>().begin());
  must(builtinOperators().find("mean"))
      .reference->computeOutputs({}, {{{"acc_type", "float32"}}}, tensors);
  EXPECT_EQ(tensors[1].at(0), (0x1p24 + 2) / 4);
}

}  // namespace
}  // namespace tilescope

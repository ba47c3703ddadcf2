// What every device must do: run each legal Plan to the reference's result. It goes through a
// worker, so TILESCOPE_TEST_DEVICE=ssh://host/ascend:0 puts real hardware through it unchanged.

#include <hwy/targets.h>

#include "api/services.h"
#include "kernels/operators.h"
#include "measure/trial_runner.h"
#include "support/devices.h"
#include "support/random_workloads.h"
#include "support/support.h"

namespace tilescope {
namespace {

using enum DataType;

struct Target {
  std::string name;
  std::string device;
  /// The Plans are for these in turn; with none, for the device's own.
  std::vector<std::string> socs;
  std::vector<std::string> worker;
  /// Legal Plans for each operator.
  int rounds = 60;
};

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

std::vector<Target> targets() {
  const std::vector<std::string> anySoc = {"host", "Ascend950PR_9599", "host", "Ascend910B1"};
  std::vector<Target> all = {
      {"cpu", "cpu", anySoc, workerWith(), 250},
      {"emu_910B", "ascend_emu", {"Ascend910B1"}, workerWith(), 260},
      {"emu_950", "ascend_emu", {"Ascend950PR_9599"}, workerWith(), 260},
      {"fake_910B", "ascend:0", {}, workerOnFakeCann({"FAKE_CANN_SOC=Ascend910B1"}), 30},
      {"fake_950", "ascend:0", {}, workerOnFakeCann({"FAKE_CANN_SOC=Ascend950PR_9599"}), 30},
      {"fake_cuda", "cuda:0", {}, workerOnFakeCuda(), 120}};
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    const std::string name = hwy::TargetName(target);
    all.push_back(
        {"cpu_" + name, "cpu", anySoc, workerWith({"TILESCOPE_CPU_TARGET=" + name}), 100});
  }
  if (const char* device = std::getenv("TILESCOPE_TEST_DEVICE"))
    all.push_back({"given", device, {}, workerWith()});
  return all;
}

class Conformance : public testing::TestWithParam<Target> {
 protected:
  Conformance() {
    std::vector<std::string> names = GetParam().socs;
    if (names.empty()) names = {must(services_.devices().socNameFor(address_, "host"))};
    for (const std::string& name : names)
      socs_.push_back(must(services_.devices().resolveSoc(address_, name)));
    // More cores than the machine has, so that rows are divided in more ways.
    if (socs_.size() > 2) socs_[2].cores = 7;
  }

  Tiling tile(const Workload& work, const std::vector<std::string>& knobs = {},
              size_t soc = 0) const {
    return must(operators_.tile(work, socs_[soc % socs_.size()], must(parseConfig(knobs))));
  }

  Outcome run(const WorkerRun& request) { return must(runner_.run(request)).front().outcome; }

  /// "ok", or the verdict and why.
  std::string verdictOn(const Tiling& tiling, int64_t samples = 1) {
    WorkerRun request = requestFor(address_.device, tiling);
    request.sampling.minSamples = request.sampling.maxSamples = samples;
    const Outcome outcome = run(request);
    return std::string(nameOf(outcome.verdict)) +
           (outcome.detail.empty() ? "" : ": " + outcome.detail);
  }

  /// All that a chip cannot do.
  static std::string expectedOf(const Tiling& tiling) {
    const bool addsInt64 = tiling.workload.op == "bincount" && tiling.workload.type == Int64 &&
                           planFieldsOf(*tiling.plan).at("schedule") == 2;
    return addsInt64 && tiling.soc.runsAscendC && tiling.soc.architecture == kArchitecture910B
               ? "unsupported: " + tiling.soc.name +
                     " has no int64 atomics; try schedule=deterministic"
               : "ok";
  }

  /// Under every schedule that is legal, and on every repeat.
  void expectCounts(const std::vector<int32_t>& values, int64_t bins,
                    const std::map<int64_t, double>& counts, int64_t skipped) {
    const std::string length = std::to_string(values.size());
    Workload work{"bincount", {std::ssize(values)}, Float32, {{"bins", {bins}}}};
    work.inputs["array"] =
        inputFile(folder_, "array" + length, npyBytes("<i4", "(" + length + ",)", bytesIn(values)));
    // The device is held to the reference, and the reference to the counts.
    std::vector<HostTensor> tensors;
    for (const TensorSpec& spec : must(tile(work).plan).launch.tensors) tensors.emplace_back(spec);
    std::ranges::copy(values, tensors[0].as<int32_t>().begin());
    must(operators_.find("bincount")).reference->computeOutputs(work, {}, tensors);
    for (int64_t bin = 0; bin < bins; ++bin)
      ASSERT_EQ(tensors[2].at(bin), counts.contains(bin) ? counts.at(bin) : 0);
    EXPECT_EQ(tensors[3].at(0), skipped);

    for (const std::string schedule :
         {"auto", "full_load", "batch_load", "global", "deterministic"}) {
      for (const size_t soc : {0, 1}) {
        const Tiling tiling = tile(work, {"schedule=" + schedule}, soc);
        if (!tiling.plan && schedule == "full_load" && bins > 1000) continue;
        for (const int64_t samples : {1, 2})
          EXPECT_EQ(verdictOn(tiling, samples), "ok") << schedule;
      }
    }
  }

  TempFolder folder_;
  OperatorSet operators_ = builtinOperators();
  DeviceAddress address_ = must(DeviceAddress::parse(GetParam().device));
  api::Services services_{operators_, {folder_ / "t.db", GetParam().worker}};
  Runner runner_{must(address_.workerCommand(GetParam().worker))};
  std::vector<Soc> socs_;
};

TEST_P(Conformance, EveryLegalPlanGivesTheReferencesResult) {
  RandomWorkloads random(std::hash<std::string>()(GetParam().name) % 1000);
  for (const Operator& op : operators_.all()) {
    for (int ran = 0, tried = 0; ran < GetParam().rounds; ++tried) {
      ASSERT_LT(tried, 8 * GetParam().rounds) << "too few configs are legal";
      const Tiling tiling =
          random.tile(operators_, random.make(op.name), socs_[tried % socs_.size()]);
      // The 950 and a GPU have no MatMul.
      if (op.name == "matmul" && socs_.size() == 1 && socs_[0].architecture != kArchitecture910B) {
        ASSERT_THAT(errorOf(tiling.plan), HasSubstr("unsupported: MatMul"));
        break;
      }
      ASSERT_THAT(errorOf(tiling.plan), Not(HasSubstr("bad_knob")));
      if (!tiling.plan) continue;
      ASSERT_EQ(verdictOn(tiling), expectedOf(tiling))
          << tiling.workload.text() << " on " << tiling.soc.name << " with "
          << tiling.config.text();
      ran += expectedOf(tiling) == "ok" ? 1 : 0;
    }
  }
}

TEST_P(Conformance, SplitStreamsNarrowOutputsOfEveryWidth) {
  const std::vector<int64_t> sizes = {1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6, 7, 7, 9, 1, 7};
  for (const auto& [type, rows] : {std::pair(Float32, 96), {Float32, 71}, {Float16, 96}}) {
    const Workload work{"split", {rows, 69}, type, {{"axis", {1}}, {"sizes", sizes}}};
    const Tiling tiling = tile(work, {"cores=2", "rows_per_tile=32"});
    EXPECT_EQ(verdictOn(tiling), "ok");
    if (tiling.config.values.contains("streaming")) {
      EXPECT_EQ(verdictOn(tile(work, {"cores=2", "rows_per_tile=32", "streaming=1"})), "ok");
    }
  }
}

TEST_P(Conformance, BincountCountsKnownValues) {
  expectCounts({1, 1, 2}, 3, {{1, 2}, {2, 1}}, 0);
  expectCounts({50'000}, 70'000, {{50'000, 1}}, 0);
  expectCounts({-1, 2, 4, INT32_MIN, 2, INT32_MAX}, 4, {{2, 2}}, 4);
  std::vector<int32_t> many(5000, 7);
  for (size_t i = 0; i < many.size(); i += 10) many[i] = i % 20 == 0 ? -3 : 9;
  expectCounts(many, 9, {{7, 4500}}, 500);
}

TEST_P(Conformance, RunsTheEdgeCases) {
  const std::vector<std::pair<Workload, std::vector<std::string>>> cases = {
      {{"mean", {4, 50}, Float16}, {}},
      {{"mean", {4, 50}, Float16}, {"acc_type=float16"}},
      {{"mean", {2, 100'000}, Float16, {}, Distribution::Constant}, {"acc_type=float16"}},
      {{"mean", {1, 300'001}}, {}},
      {{"mean", {9000, 3}}, {"cores=1"}},
      {{"mean", {9000, 5}, BFloat16, {{"axes", {0}}}}, {}},
      {{"mean", {0, 50}}, {}},
      {{"broadcast", {3, 1}, Float32, {{"to", {3, 8}}}}, {}},
      {{"broadcast", {1, 3}, Float16, {{"to", {9000, 3}}}}, {"cores=1"}},
      {{"broadcast", {2, 1}, Int64, {{"to", {2, 40'001}}}}, {}},
      {{"broadcast", {3, 1}, Float32, {{"to", {3, 0}}}}, {}},
      {{"split", {0, 4}, Float32, {{"axis", {1}}, {"sizes", {1, 3}}}}, {}},
      {{"split", {3, 600}, Int8, {{"axis", {1}}, {"sizes", std::vector<int64_t>(200, 3)}}}, {}},
      {{"split", {200'003}, Float32, {{"sizes", {150'001, 0, 50'002}}}}, {}},
      {{"bincount", {0}, Int32, {{"bins", {5}}, {"deterministic", {1}}}}, {}},
      {{"bincount", {99}, Int64, {{"bins", {5}}}}, {}}};
  for (const auto& [work, knobs] : cases) {
    const Tiling tiling = tile(work, knobs);
    ASSERT_EQ(errorOf(tiling.plan), "ok") << work.text();
    EXPECT_EQ(verdictOn(tiling), expectedOf(tiling)) << work.text();
  }
}

TEST_P(Conformance, AWrongResultIsNeverTimed) {
  WorkerRun request =
      requestFor(address_.device, tile({"mean", {8, 50}}, {"cores=1", "rows_per_tile=1"}));
  // The record's third word is the number of rows on the last core.
  --request.candidates.front().launch.tiling[16];
  const Outcome outcome = run(request);
  EXPECT_EQ(outcome.verdict, Verdict::WrongResult);
  EXPECT_THAT(outcome.detail, HasSubstr("element 7 of 8"));
  EXPECT_THAT(outcome.samplesUs, IsEmpty());
}

TEST_P(Conformance, RefusesWhatCannotFitInMemory) {
  EXPECT_THAT(verdictOn(tile({"mean", {int64_t{1} << 40, 64}})),
              HasSubstr("unsupported: the tensors take"));
}

TEST_P(Conformance, OnlyRealHardwareGivesTimes) {
  const bool isReal = !GetParam().name.starts_with("emu") && !GetParam().name.starts_with("fake");
  const SessionRun ran = must(services_.runner().run(
      {.workload = {"mean", {8, 50}}, .soc = socs_[0].name, .device = address_}));
  EXPECT_EQ(ran.vendorTrial.has_value(), must(services_.devices().describe(address_)).hasLibrary);
  const std::vector<Trial> stored = must(services_.runner().history({}));
  ASSERT_EQ(stored.size(), ran.trials().size());
  for (const Trial& trial : stored) {
    EXPECT_EQ(trial.outcome.verdict, Verdict::Ok) << trial.outcome.detail;
    EXPECT_EQ(trial.outcome.medianUs().has_value(), isReal);
  }
}

INSTANTIATE_TEST_SUITE_P(Plugins, Conformance, testing::ValuesIn(targets()),
                         testing::PrintToStringParamName());

TEST(BincountReference, SumsIntegersExactly) {
  std::array tensors = {HostTensor({"array", Int32, 2}), HostTensor({"weights", Int64, 2}),
                        HostTensor({"bins", Int64, 1}), HostTensor({"skipped", Int64, 1})};
  std::ranges::copy(std::array{int64_t{1} << 53, int64_t{1}}, tensors[1].as<int64_t>().begin());
  must(builtinOperators().find("bincount"))
      .reference->computeOutputs({"bincount", {2}, Int64}, {}, tensors);
  EXPECT_EQ(tensors[2].textAt(0), "9007199254740993");
}

TEST(MeanReference, AddsAdjacentPairsWhereverTheyLie) {
  // Left to right, the three ones would each be lost beside 2^24.
  std::array tensors = {HostTensor({"x", Float32, 8}), HostTensor({"y", Float32, 2})};
  std::ranges::copy(std::array{0x1p24F, 1.0F, 1.0F, 2.0F, 1.0F, 3.0F, 1.0F, 4.0F},
                    tensors[0].as<float>().begin());
  must(builtinOperators().find("mean"))
      .reference->computeOutputs({"mean", {4, 2}, Float32, {{"axes", {0}}}}, {}, tensors);
  EXPECT_EQ(tensors[1].at(0), (0x1p24 + 2) / 4);
  EXPECT_EQ(tensors[1].at(1), 2.5);
}

}  // namespace
}  // namespace tilescope

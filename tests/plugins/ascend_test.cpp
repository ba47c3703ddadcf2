// The real plug-in over the fake CANN, which aborts on any call that breaks CANN's rules.

#include "api/services.h"
#include "base/text.h"
#include "measure/self_test.h"
#include "measure/trial_runner.h"
#include "measure/tuner.h"
#include "report/self_test_text.h"
#include "support/command.h"
#include "support/devices.h"
#include "support/random_workloads.h"
#include "support/support.h"
#include "worker/device_lock.h"
#include "worker/loaded_launch.h"
#include "worker/operands.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using Settings = std::vector<std::string>;
using testing::AllOf;

const Workload kMean{"mean", {8, 50}};
const Workload kBincount{"bincount", {500}, DataType::Float32, {{"bins", {9}}}};

class Ascend : public testing::Test {
 protected:
  api::Services& on(Settings settings) {
    services_.reset();
    fs::remove(trace_);
    settings.push_back("FAKE_CANN_TRACE=" + trace_);
    return services_.emplace(
        builtinOperators(),
        api::ServiceOptions{folder_ / "t.db", workerOnFakeCann(std::move(settings))});
  }

  Result<SessionRun> run(Settings settings, const Workload& work = kMean) {
    api::Services& services = on(std::move(settings));
    const std::string soc = TS_TRY(services.devices().socNameFor(addressOf("ascend:0"), ""));
    return services.runner().run({.workload = work, .soc = soc, .device = addressOf("ascend:0")});
  }

  /// Of our kernel and of the vendor's.
  std::vector<std::string> verdicts(Settings settings, const Workload& work = kMean) {
    std::vector<std::string> texts;
    for (const Trial& trial : must(run(std::move(settings), work)).trials()) {
      texts.push_back(std::string(nameOf(trial.outcome.verdict)) +
                      (trial.outcome.detail.empty() ? "" : ": " + trial.outcome.detail));
    }
    return texts;
  }

  /// Once the worker has ended.
  std::string trace() {
    services_.reset();
    return contentOf(trace_);
  }

  /// The setting for an installation in which some files are missing or have other names.
  std::string homeWith(const std::map<std::string, std::string>& renamed) {
    const fs::path home = folder_.path() / ("home" + std::to_string(++homes_));
    for (const auto& file : fs::recursive_directory_iterator(fakeCannHome())) {
      if (file.is_directory()) continue;
      fs::path link = home / file.path().lexically_relative(fakeCannHome());
      if (const auto other = renamed.find(link.filename()); other != renamed.end())
        link.replace_filename(other->second);
      fs::create_directories(link.parent_path());
      if (link.has_filename()) fs::create_symlink(file, link);
    }
    return "ASCEND_HOME_PATH=" + home.string();
  }

  std::string emptyCache() const { return "XDG_CACHE_HOME=" + folder_ / "cache"; }

  TempFolder folder_;
  std::string trace_ = folder_ / "trace";
  std::optional<api::Services> services_;
  int homes_ = 0;
};

TEST_F(Ascend, AnOldCannRunsTheVendorsKernelAndSaysWhatOursNeeds) {
  EXPECT_THAT(verdicts({"FAKE_CANN_VERSION=8.0.RC3"}),
              ElementsAre(HasSubstr("needs CANN 8.5"), "ok"));
}

TEST_F(Ascend, GoesFromSourceToACheckedResultAndClosesInOrder) {
  const SessionRun ran = must(run({emptyCache()}));
  EXPECT_EQ(ran.trial->outcome.verdict, Verdict::Ok);
  EXPECT_EQ(ran.trial->outcome.provenance.toolchain, "CANN 9.1.0, aclrtc for dav-2201, aclnn");
  EXPECT_EQ(ran.vendorTrial->outcome.verdict, Verdict::Ok);
  EXPECT_THAT(trace(),
              AllOf(testing::StartsWith("aclInit\n"), HasSubstr("aclrtcCompileProg"),
                    HasSubstr("aclnnMean\n"),
                    testing::EndsWith("aclrtDestroyStream\naclrtResetDevice\naclFinalize\n")));

  must(run({emptyCache()}, {"mean", {99, 7}, DataType::BFloat16}));
  EXPECT_THAT(trace(),
              AllOf(HasSubstr("aclrtLaunchKernelWithConfig"), Not(HasSubstr("aclrtcCompileProg"))));
  must(run({emptyCache(), "FAKE_CANN_VERSION=9.2.0"}));
  EXPECT_THAT(trace(), HasSubstr("aclrtcCompileProg"));
}

TEST_F(Ascend, SaysWhichStepFindsNoNpu) {
  const std::pair<Settings, const char*> cases[] = {
      {{"ASCEND_HOME_PATH=" + folder_ / "nowhere"}, "source its set_env.sh"},
      {{"FAKE_CANN_FAIL=aclInit:100039"},
       "aclInit failed with 100039: E19999: the fake was told to fail; these are CANN's link-time "
       "stubs"},
      {{"FAKE_CANN_FAIL=aclrtGetDeviceCount:507899"}, "aclrtGetDeviceCount failed with 507899"},
      {{"FAKE_CANN_DEVICES=0"}, "aclrtGetDeviceCount finds no NPU"},
      {{"FAKE_CANN_SOC=null"}, "aclrtGetSocName gives no name"},
      {{"FAKE_CANN_FAIL=aclrtSetDevice:107001"}, "ASCEND_RT_VISIBLE_DEVICES"},
      {{"FAKE_CANN_FAIL=aclrtCreateStream:107002"}, "aclrtCreateStream failed with 107002"},

      {{"FAKE_CANN_VERSION=9.0.0", "FAKE_CANN_SOC=Ascend950PR_9599"}, "needs 9.1 or later"}};
  for (const auto& [settings, cause] : cases) {
    const SelfTest test = must(testDevice(on(settings).runner(), addressOf("ascend:0")));
    EXPECT_THAT(selfTestText({test}), AllOf(HasSubstr("FAILED open the device"), HasSubstr(cause)));
    EXPECT_THAT(must(on(settings).devices().list({})),
                Contains(testing::Field(&DeviceStatus::problem, HasSubstr(cause))));
  }
  EXPECT_THAT(errorOf(on({}).devices().describe(addressOf("ascend:1"))),
              HasSubstr("numbered 0 to 0"));
  EXPECT_THAT(verdicts({"FAKE_CANN_FAIL=aclInit:100002"}), ElementsAre("ok", "ok"));
}

TEST_F(Ascend, GivesCannsTextAndARemedyForEachFailure) {
  const std::tuple<std::string, const char*, const char*> cases[] = {
      {"aclrtMalloc:207001", "failed", "out of memory"},
      {"aclrtMemcpy:107000", "failed", "please report this"},
      {"aclrtBinaryLoadFromData:100000", "failed", "please report this"},
      {"aclrtBinaryGetFunction:107000", "failed", "please report this"},
      {"aclrtKernelArgsAppend:107000", "failed", "please report this"},
      {"aclrtLaunchKernelWithConfig:207000", "unsupported", "lacks the feature"},
      {"aclrtSynchronizeStreamWithTimeout:507034", "timeout", "ascend_emu"},
      {"aclrtSynchronizeStreamWithTimeout:507046", "timeout", "ascend_emu"},
      {"aclrtSynchronizeStreamWithTimeout:507035", "crashed", "ascend_emu"},
      {"aclrtSynchronizeStreamWithTimeout:507011", "crashed", "npu-smi"},
      {"aclnnMeanGetWorkspaceSize:161001", "failed", "please report this"},
      {"aclnnMeanGetWorkspaceSize:161002", "unsupported", "does not take this type"},
      {"aclnnMeanGetWorkspaceSize:561003", "unsupported", "operator package"},
      {"aclnnMean:361001", "crashed", "CANN's log"}};
  for (const auto& [failure, verdict, remedy] : cases) {
    const auto parts = splitAt(failure, ":");
    const std::vector<std::string> both = verdicts({"FAKE_CANN_FAIL=" + failure});
    const bool isVendors = failure.starts_with("aclnn");
    EXPECT_THAT(
        both[isVendors ? 1 : 0],
        AllOf(
            HasSubstr(Message("{}: {} failed with {}: E19999", verdict, parts[0], parts[1]).text()),
            HasSubstr(remedy)));
    EXPECT_TRUE(!isVendors || both[0] == "ok") << both[0];
  }
}

TEST_F(Ascend, ASweepGoesOnAfterADeviceFault) {
  api::Services& services = on({"FAKE_CANN_FAIL=aclrtSynchronizeStreamWithTimeout:507035:7"});
  const TuneSpec spec{{.workload = kMean, .soc = "Ascend910B1", .device = addressOf("ascend:0")},
                      {},
                      {.trials = 9}};
  const Tuning tuning = must(tuneWorkload(services.runner(), spec)).tuning;
  EXPECT_EQ(tuning.screened.size(), 9);
  EXPECT_EQ(std::ranges::count(tuning.screened, Verdict::Crashed, &ScreeningResult::verdict), 2);
  const Comparison result = tuning.comparisons().front();
  EXPECT_EQ(result.vendor->outcome.verdict, Verdict::Ok);
  EXPECT_FALSE(result.overDefault);
}

TEST_F(Ascend, FallsBackToBisheng) {
  const SessionRun ran = must(run({homeWith({{"libacl_rtc.so", ""}})}));
  EXPECT_EQ(ran.trial->outcome.verdict, Verdict::Ok) << ran.trial->outcome.detail;
  EXPECT_THAT(ran.trial->outcome.provenance.toolchain, HasSubstr("bisheng for dav-2201"));
  EXPECT_THAT(trace(), HasSubstr("fake_cann_launch"));

  EXPECT_THAT(verdicts({homeWith({{"libasrtc.so", ""}}), "FAKE_CANN_VERSION=8.5.0"}),
              ElementsAre("ok", "ok"));
  EXPECT_THAT(
      must(run({"FAKE_CANN_VERSION=9.0.1", "FAKE_CANN_FAIL=aclrtcCompileProg:576000"}))
          .trial->outcome.log,
      HasSubstr("bisheng is used, since aclrtc failed: error 576000: its installation is broken"));
  EXPECT_THAT(
      verdicts({homeWith({{"libacl_rtc.so", ""}}), "FAKE_CANN_SOC=Ascend950PR_9599"}, kBincount),
      ElementsAre("ok", "ok"));
}

TEST_F(Ascend, BishengBuildsTheSimtKernel) {
  const SessionRun ran =
      must(run({homeWith({{"libacl_rtc.so", ""}}), "FAKE_CANN_SOC=Ascend950PR_9599"}, kBincount));
  EXPECT_THAT(ran.trial->outcome.log, Not(HasSubstr("bincount_simt is not used")));
}

TEST_F(Ascend, ReportsALaunchThroughBishengThatFails) {
  EXPECT_THAT(
      verdicts({homeWith({{"libacl_rtc.so", ""}}), "FAKE_CANN_FAIL=fake_cann_launch:107000"}),
      ElementsAre(HasSubstr("failed: the launch through bisheng failed with 107000"), "ok"));
}

TEST_F(Ascend, PassesOverAnAclrtcWhoseHelperDoesNotLoad) {
  const std::string home = homeWith({{"libasrtc.so", ""}});
  folder_.write(home.substr(home.rfind('/') + 1) + "/x86_64-linux/ccec_compiler/lib/libasrtc.so",
                "damaged");
  EXPECT_THAT(must(run({home, "FAKE_CANN_VERSION=8.5.0"})).trial->outcome.provenance.toolchain,
              HasSubstr("bisheng"));
  EXPECT_THAT(must(run({"FAKE_CANN_VERSION=8.5.0"})).trial->outcome.provenance.toolchain,
              HasSubstr("aclrtc"));
}

TEST_F(Ascend, ClearsWithAKernelAndNotFromTheHost) {
  EXPECT_THAT(verdicts({}, {"bincount", {500}, DataType::Float32, {{"bins", {20'001}}}}),
              ElementsAre("ok", "ok"));
  EXPECT_THAT(trace(), Not(HasSubstr("aclrtMemsetAsync")));
}

TEST_F(Ascend, ShowsTheLogOfAKernelThatDoesNotCompile) {
  const std::string noBisheng = homeWith({{"bisheng", ""}});
  for (const std::string code : {"176002", "176003", "176004"}) {
    EXPECT_THAT(verdicts({noBisheng, emptyCache(), "FAKE_CANN_FAIL=aclrtcCompileProg:" + code}),
                ElementsAre(AllOf(HasSubstr("aclrtc: error " + code), HasSubstr("told to fail"),
                                  HasSubstr("cannot start bisheng")),
                            "ok"));
  }
  const SessionRun ran = must(run({noBisheng, "FAKE_CANN_SOC=Ascend950PR_9599",
                                   "FAKE_CANN_VERSION=9.1.1", "FAKE_CANN_NO_SIMT=1"},
                                  kBincount));
  EXPECT_EQ(ran.trial->outcome.verdict, Verdict::Ok);
  EXPECT_THAT(ran.trial->outcome.log, HasSubstr("bincount_simt is not used"));
}

TEST_F(Ascend, FindsTheLibrariesUnderTheirOtherNames) {
  EXPECT_THAT(verdicts({homeWith(
                  {{"libascendcl.so", "libacl_rt.so"}, {"libopapi_math.so", "libopapi.so"}})}),
              ElementsAre("ok", "ok"));
  EXPECT_THAT(verdicts({homeWith({{"libopapi_math.so", ""}})}), ElementsAre("ok"));
  EXPECT_THAT(
      verdicts({"ASCEND_HOME_PATH=", "LD_LIBRARY_PATH=" + (fakeCannHome() / "lib64").string()}),
      ElementsAre("ok", "ok"));
}

TEST_F(Ascend, AChipWithoutACompilerRunsTheVendorsKernelAlone) {
  for (const std::string soc : {"Ascend310P3", "Ascend910B"}) {
    EXPECT_THAT(verdicts({"FAKE_CANN_SOC=" + soc}),
                ElementsAre(HasSubstr("unsupported: CANN compiles no Ascend C"), "ok"));
    EXPECT_TRUE(
        must(testDevice(on({"FAKE_CANN_SOC=" + soc}).runner(), addressOf("ascend:0"))).passed());
  }
}

TEST_F(Ascend, TheVendorsKernelsGiveTheReferencesResults) {
  api::Services& services = on({});
  RandomWorkloads random(5);
  for (const Operator& op : services.operators().all()) {
    for (int round = 0; round < 12; ++round) {
      const auto ran = services.runner().run({.workload = random.make(op.name),
                                              .soc = "Ascend910B1",
                                              .device = addressOf("ascend:0")});
      if (!must(ran).vendorTrial) continue;
      EXPECT_EQ(ran->vendorTrial->outcome.detail, "") << ran->spec.workload.text();
      EXPECT_EQ(ran->vendorTrial->vendorKernel(),
                op.name == "bincount" ? "vendor_ai_cpu" : "vendor");
    }
  }
  EXPECT_THAT(verdicts({}, {"broadcast", {1}, DataType::Int16, {{"to", {4}}}}),
              ElementsAre("ok", HasSubstr("Expand has no INT16")));
  EXPECT_THAT(verdicts({}, {"mean", {1, 1, 1, 1, 1, 1, 1, 2, 3}}),
              ElementsAre("ok", HasSubstr("ranks up to 8")));
}

TEST_F(Ascend, ListsEachNpuAndRefusesAnotherSoc) {
  api::Services& services = on({"FAKE_CANN_DEVICES=2", "FAKE_CANN_SOC=Ascend910B3"});
  EXPECT_THAT(must(services.devices().list({})),
              Contains(testing::Field(&DeviceStatus::name, "ascend:1")));
  EXPECT_THAT(errorOf(services.runner().run(
                  {.workload = kMean, .soc = "Ascend910B1", .device = addressOf("ascend:1")})),
              HasSubstr("the Plan is for Ascend910B1, but ascend:1 is Ascend910B3"));
  const CommandResult result = command(
      {"run", "mean", "--shape", "8,50", "--device", "ascend:0", "--db", folder_ / "t.db", "--json",
       "--worker-command", join(workerOnFakeCann({"FAKE_CANN_SOC=Ascend910B3"}), " ")});
  EXPECT_EQ(result.json()["trials"][0]["soc"], "Ascend910B3");
  EXPECT_EQ(result.json()["trials"][1]["config"]["baseline"], "vendor");
}

// In a process of its own, since it loads the fake. A worker never asks a mock for a time.
TEST(AscendDeathTest, TimesTheKernelAndNotTheEviction) {
  const auto timeEachWay = [] {
    setenv("ASCEND_HOME_PATH", fakeCannHome().c_str(), 1);
    setenv("XDG_CACHE_HOME", (fakeCannHome().parent_path() / "test-cache").c_str(), 1);
    const auto device = must(Device::open(Plugins::installed(), "ascend:0"));
    const Operator mean = must(builtinOperators().find("mean"));
    Soc soc = must(findSoc("Ascend910B1"));
    soc.runsAscendC = true;
    const Tiling tiling = must(builtinOperators().tile(kMean, soc, {}));
    const Launch ours = tiling.plan->launch;
    Launch vendors = mean.tiler->baseline(tiling.workload, soc, *tiling.plan)->launch;
    vendors.steps.insert(vendors.steps.begin(), {.cleared = 1});
    const auto operands =
        must(Operands::make(tiling.workload, ours.tensors, mean.reference, *device, false));
    for (const Launch* launch : {&ours, &std::as_const(vendors)}) {
      const LoadedLaunch loaded =
          must(LoadedLaunch::load(*launch, {soc.architecture}, operands->memory(), *device));
      for (const bool isCold : {true, false})
        std::cerr << std::lround(must(loaded.time(isCold))) << ' ';
    }
    _exit(0);
  };
  EXPECT_EXIT(timeEachWay(), testing::ExitedWithCode(0), "^7 7 7 7 $");
}

TEST(DeviceLock, KeepsASecondRunOffTheDevice) {
  const std::string name = "test-" + std::to_string(getpid());
  auto first = must(DeviceLock::take(name, {}));
  EXPECT_THAT(errorOf(DeviceLock::take(name, std::chrono::milliseconds(5))),
              HasSubstr("device_busy"));
  first.reset();
  EXPECT_EQ(errorOf(DeviceLock::take(name, {})), "ok");
  fs::remove("/tmp/tilescope-" + name + ".lock");
}

}  // namespace
}  // namespace tilescope

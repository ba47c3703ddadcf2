#include "api/services.h"
#include "base/files.h"
#include "cuda/nvrtc.h"
#include "kernels/operators.h"
#include "measure/trial_runner.h"
#include "source/source_text.h"
#include "support/devices.h"
#include "support/support.h"

namespace tilescope {
namespace {

TEST(Cuda, EveryKernelCompilesUnderNvrtc) {
  const auto nvrtc = cuda::Nvrtc::load();
  if (!nvrtc) GTEST_SKIP() << nvrtc.error().message.text();
  const TempFolder cache;
  setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
  std::vector<std::string> sources = {"#define LANES 8\n" +
                                      must(wholeSourceOf(example("rmsnorm/rmsnorm.cu"))).text};
  const OperatorSet operators = builtinOperators();
  for (const Operator& op : operators.all()) {
    if (op.name == "matmul") continue;
    sources.push_back(contentOf(programFolder() / ("../lib/tilescope/cuda_" + op.name + ".cu")));
  }
  for (const std::string& source : sources) {
    for (const int capability : {75, 90})
      EXPECT_EQ(must(nvrtc->compile(source, capability)).log, "");
  }
  EXPECT_THAT(errorOf(nvrtc->compile("#line 7 \"mine.cu\"\nnot CUDA;", 90)),
              HasSubstr("mine.cu(7)"));
}

std::string problemOf(const std::vector<std::string>& worker) {
  for (const DeviceStatus& device : must(Runner(worker).devices())) {
    if (device.name.starts_with("cuda")) return device.problem;
  }
  return "it is not listed";
}

TEST(Cuda, SaysWhyThereIsNoDevice) {
  EXPECT_THAT(problemOf(workerWith({"CUDA_VISIBLE_DEVICES="})),
              testing::AnyOf(HasSubstr("no NVIDIA driver"), HasSubstr("cuInit failed")));
  EXPECT_THAT(problemOf(workerOnFakeCuda({"FAKE_CUDA_FAIL=cuInit:100"})), HasSubstr("nvidia-smi"));
  EXPECT_EQ(problemOf(workerOnFakeCuda()), "");
}

TEST(Cuda, PassesOverAnNvrtcThatDoesNotFitTheGpu) {
  // Where a real one that fits is installed, that is taken.
  const auto toolchainOr = [](const std::string& setting) {
    const auto status = Runner(workerOnFakeCuda({setting})).describe("cuda:0");
    return status ? status->provenance.toolchain : status.error().message.text();
  };
  const auto isReal = testing::StartsWith("NVRTC 12.");
  EXPECT_THAT(toolchainOr("FAKE_NVRTC_MAJOR=13"),
              testing::AnyOf(HasSubstr("the driver is for CUDA 12"), isReal));
  EXPECT_THAT(toolchainOr("FAKE_NVRTC_ARCH=1"),
              testing::AnyOf(HasSubstr("is of no use here"), isReal));
}

TEST(Cuda, TakesEveryFatalErrorForAFault) {
  const TempFolder folder;
  for (const std::string code : {"226", "721", "810", "911"}) {
    api::Services services(
        builtinOperators(),
        {folder / "t.db", workerOnFakeCuda({"FAKE_CUDA_FAIL=cuLaunchKernel:" + code})});
    const RunSpec spec{.workload = {"mean", {4, 64}},
                       .soc = must(services.devices().socNameFor(addressOf("cuda:0"), "host")),
                       .device = addressOf("cuda:0")};
    EXPECT_EQ(must(services.runner().run(spec)).trial->outcome.verdict, Verdict::Crashed) << code;
  }
}

TEST(Cuda, PlansForItsOwnFiguresAndOutlivesAFault) {
  const TempFolder folder;
  api::Services services(
      builtinOperators(),
      {folder / "t.db", workerOnFakeCuda({"FAKE_CUDA_FAIL=cuLaunchKernel:700"})});
  RunSpec spec{.workload = {"mean", {100, 64}},
               .soc = must(services.devices().socNameFor(addressOf("cuda:0"), "host")),
               .device = addressOf("cuda:0")};
  EXPECT_EQ(must(services.devices().resolveSoc(spec.device, spec.soc)).cores, 5);
  for (int run = 0; run < 2; ++run)
    EXPECT_EQ(must(services.runner().run(spec)).trial->outcome.verdict, Verdict::Crashed);
  spec.soc = "Ascend910B1";
  EXPECT_THAT(errorOf(services.runner().run(spec)), HasSubstr("wrong_soc"));
}

/// Through the plug-in itself, since a worker never asks a mock for a time.
TEST(Cuda, FlushesL2AndHoldsTheStreamUntilAllIsQueued) {
  const TempFolder folder;
  const std::filesystem::path build = programFolder().parent_path();
  setenv("FAKE_CUDA_LOG", (folder / "log").c_str(), 1);
  setenv("CUDA_HOME", (build / "fake_cuda").c_str(), 1);
  must(Library::open(build / "fake_cuda/lib64/libcuda.so.1"));
  decltype(&tilescope_backend) backendOf = nullptr;
  must(must(Library::open(build / "lib/tilescope/plugin_cuda.so"))
           .bind("tilescope_backend", backendOf));
  const TsBackend& backend = *backendOf();
  TsDevice* device = nullptr;
  ASSERT_EQ(backend.open(0, &device), TS_OK) << backend.last_error();
  TsStep step{.clear_bytes = 24};
  ASSERT_EQ(backend.allocate(device, step.clear_bytes, &step.clear), TS_OK);
  for (const int cold : {1, 0}) {
    const TsWork work{.steps = &step, .step_count = 1, .is_timed = 1, .cold_cache = cold};
    double microseconds = 0;
    EXPECT_EQ(backend.run(device, &work, &microseconds), TS_OK) << backend.last_error();
    EXPECT_EQ(microseconds, 250);
  }
  backend.close(device);
  const std::string timed = "event held\nfill 24 held\nevent held\n";
  EXPECT_EQ(contentOf(folder / "log"), "fill 8192\n" + timed + timed);
  unsetenv("CUDA_HOME");
  unsetenv("FAKE_CUDA_LOG");
}

}  // namespace
}  // namespace tilescope

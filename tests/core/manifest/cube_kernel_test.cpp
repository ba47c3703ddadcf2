// Users' kernels for the cube unit.

#include "support/kernel_folder.h"

namespace tilescope {
namespace {

class CubeKernel : public KernelFolder {
 protected:
  CubeKernel() : KernelFolder("tests/fixtures/cube") {}

  /// The verdict on queued.toml with some changes, which are then undone.
  std::string verdictWith(const std::vector<std::pair<std::string, std::string>>& changes) const {
    const std::string clean = contentOf(folder_ / "queued.asc");
    for (const auto& [old, text] : changes) edit("queued.asc", old, text);
    std::string verdict = verdictIn(run("queued.toml"));
    folder_.write("queued.asc", clean);
    return verdict;
  }
};

TEST_F(CubeKernel, RunsOnTheEmulatorAndThroughCann) {
  for (const char* manifest : {"queued.toml", "product.toml"}) {
    const CommandResult emulated = run(manifest);
    ASSERT_EQ(verdictIn(emulated), "ok") << manifest;
    EXPECT_EQ(emulated.json()["trials"][0]["estimate"]["blind_spots"], nlohmann::json{"cube"});
    EXPECT_EQ(verdictIn(run(manifest, "--device ascend:0", workerOnFakeCann({kPython}))), "ok")
        << manifest;
  }
  EXPECT_THAT(verdictIn(run("queued.toml", "--device ascend_emu --soc Ascend950PR_9599")),
              HasSubstr("unsupported the emulator has only the cube unit of the 910B"));
}

TEST_F(CubeKernel, MayFillItsLastFractalFromPastATensorButNoMore) {
  const auto shifted = [&](int rows) {
    return verdictWith(
        {{"DataCopy(staged, matrix,", fmt::format("DataCopy(staged, matrix[{}],", 32 * rows)}});
  };
  // The rows that were never there are NaN.
  EXPECT_THAT(shifted(5), testing::StartsWith("wrong_result"));
  EXPECT_THAT(shifted(18), HasSubstr("out of bounds"));
}

TEST_F(CubeKernel, IsLoadedByEitherMagicNumberOrElseByBisheng) {
  for (const std::string magic : {"41494343", "43554245", "0"}) {
    const CommandResult result = run("queued.toml", "--device ascend:0",
                                     workerOnFakeCann({kPython, "FAKE_CANN_CUBE_MAGIC=" + magic}));
    EXPECT_EQ(verdictIn(result), "ok");
    EXPECT_EQ(result.json().value("compile_log", "").starts_with("bisheng is used"), magic == "0");
  }
}

TEST_F(CubeKernel, EachMistakeIsFound) {
  const std::pair<std::string, std::string> unqueued = {"sums = passOn(co1, sums);", ""};
  EXPECT_THAT(verdictWith({{"staged = passOn(l1, staged);", ""}}),
              HasSubstr("missing flag: MTE1 reads L1 that MTE2 may still be writing"));
  EXPECT_THAT(verdictWith({unqueued}), HasSubstr("HardEvent::M_FIX"));
  EXPECT_THAT(verdictWith({{"InitBuffer(a2, 1, 1024)", "InitBuffer(a2, 2, 33000)"}}),
              HasSubstr("buffer overflow: 0 B are taken and 2 * 33280 B more"));
  EXPECT_THAT(verdictWith({{"MmadParams{16, 16,", "MmadParams{256, 256,"}}),
              HasSubstr("262144 B at address 0 lie outside the 131072 B of L0C"));
  EXPECT_THAT(verdictWith({{"Mmad(sums, left, right", "Mmad(sums, right, left"}}),
              HasSubstr("must lie in L0A, but lies in L0B"));
  EXPECT_THAT(verdictWith({{"LoadData(block,", "LoadData(block[16],"}}), HasSubstr("misalignment"));
  EXPECT_THAT(verdictWith({{"NoQuant", "F322F16"}}),
              HasSubstr("quantPre does not turn float into float"));
  EXPECT_THAT(verdictWith({{"  a2.FreeTensor",
                            "  Mmad(sums, left, right, MmadParams{16, 16, 32, 0, false, true});\n  "
                            "a2.FreeTensor"}}),
              testing::AllOf(testing::StartsWith("ok"), HasSubstr("PipeBarrier<PIPE_M>")));
  // The unit flag stands in for the queue, but only if both sides give it.
  const std::pair<std::string, std::string> drains = {"NoQuant, 0, 1, 0, 0, 0}",
                                                      "NoQuant, 0, 1, 0, 0, 3}"};
  EXPECT_EQ(verdictWith({unqueued, drains, {"32, 0, false, true}", "32, 3, false, true}"}}), "ok");
  EXPECT_THAT(verdictWith({unqueued, drains}), HasSubstr("no Mmad with unitFlag 3"));
}

TEST_F(CubeKernel, AMatmulObjectsTilingMustFitAndHaveRealMembers) {
  EXPECT_THAT(verdictIn(run("product.toml", "--device ascend_emu --knob base_k=4096")),
              HasSubstr("the tiling takes 131072 B of L0A, which has 65536 B"));
  edit("product.toml", "stepM", "stepQ");
  EXPECT_THAT(verdictIn(run("product.toml")), HasSubstr("TCubeTiling has no integer named stepQ"));
}

}  // namespace
}  // namespace tilescope

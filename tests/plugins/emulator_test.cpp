#include "ascend_emu/emulator.h"

#include <cmath>

#include "base/files.h"
#include "base/text.h"
#include "run/runner.h"
#include "support/command.h"
#include "support/devices.h"
#include "support/support.h"

namespace tilescope {
namespace {

std::filesystem::path brokenKernels() {
  return programFolder().parent_path() / "test-kernels/broken.so";
}

class Emulator : public testing::Test {
 protected:
  Emulator() { std::fill_n(x_, 16, 3.0F); }

  Status launch(const std::string& entry, int64_t blocks = 1,
                int64_t architecture = kArchitecture910B) {
    const emu::Program program =
        must(emu::Program::find(must(Library::open(brokenKernels())), entry.c_str()));
    const std::array<void*, 3> arguments = {x_, y_, nullptr};
    report_ = {};
    return emu::launch(program, {architecture, blocks, 1024}, arguments, memory_, report_);
  }

  /// "kernels.cpp:12: ", of the line that is marked for the entry.
  static std::string placeOf(const std::string& entry) {
    const std::string source =
        contentOf(sourceFolder() / "tests/plugins/broken_kernels/kernels.cpp");
    const auto lines = splitAt(source, "\n");
    const auto line = std::ranges::find_if(
        lines, [&](std::string_view text) { return text.ends_with("// " + entry); });
    return "kernels.cpp:" + std::to_string(line - lines.begin() + 1) + ": ";
  }

  emu::GlobalMemory memory_;
  float* x_ = static_cast<float*>(memory_.allocate(64));
  float* y_ = static_cast<float*>(memory_.allocate(64));
  emu::Report report_;
};

TEST_F(Emulator, CatchesEachKindOfFaultAtItsLine) {
  const std::pair<std::string, const char*> cases[] = {
      {"ub_overflow", "UB overflow: 384 B are taken and 1 * 196608 B more"},
      {"simt_undeclared_ub", "UB overflow: SIMT code needs its 4480 B"},
      {"misaligned_operand", "misalignment: an operand starts 4 B"},
      {"misaligned_copy", "misalignment: an operand starts 16 B"},
      {"past_ub_buffer", "out of bounds: 64 B at address 96 reach 32 B past the end"},
      {"past_input", "out of bounds: 64 B of global memory run past the end"},
      {"past_output", "out of bounds: 68 B of global memory"},
      {"duplicates_bytes", "unsupported type: Duplicate does not take uint8_t"},
      {"wide_atomic", "unsupported type: SetAtomicAdd does not take int64_t"},
      {"simt_wide_atomic", "unsupported type: asc_atomic_add in UB does not take int64_t"},
      {"simt_empty_vector_call", "bad argument: a vector call has 0 elements"},
      {"too_many_rows", "bad argument: a copy has 4096 rows"},
      {"allocates_twice", "queue misuse: every buffer of the queue is in use"},
      {"empty_queue", "queue misuse: the queue is empty"},
      {"frees_twice", "queue misuse: this tensor was freed"},
      {"frees_elsewhere", "queue misuse: this tensor is another queue's"},
      {"many_repeats", "bad argument: Duplicate is given 256 repeats"},
      {"casts_by_no_mode",
       "bad argument: with this mode, a Cast from half to float writes nothing"},
      {"casts_to_bytes", "unsupported type: a chip has no Cast from float to int8_t"},
      {"compares_a_part", "bad argument: this reads bits that CompareScalar"},
      {"selects_in_full_ub", "UB overflow: Select overwrites UB above 188416 B"},
      {"has_no_stack", "UB overflow: the buffers leave no stack buffer for Sin"},
      {"reads_back_early", "missing flag: MTE2 reads global memory that MTE3 may still be writing"},
      {"loads_twice", "missing flag: MTE2 writes UB that MTE2 may still be writing"},
      {"one_core_waits", "missed barrier: core 1 never comes"},
      {"last_core_waits", "missed barrier: core 0 never comes"},
      {"traps", "trap: GetBlockIdx() == 0 does not hold (core 1)"},
      {"skips_queue", "missing flag: V reads UB that MTE2 may still be writing"},
      {"scalar_reads_early", "missing flag: S reads UB that MTE2 may still be writing"},
      {"no_barrier", "missing flag: V writes UB that V may still be writing"},
      {"overwrites_early", "missing flag: MTE2 writes UB that S may still be reading"},
      {"waits_for_nothing", "unmatched flag: nothing has set HardEvent::V_S"},
      {"leaves_flag", "unmatched flag: nothing waits for this HardEvent::V_S"},
      {"cores_overlap", "cores overlap: core"},
      {"shares_cache_line", "cores overlap: core"}};
  for (auto [entry, finding] : cases) {
    const std::string error =
        errorOf(launch(entry, 2, entry.starts_with("simt") ? kArchitecture950 : kArchitecture910B));
    // Which operand of one call is checked first is the compiler's choice.
    if (entry == "no_barrier") finding = "missing flag: V ";
    EXPECT_THAT(error, HasSubstr(placeOf(entry) + finding));
  }
  EXPECT_THAT(errorOf(launch("no_barrier")), HasSubstr("put PipeBarrier<PIPE_V>() between them"));
  EXPECT_THAT(errorOf(launch("scalar_reads_early")), HasSubstr("a flag pair of HardEvent::MTE2_S"));
  EXPECT_THAT(errorOf(launch("skips_queue")),
              HasSubstr("Muls and DataCopyPad share 64 B from address 0"));
  EXPECT_THAT(errorOf(launch("strays")), HasSubstr("a plain pointer writes past the end"));
  EXPECT_THAT(errorOf(launch("cores_meet", 49)), HasSubstr("the chip runs 48 at once"));
}

TEST_F(Emulator, OnlyWarnsOfWhatAChipAllows) {
  for (const auto& [entry, warning] : std::map<std::string, std::string>{
           {"uses_freed", "this tensor was freed"},
           {"never_freed", "this tensor is never freed"},
           {"reads_past_input", "this reads 32 B past the end of a tensor"},
           {"reads_past_buffer", "this reads 32 B past the end of its UB buffer"},
           {"reads_other_core", "core 1 reads what core 0 writes"}}) {
    EXPECT_EQ(errorOf(launch(entry, 2)), "ok");
    EXPECT_THAT(report_.warnings.text(), HasSubstr(placeOf(entry) + "warning: " + warning));
  }
  EXPECT_EQ(errorOf(launch("needs_no_flags")), "ok");
  EXPECT_EQ(report_.warnings.text(), "");
  EXPECT_THAT((std::array{y_[0], y_[9]}), ElementsAre(48, 24));
}

TEST_F(Emulator, LetsCoresWaitForEachOtherAndKeepsWhatTheyPrint) {
  ASSERT_EQ(errorOf(launch("cores_meet", 3)), "ok");
  EXPECT_EQ(y_[0], 110210);
  EXPECT_EQ(report_.warnings.text(), "");
  EXPECT_THAT(report_.printer.text(),
              testing::EndsWith("core 0: 3 of float in global memory\n[3, 3, 3]\n"));
  EXPECT_NE(errorOf(launch("traps", 2)), "ok");
  EXPECT_EQ(report_.printer.text(), "core 1 of 2.0%\n");
}

TEST_F(Emulator, OnlyThe950NeedsAnAlignedTargetForASumOfAFewVectors) {
  EXPECT_EQ(errorOf(launch("misaligned_sum")), "ok");
  EXPECT_THAT(errorOf(launch("misaligned_sum", 1, kArchitecture950)),
              HasSubstr(placeOf("misaligned_sum") + "misalignment"));
}

TEST_F(Emulator, RunsASoundKernelAndCountsItsWork) {
  ASSERT_EQ(errorOf(launch("cores_overlap")), "ok");
  EXPECT_EQ(y_[15], 6);
  const TsCoreCounts& core = report_.counts.at(0);
  EXPECT_THAT((std::array{core.copies_in, core.bytes_in, core.copies_out, core.bytes_out,
                          core.vector_calls, core.vector_elements}),
              ElementsAre(1, 64, 1, 64, 1, 16));
}

TEST_F(Emulator, PoisonsFreshUbAndFillsARowWithItsFirstElement) {
  ASSERT_EQ(errorOf(launch("reads_padding")), "ok");
  EXPECT_TRUE(std::isnan(y_[0]));
  EXPECT_EQ(y_[8], 3);
  EXPECT_EQ(y_[9], 3);
}

TEST_F(Emulator, HoldsSimtThreadsAtABarrier) {
  ASSERT_EQ(errorOf(launch("threads_meet", 1, kArchitecture950)), "ok");
  EXPECT_THAT((std::array{y_[0], y_[15]}), ElementsAre(15, 0));
  EXPECT_THAT(errorOf(launch("threads_meet")), HasSubstr("this chip has no SIMT"));
}

TEST(EmulatedDevice, ABadKernelCostsOneTrial) {
  const TempFolder folder;
  const auto installed = programFolder().parent_path() / "lib/tilescope";
  for (const char* name : {"plugin_ascend_emu.so", "ascend_emu_mean.so"})
    std::filesystem::create_symlink(installed / name, folder / name);
  std::filesystem::create_symlink(brokenKernels(), folder / "ascend_emu_broken.so");
  Runner runner(workerWith({"TILESCOPE_PLUGIN_PATH=" + folder.path().string()}),
                std::chrono::seconds(2));

  Soc soc = must(findSoc("Ascend910B1"));
  soc.runsAscendC = true;
  WorkerRun request =
      requestFor("ascend_emu", must(builtinOperators().tile({"mean", {16, 16}}, soc, {})));
  const Candidate sound = request.candidates.front();
  const auto verdictsWith = [&](const char* entry) {
    Candidate broken = sound;
    broken.launch.programs = {"broken"};
    broken.launch.steps.front().entry = entry;
    request.candidates = {broken, sound};
    std::vector<Verdict> verdicts;
    for (const Trial& trial : must(runner.run(request))) verdicts.push_back(trial.outcome.verdict);
    return verdicts;
  };
  EXPECT_THAT(verdictsWith("skips_queue"), ElementsAre(Verdict::Failed, Verdict::Ok));
  EXPECT_THAT(verdictsWith("crashes"), ElementsAre(Verdict::Crashed, Verdict::Ok));
  EXPECT_THAT(verdictsWith("hangs"), ElementsAre(Verdict::Timeout, Verdict::Ok));
}

TEST(EmulatedDevice, GivesCountsAndPlansWithinTheUbThatAKernelHas) {
  const TempFolder folder;
  const std::vector<std::string> words = {
      "run",        "mean",    "--shape", "4800,4096", "--soc",         "Ascend910B1", "--device",
      "ascend_emu", "--dtype", "float16", "--db",      folder / "t.db", "--json"};
  const nlohmann::json trial = command(words).json()["trials"][0];
  EXPECT_EQ(trial["verdict"], "ok");
  EXPECT_FALSE(trial.contains("median_us"));
  EXPECT_EQ(trial["core_counts"].size(), 48);
  EXPECT_EQ(trial["core_counts"][0]["bytes_in"], 100 * 4096 * 2);
  // Eleven rows would fit in the platform's 196,352 B only.
  EXPECT_EQ(trial["config"]["rows_per_tile"], 10);
  EXPECT_THAT(command({"run", "mean", "--shape", "4,4", "--soc", "Ascend310P3", "--device",
                       "ascend_emu", "--db", folder / "t.db"})
                  .out,
              HasSubstr("unsupported: the emulator knows the 910B and the 950"));
}

}  // namespace
}  // namespace tilescope

// Ascend C kernels as others write them: operator projects, and direct launches with host code.

#include <regex>

#include "base/files.h"
#include "support/kernel_folder.h"

namespace tilescope {
namespace {

using testing::AllOf;
using testing::StartsWith;

class AscendKernel : public KernelFolder {
 protected:
  AscendKernel() : KernelFolder("tests/fixtures/ascend_project") {}

  /// The verdict on direct.toml with one change, which is then undone.
  std::string verdictWith(const std::string& file, const std::string& old,
                          const std::string& text) const {
    const std::string clean = contentOf(folder_ / file);
    edit(file, old, text);
    std::string verdict =
        verdictIn(run(file.starts_with("direct") ? "direct.toml" : "project.toml"));
    folder_.write(file, clean);
    return verdict;
  }

  nlohmann::json draft(const std::string& from, const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words = {"new-kernel", folder_ / "drafted", "--from", folder_ / from,
                                      "--json"};
    words.insert(words.end(), more.begin(), more.end());
    std::filesystem::remove_all(folder_ / "drafted");
    return command(words).json();
  }
};

TEST_F(AscendKernel, RunsOnTheEmulatorAndThroughBothOfCannsCompilers) {
  for (const char* manifest : {"project.toml", "direct.toml"}) {
    const CommandResult emulated = run(manifest);
    EXPECT_EQ(verdictIn(emulated), "ok") << manifest;
    EXPECT_EQ(emulated.json()["trials"][0]["soc"], "Ascend910B1");
    for (const char* setting :
         {"FAKE_CANN_VERSION=8.5.0", "FAKE_CANN_FAIL=aclrtcCompileProg:176002"})
      EXPECT_EQ(verdictIn(run(manifest, "--device ascend:0", workerOnFakeCann({kPython, setting}))),
                "ok")
          << manifest << setting;
  }
}

TEST_F(AscendKernel, FollowsItsKeyAndItsKnobsAndShowsWhatItPrints) {
  const CommandResult result =
      run("project.toml", "--device ascend_emu --offset 0 --knob buffers=2 --shape 3,40");
  EXPECT_EQ(verdictIn(result), "ok");
  EXPECT_EQ(result.json()["kernel_output"],
            "row 0 has no offset\nrow 2 has no offset\nrow 1 has no offset\n");
  EXPECT_EQ(command({"tile", folder_ / "project.toml", "--json"}).json()["record"]["hex"],
            "0100000000000000"
            "0500000000000000"
            "1500000000000000"
            "00000040000000bf");
}

TEST_F(AscendKernel, IsOrderedByTheCompilerUnlessThatIsOff) {
  edit("direct.toml", "[ascend_c]", "[ascend_c]\nauto_sync = false");
  EXPECT_THAT(verdictIn(run("direct.toml")),
              AllOf(StartsWith("failed direct.asc:31: missing flag"), HasSubstr("direct.asc:30"),
                    HasSubstr("256 B"), HasSubstr("PipeBarrier<PIPE_V>")));
  EXPECT_THAT(verdictIn(run("direct.toml", "--device ascend:0", workerOnFakeCann({kPython}))),
              HasSubstr("missing flag"));
}

TEST_F(AscendKernel, ItsSignatureAndItsTilingAreChecked) {
  for (const char* wrong :
       {R"("sum", "scale", "terms", "span", "scale")",
        R"("sum", "terms", "unused", "span", "scale")", R"("sum", "unused", "terms", "span")"}) {
    EXPECT_THAT(verdictWith("direct.toml", R"("sum", "unused", "terms", "span", "scale")", wrong),
                AllOf(StartsWith("failed"), HasSubstr("direct.toml:10"),
                      HasSubstr("there is no entry hypot_float that takes (sum, ")));
  }
  EXPECT_THAT(verdictWith("direct.toml", R"(value = "elements", dtype = "uint32")",
                          R"(value = "elements", dtype = "uint8")"),
              HasSubstr("struct is larger than the manifest's"));
  edit("project.toml", "[ascend_c]",
       "[ascend_c]\ntiling_headers = ['scale_rows/op_host/scale_rows_tiling.h']");
  EXPECT_EQ(verdictIn(run("project.toml")), "ok");
  EXPECT_THAT(verdictWith("project.toml", "factors = [2.0, -0.5]", ""),
              AllOf(HasSubstr("scale_rows.cpp:14"),
                    HasSubstr("has 32 B, but the manifest's tiling has 24 B")));
}

TEST_F(AscendKernel, ACallThatTheEmulatorLacksIsNotItsFault) {
  EXPECT_THAT(verdictWith("direct.asc", "pipe_barrier(PIPE_ALL);",
                          "AscendC::CumSum(values); CrossCoreWaitFlag(1);"),
              StartsWith("unsupported the emulator lacks CumSum, CrossCoreWaitFlag"));
  EXPECT_THAT(verdictWith("direct.asc", "TPosition::VECIN", "TPosition::A1"),
              HasSubstr("this tensor lies in L1, but the call works in UB"));
  edit("direct.asc", "pipe_barrier(PIPE_ALL);", "valeus = 1;");
  const CommandResult result = run("direct.toml");
  const std::string verdict = verdictIn(result);
  EXPECT_THAT(verdict, AllOf(StartsWith("failed the kernel does not compile: direct.asc:32:"),
                             Not(HasSubstr("\n"))));
  EXPECT_EQ(contentOf(verdict.substr(verdict.rfind(" is in ") + 7)),
            result.json()["compile_log"].get<std::string>());
}

TEST_F(AscendKernel, ItsScriptSaysWhatIsWrong) {
  EXPECT_THAT(verdictWith("direct.py", "7}", "8}"), StartsWith("wrong_result mark differs"));
  EXPECT_THAT(verdictWith("direct.py", "scale):", "scael):"), HasSubstr("it asks for 'scael'"));
  EXPECT_THAT(verdictWith("direct.py", "steps.sum()", "1 / 0"),
              HasSubstr("direct.py:2: ZeroDivisionError"));
  EXPECT_THAT(verdictWith("direct.py", "(a + b)", "a[0]"),
              HasSubstr("its sum: it has 32 elements, but sum has 64"));
  EXPECT_THAT(verdictWith("direct.py", ", \"mark\": 7", ""),
              HasSubstr("it returns nothing for mark"));
}

TEST_F(AscendKernel, TakesRawFiles) {
  folder_.write("x.bin", bytesIn(std::vector<uint16_t>(105, 0x4000)));
  std::vector<uint16_t> golden(105);
  for (size_t i = 0; i < golden.size(); ++i) golden[i] = i / 21 % 2 == 0 ? 0x4500 : 0;
  folder_.write("golden.BIN", bytesIn(golden));
  edit("project.toml", "reference = \"project.py\"", "");
  edit("project.toml", "x = \"elements\"", "x.file = 'x.bin'");
  edit("project.toml", "in_place_of = \"x\"", "in_place_of = 'x', file = 'golden.BIN'");
  EXPECT_EQ(verdictIn(run("project.toml")), "ok");
  EXPECT_THAT(verdictIn(run("project.toml", "--device ascend_emu --offset 0")),
              HasSubstr("4, not 5"));
  EXPECT_THAT(verdictIn(run("project.toml", "--shape 5,20")),
              HasSubstr("has 210 B, but x has 100 elements of float16"));
}

TEST_F(AscendKernel, ReadsItsFilesAsWindowsSavesThem) {
  for (const char* file : {"direct.asc", "direct.py", "direct.toml"}) {
    const std::string comment =
        file == std::string("direct.asc") ? "// \xd6\xd0\xce\xc4 in GBK\n" : "";
    folder_.write(file, "\xEF\xBB\xBF" + std::regex_replace(comment + contentOf(folder_ / file),
                                                            std::regex("\n"), "\r\n"));
  }
  EXPECT_EQ(verdictIn(run("direct.toml")), "ok");
}

TEST_F(AscendKernel, AMistakeInItsManifestHasAPlace) {
  for (const auto& [old, text, problem] : std::vector<std::array<std::string, 3>>{
           {"\"terms\", \"span\"", "\"trems\", \"span\"",
            "direct.toml:10: ascend_c.parameters: 'trems' is not known here; did you mean terms?"},
           {"follows = \"sum\"", "follows = 'z'", "no input or output before this is named 'z'"},
           {"\nsum = \"elements\"", "\na = 'elements'", "add in_place_of"},
           {"values = [3,", "elements = 3, values = [3,", "steps has 3 elements, but 2 values"},
           {"values = [3,", "values = [3.5,", "its values must be whole"},
           {"scale = 0.5", "scale = { value = 1, count = 99999 }", "1 to 65536 elements"},
           {"hypot_float\"", "hypot_float<{x}>\"", "'x' is not known here"},
           {"example_shape", "include_folders = ['none']\nexample_shape", "is no folder"}}) {
    EXPECT_THAT(verdictWith("direct.toml", old, text), HasSubstr(problem));
  }
}

TEST_F(AscendKernel, AnEntryWithNoParametersIsDraftedWithTheMacrosOfItsBuild) {
  // Each of these headers includes all the later ones.
  for (int i = 0; i < 25; ++i) {
    std::string text = "#ifndef H" + std::to_string(i) + "\n#define H" + std::to_string(i) + "\n";
    for (int later = i + 1; later < 25; ++later)
      text += "#include \"h" + std::to_string(later) + ".h\"\n";
    folder_.write("h" + std::to_string(i) + ".h", text + "#endif\n");
  }
  folder_.write("CMakeLists.txt", "target_compile_definitions(demo PRIVATE CHOICE=${CHOICE})");
  folder_.write(
      "hello.asc",
      "#include \"h0.h\"\n__global__ __aicore__ void hello() { printf(\"%d\", CHOICE); }");
  EXPECT_EQ(draft("hello.asc")["compiles"], true);
  edit("drafted/drafted.toml", "reference = \"reference.py\"", "");
  EXPECT_EQ(run("drafted/drafted.toml").json()["kernel_output"], "1");
}

TEST_F(AscendKernel, AProjectIsDrafted) {
  const nlohmann::json drafted = draft("scale_rows");
  EXPECT_EQ(drafted["compiles"], true) << drafted;
  EXPECT_THAT(drafted["missing"], IsEmpty());
  EXPECT_THAT(drafted["todo"].dump(), HasSubstr("tiling_key = 11  # TODO: one of 11, 12"));
  const std::string manifest = contentOf(drafted["manifest"].get<std::string>());
  for (const char* line :
       {"entry = \"scale_rows<{dtype}, 1>\"", R"(dtypes = ["float16", "float32"])",
        R"(include_folders = ["../common"])",
        R"(parameters = ["x", "bias", "x_out", "workspace", "tiling"])",
        "tiling_struct = \"ScaleRowsTiling\"", "DTYPE_BIAS = \"float\"",
        "x_out = { in_place_of = \"x\" }", "[tiling.shape.fields]", "count = 2"})
    EXPECT_THAT(manifest, HasSubstr(line));
  const auto record = command({"tile", drafted["manifest"], "--json"}).json()["record"];
  EXPECT_EQ(record["bytes"], 32);
}

TEST_F(AscendKernel, ADirectLaunchIsDraftedAndNoneOfItRuns) {
  edit("direct.asc", "DECLARE(half)", "DECLARE(half)\nstatic int stop = (__builtin_trap(), 0);");
  const nlohmann::json drafted = draft("direct.asc", {"--entry", "hypot_half"});
  EXPECT_EQ(drafted["compiles"], true) << drafted;
  EXPECT_THAT(contentOf(drafted["manifest"].get<std::string>()),
              AllOf(HasSubstr(R"(["out", "unused", "list", "tiling", "scale", "steps"])"),
                    HasSubstr("also has hypot_float"),
                    HasSubstr("mark = { value = 0, dtype = \"uint8\" }")));
  EXPECT_THAT(draft("direct.asc", {"--entry", "hypot_hafl"}).dump(),
              HasSubstr("did you mean hypot_half?"));
  EXPECT_THAT(draft("common/rounding.h").dump(), HasSubstr("has no __global__ function"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "drafted"));

  edit("direct.asc", "pipe_barrier(PIPE_ALL);", "AscendC::AscendQuant(values, values);");
  const nlohmann::json lacking = draft("direct.asc");
  EXPECT_EQ(lacking["compiles"], false);
  EXPECT_THAT(lacking["missing"], ElementsAre("AscendQuant"));
}

}  // namespace
}  // namespace tilescope

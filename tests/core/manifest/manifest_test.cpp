#include "manifest/manifest.h"

#include <regex>

#include "api/services.h"
#include "measure/trial_runner.h"
#include "support/command.h"
#include "support/devices.h"
#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

class OwnKernel : public testing::Test {
 protected:
  OwnKernel() { fs::copy(sourceFolder() / "tests/fixtures/manifest_v1", folder_.path()); }

  void replace(const std::string& old, const std::string& text,
               const std::string& file = "scale.toml") const {
    std::string content = contentOf(folder_ / file);
    ASSERT_THAT(content, HasSubstr(old));
    folder_.write(file, content.replace(content.find(old), old.size(), text));
  }

  CommandResult run(const std::string& line) const {
    std::vector<std::string> words = must(shellWords(line));
    std::vector<std::string> worker = workerWith();
    std::ranges::transform(worker, worker.begin(), shellWord);
    if (words.front() != "workloads")
      words.insert(words.end(), {"--worker-command", join(worker, " ")});
    words.insert(words.end(), {"--db", folder_ / "t.db", "--json"});
    return command(words);
  }

  std::string verdictOf(const std::string& flags) const {
    const CommandResult result = run("run " + manifest_ + " --shape 4 --dtype int32 " + flags);
    if (result.status == 2) return result.err;
    const auto trial = result.json()["trials"][0];
    return trial["verdict"].get<std::string>() + " " + trial.value("detail", "");
  }

  std::string npy(const std::string& name, const std::vector<int32_t>& values) const {
    return folder_.write(name, npyBytes("<i4", "(4,)", bytesIn(values)));
  }

  TempFolder folder_;
  std::string manifest_ = folder_ / "scale.toml";
};

TEST_F(OwnKernel, TheTutorialWorksWordForWord) {
  const std::string printed =
      must(shell(folder_, join(commandsIn(sourceFolder() / "docs/own-kernels.md"), "\n")));
  EXPECT_THAT(printed, HasSubstr("distinct Plans"));
  EXPECT_THAT(printed, testing::ContainsRegex("norm.asc:[0-9]+: missing flag"));
  EXPECT_THAT(printed, HasSubstr("It was caught."));
  EXPECT_THAT(printed, HasSubstr("The replay passed"));
}

TEST_F(OwnKernel, TheExampleRunsOnEveryKindOfDevice) {
  for (const auto& [device, worker] :
       {std::pair("ascend:0", workerOnFakeCann()), std::pair("cuda:0", workerOnFakeCuda())}) {
    api::Services services(builtinOperators(), {folder_ / "t.db", worker});
    must(services.addKernel(example("rmsnorm/rmsnorm.toml")));
    const SessionRun ran = must(services.runner().run(
        {.workload = {"rmsnorm", {101, 333}},
         .soc = must(services.devices().socNameFor(addressOf(device), "host")),
         .device = addressOf(device)}));
    EXPECT_EQ(ran.trial->outcome.verdict, Verdict::Ok) << device << ran.trial->outcome.detail;
  }
}

TEST_F(OwnKernel, TheExampleNeedsNoOrderingFromTheCompiler) {
  fs::copy(example("rmsnorm"), folder_.path());
  replace("[sizes]", "[ascend_c]\nauto_sync = false\n[sizes]", "rmsnorm.toml");
  const auto trial = run("run " + folder_ / "rmsnorm.toml" +
                         " --shape 300,77 --knob rows_per_tile=2 --device ascend_emu")
                         .json()["trials"][0];
  EXPECT_EQ(trial["verdict"].get<std::string>() + trial.value("detail", ""), "ok");
}

TEST_F(OwnKernel, LaysItsRecordOutAsCDoes) {
  const auto tiling = run("tile " + manifest_ + " --shape 3,3 --by=-2").json();
  EXPECT_EQ(tiling["record"]["hex"], "fe0000000000000009000000000000000500000000000000");
  EXPECT_EQ(tiling["plan"]["fields"][2]["reason"], "ceil_div(9 count, 2 cores)");
  EXPECT_EQ(tiling["plan"]["ub_bytes"], 10);
  EXPECT_THAT(run("tile " + manifest_ + " --shape 9 --by 128").err,
              HasSubstr("which int8 cannot hold"));
  EXPECT_THAT(run("tile " + manifest_ + " --shape 9 --knob cores=9").err,
              HasSubstr("few_cores does not hold: 9 cores <= 4; try cores=4"));
  EXPECT_THAT(run("tile " + manifest_ + " --shape 9000000").err, HasSubstr("must fit in UB"));
}

TEST_F(OwnKernel, IsCheckedAgainstTheDefaultFilesOrAReference) {
  EXPECT_THAT(verdictOf("--knob cores=3"), testing::StartsWith("ok there is no reference"));
  EXPECT_THAT(verdictOf("--knob skipped=1"),
              HasSubstr("wrong_result y differs from the reference, first at element 0"));

  npy("x.npy", {1, 2, 3, 4});
  npy("y.npy", {3, 6, 9, 12});
  replace("range = [1, 100]", "file = 'x.npy'");
  replace("y = \"elements\"", "y = { file = 'y.npy' }");
  EXPECT_EQ(verdictOf(""), "ok ");
  EXPECT_THAT(verdictOf("--by 2"), HasSubstr("2, not 3"));
  EXPECT_THAT(verdictOf("--input x=" + npy("other.npy", {0, 0, 0, 1})),
              HasSubstr("add --input y=FILE"));
  EXPECT_THAT(run("run " + manifest_ + " --shape 5").err, HasSubstr("needs 5 elements"));

  folder_.write(
      "plain.cpp",
      "#include <tilescope/backend_abi.h>\nextern \"C\" TS_EXPORT void scale_reference(const "
      "TsBlock* b) {"
      "for (int i = 0; i < 4; ++i) ((int*)b->tensors[1])[i] = 5 * ((int*)b->tensors[0])[i]; }");
  replace("y = { file = 'y.npy' }", "y = 'elements'\n[check]\nreference = 'plain.cpp'");
  EXPECT_EQ(verdictOf("--by 5"), "ok ");
  EXPECT_THAT(verdictOf(""), HasSubstr("3, not 5"));
}

TEST_F(OwnKernel, FaultsInItsSourceAreVerdicts) {
  EXPECT_THAT(verdictOf("--device ascend_emu"),
              HasSubstr("unsupported the manifest has no 'ascend_c'"));
  folder_.write("part.h", "#pragma once\n\nnot C++;\n");
  replace("struct Tiling", "#include \"part.h\"\nstruct Tiling", "scale.cpp");
  EXPECT_THAT(verdictOf(""), HasSubstr("part.h:3"));
  folder_.write("part.h",
                "#pragma once\n#include \"part.h\"\nstatic int stop = (__builtin_trap(), 0);\n");
  EXPECT_THAT(verdictOf(""), HasSubstr("crashed"));
}

TEST_F(OwnKernel, AnEditedSourceMakesItsTrialsStale) {
  const auto reusedBy = [&] {
    return run("tune " + manifest_ + " --shape 64 --soc Ascend910B1")
        .json()["tunings"][0]["screened"][0]["reused"];
  };
  EXPECT_EQ(reusedBy(), false);
  EXPECT_EQ(reusedBy(), true);
  replace("value * tiling.by", "tiling.by * value", "scale.cpp");
  EXPECT_EQ(reusedBy(), false);
}

TEST_F(OwnKernel, ServesTheNodesThatItNames) {
  const auto listed =
      run("workloads " + example("recommender.onnx").string() + " --kernel " + manifest_).json();
  EXPECT_THAT(listed["workloads"].dump(), testing::ContainsRegex("items/relu[^}]*\"by\":\\[3\\]"));
}

TEST_F(OwnKernel, ACommandPlansOnlyOnceItIsTrusted) {
  const std::string text = contentOf(manifest_);
  folder_.write("scale.toml",
                text.substr(0, text.find("[tiling]")) + "[tiler]\ncommand = 'sh tiler.sh'\n");
  folder_.write("tiler.sh", R"(touch "$0.ran"; read -r request
case $request in *'"cores":3'*) echo '{"refuse": "three is a crowd"}';; *'"cores":4'*) echo oops >&2; exit 3;;
*) echo '{"blocks": 1, "tiling": {"by": {"value": 3, "dtype": "int8"}, "count": 4, "share": 4}}';; esac)");
  const std::string session = folder_ / "s.json";
  EXPECT_THAT(verdictOf("--session " + session), testing::StartsWith("ok "));
  EXPECT_THAT(verdictOf("--knob cores=3"), HasSubstr("three is a crowd; try cores=2"));
  EXPECT_THAT(verdictOf("--knob cores=4"), HasSubstr("oops"));

  fs::remove(folder_ / "tiler.sh.ran");
  EXPECT_EQ(run("replay " + session).json()["error"], "untrusted_kernel");
  EXPECT_EQ(command({"report", session, "-o", folder_ / "r.md", "--db", folder_ / "t.db"}).status,
            0);
  EXPECT_FALSE(fs::exists(folder_ / "tiler.sh.ran"));
  for (const std::string& consent : {std::string("--trust"), "--kernel " + manifest_}) {
    EXPECT_EQ(
        run(join(std::vector<std::string>{"replay", session, kAnySlowdown, consent}, " ")).status,
        0);
  }
}

TEST_F(OwnKernel, AMistakeHasItsPlaceAndARemedy) {
  const std::string clean = contentOf(manifest_);
  for (const auto& [old, text, problem] : std::vector<std::array<std::string, 3>>{
           {"max = ", "mxa = ",
            "scale.toml:19: knobs.cores.mxa: there is no such key; did you mean max?"},
           {"count, cores", "count, core",
            "scale.toml:34: tiling.share.value: 'core' is not known here; did you mean cores?"},
           {"y = \"elements\"", "y = \"cores\"",
            "scale.toml:16: outputs.y: 'cores' is not known here"},
           {"blocks = \"cores\"", "", "launch.blocks: this is missing"},
           {"name = \"scale\"", "name = scale", "scale.toml:2:8: this is not TOML"},
           {"name = \"scale\"", "name = \"Mean\"", "mean is built in"},
           {"scale.cpp", "absent.cpp", "scale.toml:7: sources.cpp: "},
           {"\"int32\",", "\"int33\",", "'int33' is not a type"},
           {"format = 1", "format = 2", "upgrade it"},
           {"by = { default", "node = 1\nby = { default", "one of our flags"},
           {"[launch]", "#" + std::string(1 << 20, ' ') + "\n[launch]", "limit of 1 MiB"},
           {"[launch]", "deep = " + std::string(100'000, '[') + "\n[launch]", "nested"}}) {
    replace(old, text);
    EXPECT_THAT(run("tile " + manifest_ + " --shape 4").err, HasSubstr(problem));
    folder_.write("scale.toml", clean);
  }
}

TEST_F(OwnKernel, ReadsTheSameAsWindowsSavesIt) {
  const Manifest clean = must(readManifest(manifest_));
  const std::string plan = run("tile " + manifest_ + " --shape 9").out;
  for (const char* file : {"scale.toml", "scale.cpp"}) {
    folder_.write(file, "\xEF\xBB\xBF" + std::regex_replace(contentOf(folder_ / file),
                                                            std::regex("\n"), "\r\n"));
  }
  EXPECT_EQ(run("tile " + manifest_ + " --shape 9").out, plan);
  EXPECT_EQ(must(readManifest(manifest_)).kernel.hashFor("cpp"), clean.kernel.hashFor("cpp"));
}

TEST_F(OwnKernel, NewKernelOverwritesNothing) {
  EXPECT_EQ(command({"new-kernel", folder_ / "k"}).status, 0);
  EXPECT_THAT(command({"new-kernel", folder_ / "k"}).err, HasSubstr("exists already"));
  EXPECT_EQ(command({"new-kernel", folder_ / "k-2"}).status, 2);
}

}  // namespace
}  // namespace tilescope

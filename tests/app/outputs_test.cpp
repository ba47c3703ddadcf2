// No output replaces a file that its command reads.

#include "support/devices.h"
#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;

struct Writer {
  /// Up to the output's path.
  std::string line;
  std::string extension;
  std::vector<std::string> inputs;
};

const std::vector<std::string> kKernel = {"rmsnorm/rmsnorm.toml", "rmsnorm/rmsnorm.h",
                                          "rmsnorm/rmsnorm.cpp", "rmsnorm/rmsnorm_reference.cpp"};
const std::vector<std::string> kSession = {
    "s.json", "recommender.onnx", "x.npy", "rmsnorm/rmsnorm.toml", "rmsnorm/rmsnorm.h", "chip.ini"};

const std::vector<Writer> kWriters = {
    {"partition recommender.onnx --traits traits.json --check-against cut.txt -o",
     ".txt",
     {"recommender.onnx", "traits.json", "cut.txt"}},
    {"partition recommender.onnx --traits traits.json --session",
     ".json",
     {"recommender.onnx", "traits.json"}},
    {"partition recommender.onnx --session s.json -o", ".json", kSession},
    {"partition dumps -o", ".txt", {"dumps/ge_proto_00001_Before_DSP.txt"}},
    {"fix recommender.onnx --traits traits.json --input clicks=x.npy -o",
     ".onnx",
     {"recommender.onnx", "traits.json", "x.npy"}},
    {"time speech.onnx recommender.onnx --request-log requests.csv --db t.db --session",
     ".json",
     {"speech.onnx", "recommender.onnx", "requests.csv", "t.db"}},
    {"extract s.json items/pool -o", ".json", kSession},
    {"gears requests.csv --model recommender.onnx -o",
     ".svg",
     {"requests.csv", "recommender.onnx"}},
    {"tile rmsnorm/rmsnorm.toml --shape 8,64 -o", ".h", kKernel},
    {"tile mean --input x=x.npy --soc chip.ini -o", ".bin", {"x.npy", "chip.ini"}},
    {"run mean --input x.npy --db t.db --session", ".json", {"x.npy", "t.db"}},
    {"tune --profile made_up_profile.csv --db t.db -o", ".csv", {"made_up_profile.csv", "t.db"}},
    {"tune --profile profiles -o", ".csv", {"profiles/op_summary_1.csv"}},
    {"tune rmsnorm --kernel rmsnorm/rmsnorm.toml --shape n,64 --range n=1~8 -o", ".h", kKernel},
    {"replay s.json --trust --graph cut.txt -o", ".json", {"s.json", "cut.txt", "x.npy"}},
    {"replay s.json --trust --junit", ".xml", kSession},
    {"report recommender.onnx --against s.json -o", ".json", kSession},
    {"profile made_up_profile.csv --graph recommender.onnx -o",
     ".svg",
     {"made_up_profile.csv", "recommender.onnx"}},
};

class Outputs : public testing::Test {
 protected:
  Outputs() {
    copyExamples(folder_);
    folder_.write("traits.json", "{}");
    folder_.write("profiles/op_summary_1.csv", contentOf(example("made_up_profile.csv")));
    folder_.write("x.npy", npyBytes("<f4", "(2, 2)", bytesIn(std::vector<float>(4))));
    folder_.write(
        "chip.ini",
        "[version]\nSoC_version=A\n[SoCInfo]\nai_core_cnt=8\n[AICoreSpec]\nub_size=196608\n");
    must(shell(folder_, R"(
        tilescope partition recommender.onnx -o cut.txt --session s.json
        tilescope run mean --input x.npy --soc chip.ini --kernel rmsnorm/rmsnorm.toml --db t.db --session s.json
        ln -s . here)"));
  }

  TempFolder folder_;
};

TEST_F(Outputs, NeverReplaceAnInputByAnySpellingOrLink) {
  for (const Writer& writer : kWriters) {
    for (const std::string& input : writer.inputs) {
      const std::string before = contentOf(folder_ / input);
      const std::string soft = "soft" + writer.extension;
      const std::string hard = "hard" + writer.extension;
      fs::create_symlink(input, folder_ / soft);
      fs::create_hard_link(folder_ / input, folder_ / hard);
      for (const std::string& path : {input, "./" + input, folder_ / input, "dumps/..//" + input,
                                      "here/" + input, soft, hard}) {
        EXPECT_THAT(
            outcomeOf(folder_, fmt::format("tilescope {} {}", writer.line, shellWord(path))),
            AllOf(HasSubstr("would overwrite the input"), HasSubstr("status 2")))
            << writer.line << " " << path;
      }
      ASSERT_EQ(contentOf(folder_ / input), before) << writer.line << " " << input;
      fs::remove(folder_ / soft);
      fs::remove(folder_ / hard);
    }
  }
}

TEST_F(Outputs, AreRefusedBeforeAnyWork) {
  folder_.write("locked.json", contentOf(folder_ / "s.json"));
  fs::permissions(folder_ / "locked.json", fs::perms::owner_read);
  for (const auto& [flags, cause] :
       std::map<std::string, std::string>{{"--session absent/s.json", "No such file"},
                                          {"--session locked.json", "read-only"},
                                          {"--session traits.json", "neither a Tilescope session"},
                                          {"--session new.json -o new.json", "would overwrite"},
                                          {"-o absent/r.html", "No such file"},
                                          {"-o r.doc", "must end in"},
                                          {"--try cores=abc", "whole number"},
                                          {"--try cores=1，2", "full-width"},
                                          {"--try cores=99999", "cores cannot be 99999"}}) {
    EXPECT_THAT(outcomeOf(folder_, "tilescope tune mean --shape 64,64 --db new.db " + flags),
                AllOf(HasSubstr(cause), HasSubstr("status 2")));
    EXPECT_FALSE(fs::exists(folder_ / "new.db")) << flags;
  }
  EXPECT_THAT(outcomeOf(folder_, "tilescope tune cut.txt --db new.db --session s.json"),
              HasSubstr("about another graph"));
}

TEST_F(Outputs, KeepTheirMode) {
  EXPECT_THAT(must(shell(folder_,
                         "chmod 600 s.json; tilescope partition s.json --session s.json; stat -c "
                         "'mode %a' s.json")),
              HasSubstr("mode 600"));
}

TEST_F(Outputs, NeedGraphvizOnlyForFigures) {
  const std::string report = "env PATH=/nowhere $(which tilescope) report recommender.onnx -o ";
  EXPECT_THAT(outcomeOf(folder_, report + "r.md"), HasSubstr("status 0"));
  EXPECT_THAT(outcomeOf(folder_, report + "r.html"), HasSubstr("install Graphviz"));
}

TEST_F(Outputs, ThatCannotBeWrittenFailTheCommand) {
  EXPECT_THAT(outcomeOf(folder_, "tilescope socs --json >/dev/full"),
              AllOf(HasSubstr("cannot write to standard output"), HasSubstr("status 2")));
}

TEST_F(Outputs, AreValidWhateverTheNames) {
  writeDoublingKernel(folder_, "odd", "", true, "new = 1\nnew_ = 2\nint64_t = 3\nlowest = -inf\n");
  EXPECT_THAT(outcomeOf(folder_,
                        "tilescope tile odd/k.toml --shape 8 -o t.h; echo '#include \"t.h\"' | c++ "
                        "-fsyntax-only -xc++ -"),
              HasSubstr("status 0"));
  folder_.write("odd.txt", geDump("x Data | a\uFFFFb Op x"));
  must(shell(folder_, "tilescope partition odd.txt -o odd.svg"));
  EXPECT_THAT(contentOf(folder_ / "odd.svg"),
              AllOf(HasSubstr("a\uFFFDb"), Not(HasSubstr("\uFFFF"))));
}

TEST(Memory, ThatRunsOutGivesOneLine) {
#ifdef TILESCOPE_SANITIZED
  GTEST_SKIP() << "a sanitizer cannot run under a limit on addresses";
#endif
  const TempFolder folder;
  EXPECT_EQ(outcomeOf(folder, "(ulimit -v 150000; yes 1,2 | tilescope gears /dev/stdin)"),
            "tilescope: out of memory\nstatus 2\n");
}

}  // namespace
}  // namespace tilescope

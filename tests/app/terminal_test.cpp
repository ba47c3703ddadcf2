// The command line as a person meets it: its manual, its help, and a terminal.

#include "cli/help.h"
#include "support/command.h"
#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;

class Terminal : public testing::Test {
 protected:
  Terminal() { copyExamples(folder_); }

  /// On a pseudo-terminal.
  std::string typed(const std::string& line) const {
    return must(shell(folder_, "TERM=xterm script -qec " + shellWord(line) +
                                   " /dev/null </dev/null || echo status $?"));
  }

  TempFolder folder_;
};

TEST_F(Terminal, TheManualsCommandsWork) {
  std::vector<fs::path> pages(fs::directory_iterator(sourceFolder() / "docs"), {});
  pages.push_back(sourceFolder() / "README.md");
  std::vector<std::string> script;
  for (const fs::path& page : pages) {
    const bool hasOwnTest = page.stem() == "own-kernels" || page.stem() == "faster-kernel" ||
                            page.stem() == "walk-through";
    if (page.extension() != ".md" || hasOwnTest) continue;
    for (const std::string& line : commandsIn(page)) {
      const bool needsWindow =
          line.ends_with(".pdf") && !fs::exists(programFolder() / "tilescope-pdf");
      if (!line.starts_with("tilescope ") || needsWindow) continue;
      script.push_back(line.starts_with("tilescope replay") ? line + " " + kAnySlowdown : line);
    }
  }
  EXPECT_GT(script.size(), 15);
  EXPECT_EQ(errorOf(shell(folder_, join(script, " >/dev/null\n"))), "ok");
}

TEST_F(Terminal, TheWalkThroughShowsTheRealOutput) {
  const fs::path page = sourceFolder() / "docs/walk-through.md";
  const std::string text = contentOf(page);
  const std::string start = "```console\n$ ";
  int transcripts = 0;
  for (size_t at = text.find(start); at != std::string::npos; at = text.find(start, at + 1)) {
    const size_t command = at + start.size();
    const size_t output = text.find('\n', command) + 1;
    const std::string line = text.substr(command, output - command - 1);
    EXPECT_EQ(must(shell(folder_, line + " 2>/dev/null")),
              text.substr(output, text.find("```", output) - output));
    ++transcripts;
  }
  EXPECT_GT(transcripts, 5);
  EXPECT_EQ(errorOf(shell(folder_, join(commandsIn(page), " >/dev/null\n"))), "ok");
}

TEST_F(Terminal, AMissingSessionIsCalledMissing) {
  const std::string session = folder_ / "absent.json";
  EXPECT_THAT(command({"partition", session, "--session", session}).err,
              AllOf(HasSubstr("No such file"), Not(HasSubstr("overwrite"))));
}

TEST_F(Terminal, EveryCommandsHelpHasAnExampleThatWorks) {
  const OperatorSet operators = builtinOperators();
  CommonOptions common;
  for (const Command& each : makeCommands(operators, common)) {
    const Syntax& info = each.syntax;
    const std::vector<std::string> examples = examplesOf(info.name);
    ASSERT_THAT(examples, Not(IsEmpty())) << info.name;
    EXPECT_THAT(command({info.name, "--help"}).out, HasSubstr(examples.front()));
    EXPECT_EQ(errorOf(shell(folder_, join(examples, "\n"))), "ok") << info.name;
  }
}

TEST_F(Terminal, SuggestsTheNameThatWasMeant) {
  for (const auto& [line, meant] : std::map<std::string, std::string>{
           {"partiton x", "partition"},
           {"tile maen --shape 4", "mean"},
           {"tile mean --shpe 4", "--shape"},
           {"tile mean --shape 4 --knob core=1", "cores"},
           {"tile mean --shape 4 --soc Acsend910B1", "Ascend910B1"},
           {"run mean --shape 4 --device cpuu", "cpu"},
           {"explain " + folder_ / "recommender.onnx" + " user/pol", "user/pool"}}) {
    EXPECT_THAT(command(must(shellWords(line))).err, HasSubstr("did you mean " + meant + "?"));
  }
}

TEST_F(Terminal, ColourAndProgressAreForTerminalsOnly) {
  const std::string line = "tilescope tune mean --shape 64,64 --trials 3 --fresh";
  EXPECT_THAT(must(shell(folder_, line)), Not(HasSubstr("\033")));
  EXPECT_THAT(typed("env -u NO_COLOR " + line),
              AllOf(HasSubstr("\033[1m"), HasSubstr("[######--------------] 1 of 3")));
  EXPECT_THAT(typed("NO_COLOR=1 " + line), AllOf(Not(HasSubstr("\033[1m")), HasSubstr("1 of 3")));
}

TEST_F(Terminal, CtrlCKeepsWhatHasEndedAndBlamesNoKernel) {
  const std::string printed = must(shell(folder_, R"(set -m
      tilescope tune mean --shape 4096,2048 --strategy exhaustive -o r.html &
      until tilescope db list | grep -q ' ok '; do sleep 0.1; done
      kill -INT -$!
      wait $! || echo "status $?"
      tilescope db list; test ! -e r.html)"));
  EXPECT_THAT(printed, AllOf(HasSubstr("status 130"), HasSubstr("the trials that ended are stored"),
                             Not(HasSubstr("crashed"))));
}

TEST_F(Terminal, CompletesWordsAndHasAManualPage) {
  EXPECT_EQ(must(shell(folder_, R"sh(eval "$(tilescope completion bash)"
      try() { COMP_WORDS=(tilescope "$@"); COMP_CWORD=$#; _tilescope; echo "${COMPREPLY[*]}"; }
      try part; try tune --strat; try run br; try tile --soc Ascend910B1)sh")),
            "partition\n--strategy\nbroadcast\nAscend910B1\n");
  EXPECT_THAT(must(shell(folder_, "tilescope man | groff -man -ww -Tascii -P-cbou")),
              AllOf(HasSubstr("--static-ops-lower-limit VALUE"), Not(HasSubstr("warning:"))));
}

}  // namespace
}  // namespace tilescope

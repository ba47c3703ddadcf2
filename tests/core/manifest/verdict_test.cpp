// What becomes of a user's kernel that misbehaves, and of its compiler and its tiler.

#include <nlohmann/json.hpp>

#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

using testing::AllOf;

const std::string kRight = "for (int i = 0; i < n; ++i) y[i] = 2 * x[i];";

class Misbehaving : public testing::Test {
 protected:
  /// By the value of `v`: each distinct verdict, with its detail.
  std::map<int, std::set<std::string>> tune(const std::string& body) {
    writeDoublingKernel(folder_, "k", body);
    const auto tuned = nlohmann::json::parse(must(shell(
        folder_,
        "tilescope tune k/k.toml --shape 1003 --strategy exhaustive --json 2>/dev/null || true")));
    std::map<int, std::set<std::string>> verdicts;
    for (const auto& trial : tuned["trials"])
      verdicts[trial["config"]["v"]].insert(trial["verdict"].get<std::string>() +
                                            trial.value("detail", ""));
    return verdicts;
  }

  void expectOnlyTheSecondFails(const std::string& body, const std::string& cause) {
    auto verdicts = tune(body);
    EXPECT_THAT(verdicts[1], ElementsAre("ok"));
    EXPECT_THAT(verdicts[2],
                ElementsAre(AllOf(testing::StartsWith("wrong_result"), HasSubstr(cause))));
    EXPECT_THAT(verdicts[3], ElementsAre("ok"));
  }

  TempFolder folder_;
};

TEST_F(Misbehaving, WritesPastItsOutput) {
  expectOnlyTheSecondFails(kRight + "if (v == 2) y[n + 4] = 0;", "past the end of y");
}

TEST_F(Misbehaving, CopiesPastBothTensors) {
  expectOnlyTheSecondFails(kRight + "if (v == 2) y[n] = x[n];", "past the end of y");
}

TEST_F(Misbehaving, WritesBeforeItsInput) {
  expectOnlyTheSecondFails(kRight + "if (v == 2) x[-1] = 0;", "before the start of x");
}

TEST_F(Misbehaving, ChangesItsInput) {
  expectOnlyTheSecondFails(kRight + "if (v == 2) x[7] = 0;",
                           "changes its input x, first at element 7");
}

TEST_F(Misbehaving, ChangesItsInputOnlyWhileItIsTimed) {
  expectOnlyTheSecondFails(kRight + "static int calls; if (v == 2 && ++calls == 6) x[7] = 0;",
                           "changes its input x");
}

TEST_F(Misbehaving, LeavesAnElementUnwritten) {
  expectOnlyTheSecondFails("for (int i = v == 2; i < n; ++i) y[i] = 2 * x[i];", "never written");
}

TEST_F(Misbehaving, HasNoReference) {
  writeDoublingKernel(folder_, "k", "for (int i = 0; i < n / 2; ++i) y[i] = 2 * x[i];", false);
  for (const char* line : {"tilescope run k/k.toml --shape 100 >/dev/null",
                           "tilescope tune k/k.toml --shape 100 -o r.md >/dev/null", "cat r.md"}) {
    EXPECT_THAT(must(shell(folder_, line)),
                AllOf(HasSubstr("there is no reference"), HasSubstr("50 of the 100 elements of y")))
        << line;
  }
}

TEST_F(Misbehaving, IsCompiledAgainIfItsCachedCodeIsDamaged) {
  writeDoublingKernel(folder_, "k", kRight);
  EXPECT_THAT(
      outcomeOf(folder_,
                "tilescope run k/k.toml --shape 8; truncate -s 0 "
                "cache/tilescope/{kernels/*/code,files/*}; tilescope run k/k.toml --shape 8"),
      HasSubstr("status 0"));
}

TEST_F(Misbehaving, IsNotTimedWhileItCompiles) {
  writeDoublingKernel(folder_, "k", kRight);
  folder_.write("slow", "[ $1 = --version ] || sleep 3; exec c++ \"$@\"\n");
  EXPECT_THAT(outcomeOf(folder_, "CXX='sh slow' tilescope run k/k.toml --shape 8 --timeout 5"),
              HasSubstr("status 0"));
}

TEST_F(Misbehaving, LeavesNoCompilerOrDraftWhenKilled) {
  writeDoublingKernel(folder_, "k", kRight);
  folder_.write("slow", "[ $1 != --version ] || exec c++ $1; sleep 600 & echo $! >pid; wait\n");
  EXPECT_THAT(must(shell(folder_, R"sh(
      CXX='sh slow' tilescope run k/k.toml --shape 8 &
      until [ -s pid ]; do sleep 0.05; done
      kill -KILL $!
      isLeft() { [ -e /proc/$(<pid)/cwd ] || [ -n "$(ls cache/tilescope/kernels)" ]; }
      for i in $(seq 200); do isLeft || break; sleep 0.1; done
      isLeft || echo clean)sh")),
              HasSubstr("clean"));
}

TEST_F(Misbehaving, HasATilerThatIsStartedOnceAndEndsWithItsChildren) {
  writeDoublingKernel(folder_, "k", kRight);
  folder_.write("k/tiler.sh", "sleep 600 >/dev/null & echo $! >>pids; exit 1\n");
  EXPECT_THAT(must(shell(folder_, R"sh(
      sed -i '/^launch/d; /^.tiling/,$d' k/k.toml
      echo "tiler.command = ['sh', 'tiler.sh']" >>k/k.toml
      tilescope tile k/k.toml --shape 8 || true
      for i in $(seq 200); do [ -e /proc/$(head -n 1 pids)/cwd ] || break; sleep 0.1; done
      [ -e /proc/$(head -n 1 pids)/cwd ] || echo "$(wc -l <pids) started, none left")sh")),
              HasSubstr("1 started, none left"));
}

}  // namespace
}  // namespace tilescope

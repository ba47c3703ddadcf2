#include "run/runner.h"

#include "base/text.h"
#include "kernels/operators.h"
#include "support/devices.h"
#include "support/support.h"

namespace tilescope {
namespace {

using namespace std::chrono_literals;

WorkerRun smallRequest(const std::string& device = "cpu") {
  return requestFor(device,
                    must(builtinOperators().tile({"mean", {4, 50}}, must(findSoc("host")), {})));
}

/// A worker that greets and then does `misdeed` when it is first started, and is the real one
/// after.
std::vector<std::string> onceFaulty(const TempFolder& folder, const std::string& misdeed) {
  return {"sh", "-c",
          "if mkdir " + shellWord(folder / "started") +
              R"( 2>/dev/null; then read line; echo '{"result":0}'; read line; )" + misdeed +
              "; fi; echo 'A login banner'; exec " + shellWord(localWorkerCommand()[0])};
}

TEST(Runner, ACrashCostsOneTrial) {
  const TempFolder folder;
  Runner runner(onceFaulty(folder, "echo Last words >&2; kill -KILL $$"));
  const Trial crashed = must(runner.run(smallRequest())).front();
  EXPECT_EQ(crashed.outcome.verdict, Verdict::Crashed);
  EXPECT_THAT(crashed.outcome.detail, testing::AllOf(HasSubstr("killed"), HasSubstr("Last words")));
  const Trial next = must(runner.run(smallRequest())).front();
  EXPECT_EQ(next.outcome.verdict, Verdict::Ok);
  EXPECT_THAT(next.outcome.samplesUs, Not(IsEmpty()));
  EXPECT_EQ(next.outcome.provenance.kernelHash.size(), 32);
}

TEST(Runner, AHangIsATimeout) {
  const TempFolder folder;
  EXPECT_EQ(must(Runner(onceFaulty(folder, "exec sleep 600"), 50ms).run(smallRequest()))
                .front()
                .outcome.verdict,
            Verdict::Timeout);
}

TEST(Runner, AnUnknownDeviceOrAnAbsentWorkerIsNoTrial) {
  EXPECT_THAT(errorOf(Runner(localWorkerCommand()).run(smallRequest("abacus:0"))),
              HasSubstr("no device 'abacus:0'; there are: ascend, ascend_emu, cpu, cuda"));
  EXPECT_THAT(errorOf(Runner({"sh", "-c", "no-such-worker"}).run(smallRequest())),
              testing::AllOf(HasSubstr("cannot reach the worker"), HasSubstr("no-such-worker")));
}

TEST(Runner, AWorkerOfAnotherReleaseSaysSo) {
  const std::string pretend =
      R"(sed -u 's/"release":"[^"]*"/"release":"9.9.9"/' | )" + shellWord(localWorkerCommand()[0]);
  EXPECT_THAT(errorOf(Runner({"sh", "-c", pretend}).devices()),
              HasSubstr("but Tilescope is 9.9.9; build the worker again"));
}

TEST(SamplingRule, StopsForTheFirstReasonThatHolds) {
  const SamplingRule rule{.minSamples = 4, .maxSamples = 6};
  using Samples = std::vector<double>;
  EXPECT_EQ(rule.stopReason(Samples{5, 5, 5}, 1ms), std::nullopt);
  EXPECT_EQ(rule.stopReason(Samples{5, 5, 5, 5}, 1ms), "steady");
  EXPECT_EQ(rule.stopReason(Samples{1, 9, 1, 9}, 1ms), std::nullopt);
  EXPECT_EQ(rule.stopReason(Samples{1, 9, 1, 9, 1, 9}, 1ms), "sample_cap");
  EXPECT_EQ(rule.stopReason(Samples{5}, 2s), "time_cap");
  EXPECT_EQ(quantile(Samples{4, 1, 3, 2}, 0.5), 2.5);
}

}  // namespace
}  // namespace tilescope

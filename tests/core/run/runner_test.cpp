#include "run/runner.h"

#include "base/text.h"
#include "kernels/operators.h"
#include "session/workbench.h"
#include "support/support.h"

namespace tilescope {
namespace {

using namespace std::chrono_literals;

RunRequest smallRequest(const std::string& device = "cpu") {
  const Tiling tiling = must(builtinOperators().tile({"mean", {4, 50}}, must(findSoc("host")), {}));
  return {device, "host", tiling.workload, tiling.config, must(tiling.plan).launch};
}

/// A worker that does `misdeed` the first time that it is started, and is the real one after.
std::vector<std::string> onceFaulty(const TempFolder& folder, const std::string& misdeed) {
  return {"sh", "-c",
          "if mkdir " + shellWord(folder / "started") + " 2>/dev/null; then " + misdeed +
              "; fi; exec " + shellWord(localWorkerCommand()[0])};
}

TEST(Runner, ACrashCostsOneTrial) {
  const TempFolder folder;
  Runner runner(onceFaulty(folder, "kill -KILL $$"));
  const Trial crashed = must(runner.run(smallRequest()));
  EXPECT_EQ(crashed.outcome.verdict, Verdict::Crashed);
  EXPECT_THAT(crashed.outcome.detail, HasSubstr("killed"));
  const Trial next = must(runner.run(smallRequest()));
  EXPECT_EQ(next.outcome.verdict, Verdict::Ok);
  EXPECT_THAT(next.outcome.samplesUs, Not(IsEmpty()));
  EXPECT_EQ(next.outcome.provenance.kernelHash.size(), 32);
}

TEST(Runner, AHangIsATimeout) {
  EXPECT_EQ(must(Runner({"sleep", "600"}, 50ms).run(smallRequest())).outcome.verdict,
            Verdict::Timeout);
}

TEST(Runner, AnUnknownDeviceIsNoTrial) {
  EXPECT_THAT(errorOf(Runner(localWorkerCommand()).run(smallRequest("abacus:0"))),
              HasSubstr("no device 'abacus:0'; the devices are: cpu"));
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

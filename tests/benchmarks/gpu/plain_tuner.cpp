// Tunes one workload a knob at a time, and prints the winner's fresh median as JSON. It is for a
// machine that has only the worker's build. Use: plain-tuner DEVICE "mean --shape 4,50"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "kernels/operators.h"
#include "op/typed_workload.h"
#include "run/runner.h"

namespace tilescope {
namespace {

Result<Json> tunePlainly(const std::string& device, const std::string& text) {
  const OperatorSet operators = builtinOperators();
  Runner runner({programFolder() / "tilescope-worker"});
  const auto [op, flags] = TS_TRY(parseWorkloadText(text));
  const Workload work = TS_TRY(typedWorkload(operators, op, flags));
  const DeviceStatus status = TS_TRY(runner.describe(device));
  Soc soc = status.soc;
  soc.kind = status.runsAnySoc ? Soc::Kind::Host : Soc::Kind::Gpu;

  const auto timeOf = [&](const Config& config, int64_t samples) -> Result<double> {
    const Tiling tiling = TS_TRY(operators.tile(work, soc, config));
    if (!tiling.plan) return Failure(tiling.plan.error());
    const WorkerRun request{device,
                            soc.name,
                            0,
                            soc.cores,
                            tiling.workload,
                            {{tiling.config, tiling.plan->launch}},
                            {samples, samples}};
    const Outcome outcome = TS_TRY(runner.run(request)).front().outcome;
    if (const auto median = outcome.medianUs()) return *median;
    return fail(Errc::NotTimed, "{} gave no time: {} {}", device, nameOf(outcome.verdict),
                outcome.detail);
  };
  Config best;
  double bestUs = TS_TRY(timeOf(best, 10));
  for (int pass = 0; pass < 2; ++pass) {
    for (const Knob& knob : TS_TRY(operators.tile(work, soc, best)).knobs) {
      for (const std::string& value : knob.candidates()) {
        Config changed = best;
        changed.values[knob.name] = value;
        // That schedule reads all values on every core.
        if (value == "deterministic") continue;
        const double time = timeOf(changed, 10).value_or(INFINITY);
        if (time < bestUs) std::tie(best, bestUs) = std::pair(changed, time);
      }
    }
  }
  const double medianUs = TS_TRY(timeOf(best, 100));
  return Json{{"median_us", medianUs}, {"config", best}, {"model", status.provenance.model}};
}

}  // namespace
}  // namespace tilescope

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const auto result = tilescope::tunePlainly(argv[1], argv[2]);
  fmt::print(result ? stdout : stderr, "{}\n",
             result ? tilescope::compactJson(*result) : result.error().message.text());
  return result ? 0 : 1;
}

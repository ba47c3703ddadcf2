#include "measure/estimate.h"

namespace tilescope {

CostSample costOf(const Plan& plan) { return {plan.launch.bytesMoved(), plan.blockDim, 0}; }

Result<CostModel> fitToTrials(TrialRunner& runner, const RunSpec& spec) {
  constexpr int64_t kTrialsPerOperator = 20'000;
  const Soc soc = TS_TRY(runner.devices().resolveSoc(spec.device, spec.soc));
  std::map<std::pair<std::string, int64_t>, CostSample> fastest;
  for (const Operator& op : runner.operators().all()) {
    const DeviceStatus device =
        TS_TRY(runner.devices().describeFor(spec.device, op, op.tiler->example()));
    const TrialFilter filter{.op = op.name,
                             .device = device.name,
                             .soc = soc.name,
                             .coldCache = spec.coldCache,
                             .freshFor = device.provenance,
                             .limit = kTrialsPerOperator};
    for (const Trial& trial : TS_TRY(runner.history(filter))) {
      const auto median = trial.outcome.medianUs();
      const auto tiling = runner.operators().tile(trial.workload, soc, trial.config);
      if (!median || !tiling || !tiling->plan) continue;
      CostSample sample = costOf(*tiling->plan);
      sample.timeUs = *median;
      CostSample& best =
          fastest.try_emplace({trial.workload.text(), sample.blocks}, sample).first->second;
      best.timeUs = std::min(best.timeUs, sample.timeUs);
    }
  }
  std::vector<CostSample> samples;
  for (const auto& [key, sample] : fastest) samples.push_back(sample);
  return fitCostModel(samples);
}

}  // namespace tilescope

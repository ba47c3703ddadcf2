#include "measure/range_tuner.h"

#include <algorithm>
#include <cmath>

namespace tilescope {
namespace {

/// Some configs, measured in turn at one size.
class SizeComparison {
 public:
  static Result<SizeComparison> run(TrialRunner& runner, const TuneSpec& spec,
                                    const std::vector<Config>& configs,
                                    const std::stop_token& stop) {
    const Soc soc = TS_TRY(runner.devices().resolveSoc(spec.run.device, spec.run.soc));
    SizeComparison comparison;
    // The size's own default runs too, so that the best is never worse than no tuning.
    std::vector<Tiling> tilings;
    tilings.push_back(TS_TRY(runner.operators().tile(spec.run.workload, soc, spec.run.config)));
    if (!tilings.front().plan) return Failure(tilings.front().plan.error());
    for (const Config& config : configs) {
      Tiling tiling = TS_TRY(tileAlike(runner.operators(), spec.run.workload, soc, config));
      const std::string hash = tiling.plan ? tiling.plan->launch.hash() : "";
      const auto hashOfTiling = [](const Tiling& each) { return each.plan->launch.hash(); };
      if (tiling.plan && std::ranges::count(tilings, hash, hashOfTiling) == 0)
        tilings.push_back(tiling);
      comparison.hashes_.push_back(hash);
    }
    const TrialRunner::Round round{
        .sampling = finalSampling(spec.run.coldCache), .phase = Phase::Final, .withVendor = false};
    comparison.trials_ =
        TS_TRY(runner.measureOrRecall(spec.run.device, tilings, round, spec.search.isFresh, stop));
    std::erase_if(comparison.trials_, [](const Trial& trial) { return !trial.outcome.medianUs(); });
    if (comparison.trials_.empty()) {
      return fail(Errc::NotTimed, "{} gave no time for {}", spec.run.device.text(),
                  spec.run.workload.text());
    }
    return comparison;
  }

  /// A config that ties with the best is within any distance of it.
  Thresholds::Check check(int64_t size, size_t config, double within) const {
    const auto medianOf = [](const Trial& trial) { return trial.outcome.medianUs().value_or(0); };
    const Trial& best = *std::ranges::min_element(trials_, {}, medianOf);
    Thresholds::Check check{.size = size, .bestUs = medianOf(best)};
    const auto trial = std::ranges::find(trials_, hashes_[config], &Trial::planHash);
    if (trial == trials_.end()) return check;
    check.timeUs = medianOf(*trial);
    check.isWithin =
        medianOf(*trial) <= check.bestUs * (1 + within) ||
        speedupOver(trial->outcome.samplesUs, best.outcome.samplesUs).call() == Speedup::Call::Tie;
    return check;
  }

 private:
  /// The hash of each config's Plan; empty where it is refused.
  std::vector<std::string> hashes_;
  std::vector<Trial> trials_;
};

Status checkSpec(const RangeSpec& range) {
  if (range.range.min < 1 || range.range.max <= range.range.min) {
    return fail(Errc::Usage, "the range of {} must run from 1 or more to a larger size, as 1~4096",
                range.dimension);
  }
  if (range.points < 2 || range.within < 0) {
    return fail(Errc::Usage, "a range needs 2 points or more, and a distance of 0 or more");
  }
  return {};
}

}  // namespace

Result<RangeTuning> tuneRange(TrialRunner& runner, TuneSpec spec, const RangeSpec& range,
                              const TuningWatcher& watch, const std::stop_token& stop) {
  TS_TRY(checkSpec(range));
  const std::vector<int64_t> sizes = spreadSizes(range.range.min, range.range.max, range.points);
  RangeTuning result;
  std::vector<Config> configs;
  for (const int64_t size : sizes) {
    spec.run.workload = TS_TRY(range.workloadAt(size));
    result.tunings.push_back(TS_TRY(tuneWorkload(runner, spec, watch, stop)));
    const Comparison winner = result.tunings.back().tuning.comparisons().front();
    for (const Config& config : {winner.defaultTrial.config, winner.best.config}) {
      if (std::ranges::count(configs, config) == 0) configs.push_back(config);
    }
  }
  const auto compareAt = [&](int64_t size) -> Result<SizeComparison> {
    spec.run.workload = TS_TRY(range.workloadAt(size));
    return SizeComparison::run(runner, spec, configs, stop);
  };

  std::vector<SizeComparison> comparisons;
  std::vector<std::vector<bool>> isGood;
  for (const int64_t size : sizes) {
    comparisons.push_back(TS_TRY(compareAt(size)));
    isGood.emplace_back();
    for (size_t config = 0; config < configs.size(); ++config) {
      isGood.back().push_back(comparisons.back().check(size, config, range.within).isWithin);
    }
  }
  Thresholds& thresholds = result.thresholds;
  thresholds = {range.dimension,
                sizes.front(),
                range.within,
                range.workloadText,
                result.tunings.front().tuning.finals.front().soc,
                result.tunings.front().tuning.finals.front().device,
                fewestSteps(sizes, configs, isGood)};
  const auto checkOf = [&](const SizeComparison& comparison, int64_t size) {
    const size_t step = thresholds.stepFor(size);
    const auto config = std::ranges::find(configs, thresholds.steps[step].config);
    Thresholds::Check check = comparison.check(size, config - configs.begin(), range.within);
    check.step = step;
    return check;
  };
  for (size_t i = 0; i < sizes.size(); ++i) {
    thresholds.tuned.push_back(checkOf(comparisons[i], sizes[i]));
    if (i + 1 == sizes.size() || sizes[i + 1] - sizes[i] < 2) continue;
    // Odd, since round sizes are the kindest to a tiling.
    const auto midway =
        static_cast<int64_t>(std::sqrt(static_cast<double>(sizes[i]) * sizes[i + 1]));
    const int64_t size = std::clamp(midway | 1, sizes[i] + 1, sizes[i + 1] - 1);
    thresholds.checked.push_back(checkOf(TS_TRY(compareAt(size)), size));
  }
  return result;
}

}  // namespace tilescope

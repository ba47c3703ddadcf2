#include "measure/tuner.h"

#include <algorithm>
#include <cmath>
#include <future>

#include "tune/strategy.h"

namespace tilescope {
namespace {

constexpr size_t kFinalists = 5;
constexpr size_t kNeighbours = 3;
constexpr size_t kShortList = 12;
// What an NPU's search may spend on the emulator first.
constexpr size_t kMostEstimates = 200;
constexpr std::chrono::seconds kEstimatingTime(10);
constexpr int64_t kTrialsSearchedForNeighbours = 5000;

SamplingRule screening(bool coldCache) {
  return {.minSamples = 10,
          .maxSamples = 10,
          .timeCap = std::chrono::milliseconds(200),
          .coldCache = coldCache};
}

/// In octaves; infinite for workloads that do not compare.
double distanceBetween(const Workload& a, const Workload& b) {
  const auto between = [](const std::vector<int64_t>& x, const std::vector<int64_t>& y) -> double {
    if (x.size() != y.size()) return INFINITY;
    double sum = 0;
    for (size_t i = 0; i < x.size(); ++i) sum += std::abs(std::log2((x[i] + 1.0) / (y[i] + 1.0)));
    return sum;
  };
  if (bytesOf(a.type) != bytesOf(b.type) || a.switches != b.switches ||
      a.arguments.size() != b.arguments.size())
    return INFINITY;
  double sum = between(a.shape, b.shape);
  for (const auto& [name, values] : a.arguments) {
    sum += b.arguments.contains(name) ? between(values, b.arguments.at(name)) : INFINITY;
  }
  return sum;
}

class Search {
 public:
  Search(TrialRunner& runner, const TuneSpec& spec, Soc soc, const TuningWatcher& watch,
         std::stop_token stop)
      : runner_(runner), spec_(spec), soc_(std::move(soc)), watch_(watch), stop_(std::move(stop)) {}

  Result<Tuning> run() && {
    TS_TRY(prepare());
    if (!spec_.search.isFresh) {
      for (DeviceSearch& search : searches_) TS_TRY(recall(search));
      TS_TRY(hintFromNeighbours());
    }
    if (soc_.runsAscendC && spec_.search.strategy == "guided") {
      TS_TRY(estimateOnEmulator());
      for (const size_t point : space_.shortList(kShortList)) strategy_->hint(point);
    }
    // A device that is lost ends its own search, and what the others finish is kept.
    TS_TRY(onEachDevice([this](DeviceSearch& search) { return screenAll(search); }));
    if (tuning_.stopReason.empty() ||
        std::ssize(tuning_.screened) >= tuning_.plans + extraDefaults()) {
      tuning_.stopReason = "complete";
    }
    TS_TRY(onEachDevice([this](DeviceSearch& search) { return compare(search); }));
    for (DeviceSearch& search : searches_)
      std::ranges::move(search.finals, std::back_inserter(tuning_.finals));
    return std::move(tuning_);
  }

 private:
  /// One device, and what was screened on it.
  struct DeviceSearch {
    DeviceAddress device;
    DeviceStatus status;
    bool hasDefault = false;
    /// What its times are divided by: its default's, or else its first.
    std::optional<double> unitUs;
    std::vector<Trial> finals;
  };
  struct Entry {
    double cost;
    size_t point;
    const DeviceSearch* search;
  };

  int64_t extraDefaults() const { return std::ssize(searches_) - 1; }

  Status prepare() {
    const OperatorSet& operators = runner_.operators();
    const RunSpec& run = spec_.run;

    tuning_.workload = TS_TRY(operators.normalise(run.workload));
    space_ = TS_TRY(
        enumerateConfigs(operators, tuning_.workload, soc_, run.config, spec_.search.tries, stop_));
    if (spec_.needsTries) TS_TRY(checkTriesHavePlans());
    strategy_ = TS_TRY(makeStrategy(spec_.search.strategy, space_, spec_.search.seed));
    tuning_.plans = std::ssize(space_.points);
    tuning_.illegal = space_.illegal;
    tuning_.duplicates = space_.duplicates;
    tuning_.isSampled = space_.isSampled;
    isScreened_.resize(space_.points.size());
    const Operator op = TS_TRY(operators.find(tuning_.workload.op));
    for (const DeviceAddress& device : spec_.devices()) {
      DeviceStatus status =
          TS_TRY(runner_.devices().describeFor(device, op, tuning_.workload, stop_));
      for (const DeviceSearch& search : searches_) {
        if (search.status.name == status.name)
          return fail(Errc::Usage, "{} is named twice", status.name);
      }
      searches_.push_back({device, std::move(status)});
    }
    start_ = std::chrono::steady_clock::now();
    return {};
  }

  Status checkTriesHavePlans() const {
    // A tried value whose Plan equals another's is counted among the duplicates.
    if (spec_.search.tries.empty() || space_.points.size() > 1 || space_.duplicates > 0) return {};
    for (const auto& [knob, values] : spec_.search.tries) {
      if (std::ranges::count(values, space_.points.front().config.choice(knob)) > 0) continue;
      Config config = spec_.run.config;
      config.values[knob] = values.front();
      const Tiling tiling = TS_TRY(runner_.operators().tile(tuning_.workload, soc_, config));
      if (!tiling.plan) return Failure(tiling.plan.error());
    }
    return {};
  }

  TrialFilter filterOf(const DeviceSearch& search) const {
    return {.op = tuning_.workload.op,
            .device = search.status.name,
            .soc = soc_.name,
            .coldCache = spec_.run.coldCache,
            .freshFor = search.status.provenance};
  }

  Status recall(DeviceSearch& search) {
    TrialFilter filter = filterOf(search);
    filter.workload = tuning_.workload;
    filter.phase = nameOf(Phase::Screen);
    const std::vector<Trial> stored = TS_TRY(runner_.history(filter));
    // Trials of other hardware are not reused either, but they are not stale.
    filter.freshFor.reset();
    filter.model = search.status.provenance.model;
    tuning_.stale += TS_TRY(runner_.countTrials(filter)) - std::ssize(stored);

    std::map<std::string, size_t> points;
    for (size_t i = 0; i < space_.points.size(); ++i) points[space_.points[i].planHash] = i;
    const auto defaultTrial = std::ranges::find_if(stored, [&](const Trial& trial) {
      return trial.isSettled() && trial.planHash == space_.points.front().planHash;
    });
    if (defaultTrial != stored.end()) note(search, 0, *defaultTrial, true);
    for (auto trial = stored.rbegin(); trial != stored.rend(); ++trial) {
      const auto point = points.find(trial->planHash);
      if (point == points.end() || point->second == 0 || isScreened_[point->second]) continue;
      if (trial->isSettled()) note(search, point->second, *trial, true);
    }
    return {};
  }

  Status hintFromNeighbours() {
    TrialFilter filter = filterOf(searches_.front());
    filter.phase = nameOf(Phase::Final);
    filter.limit = kTrialsSearchedForNeighbours;
    std::vector<std::tuple<double, double, std::string, const Trial*>> ranked;
    const std::vector<Trial> stored = TS_TRY(runner_.history(filter));
    for (const Trial& trial : stored) {
      const double distance = distanceBetween(trial.workload, tuning_.workload);
      const auto median = trial.outcome.medianUs();
      if (median && std::isfinite(distance) && trial.workload != tuning_.workload) {
        ranked.emplace_back(distance, *median, trial.workload.text(), &trial);
      }
    }
    std::ranges::sort(ranked);
    std::set<std::string> used;
    for (const auto& [distance, median, workload, trial] : ranked) {
      if (used.size() < kNeighbours && used.insert(workload).second) {
        strategy_->hint(Coordinates::nearest(space_, trial->config));
      }
    }
    return {};
  }

  /// Gives points their estimates, for as long as that is cheap beside an NPU's time.
  Status estimateOnEmulator() {
    const DeviceAddress& device = searches_.front().device;
    if (device.kind() != "ascend" || space_.points.front().estimatedUs) return {};
    std::vector<size_t> order = shuffledIndices(space_.points.size(), spec_.search.seed);
    std::iter_swap(order.begin(), std::ranges::find(order, 0));
    order.resize(std::min(order.size(), kMostEstimates));
    for (const size_t point : order) {
      const Result<Trial> trial =
          runner_.estimate(device, TS_TRY(tilingOf(point)), spec_.run.coldCache, stop_);
      if (!trial && trial.error().code == Errc::Cancelled) return Failure(trial.error());
      if (trial) space_.points[point].estimatedUs = trial->outcome.rankedEstimateUs();
      // A kernel that the emulator or the model cannot judge is searched as on any device.
      if (!space_.points.front().estimatedUs ||
          std::chrono::steady_clock::now() - start_ > kEstimatingTime)
        break;
    }
    start_ = std::chrono::steady_clock::now();
    return {};
  }

  template <typename Work>
  Status onEachDevice(const Work& work) {
    std::vector<std::future<Status>> ends;
    for (DeviceSearch& search : searches_)
      ends.push_back(std::async(std::launch::async, work, std::ref(search)));
    Status first;
    for (auto& end : ends) {
      if (Status status = end.get(); first && !status) first = std::move(status);
    }
    return first;
  }

  Status screenAll(DeviceSearch& search) {
    if (!search.hasDefault) TS_TRY(screen(search, 0));
    // A chip that takes none of our kernels has nothing to search.
    if (search.status.language.empty()) return {};
    while (const auto point = next()) TS_TRY(screen(search, *point));
    return {};
  }

  std::optional<size_t> next() {
    const std::scoped_lock lock(mutex_);
    const SearchOptions& options = spec_.search;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    if (taken_ + 1 >= options.trialBudget()) {
      tuning_.stopReason = "trial_budget";
    } else if (options.seconds > 0 && elapsed.count() >= options.seconds) {
      tuning_.stopReason = "time_budget";
    } else if (const auto point = strategy_->propose()) {
      ++taken_;
      return point;
    }
    return std::nullopt;
  }

  Result<Tiling> tilingOf(size_t point) const {
    return runner_.operators().tile(tuning_.workload, soc_, space_.points[point].config);
  }

  Status screen(DeviceSearch& search, size_t point) {
    const Tiling tiling = TS_TRY(tilingOf(point));
    const TrialRunner::Round round{
        .sampling = screening(spec_.run.coldCache), .phase = Phase::Screen, .withVendor = false};
    const std::vector<Trial> trials =
        TS_TRY(runner_.measure(search.device, {&tiling, 1}, round, stop_));
    const std::scoped_lock lock(mutex_);
    note(search, point, trials.front(), false);
    return {};
  }

  void note(DeviceSearch& search, size_t point, const Trial& trial, bool isReused) {
    const auto median = trial.outcome.medianUs();
    const auto time = search.status.measuresTime ? median : trial.outcome.rankedEstimateUs();
    if (!search.unitUs && time > 0.0) search.unitUs = time;
    std::optional<double> cost;
    if (time > 0.0) cost = *time / *search.unitUs;
    if (!isScreened_[point]) strategy_->tell(point, cost);
    isScreened_[point] = true;
    search.hasDefault |= point == 0;
    taken_ += isReused && point != 0 ? 1 : 0;
    if (cost && point != 0) entries_.push_back({*cost, point, &search});
    ScreeningResult& screening = tuning_.screened.emplace_back(ScreeningResult{
        space_.points[point].config, search.status.name, trial.outcome.verdict, median, isReused});
    if (trial.outcome.estimate) screening.estimatedUs = trial.outcome.estimate->microseconds;
    if (watch_) watch_(tuning_, trial);
  }

  /// The best of a screening is biased low, so only these samples are reported.
  Status compare(DeviceSearch& search) {
    std::vector<Entry> best = entries_;
    // Measurements and estimates are never ranked together.
    std::erase_if(best, [&](const Entry& entry) {
      return entry.search->status.measuresTime != search.status.measuresTime;
    });
    std::ranges::sort(best, {},
                      [](const Entry& entry) { return std::pair(entry.cost, entry.point); });
    best.resize(std::min(best.size(), kFinalists));
    std::vector<Tiling> tilings;
    tilings.push_back(TS_TRY(tilingOf(0)));
    for (const Entry& entry : best) {
      if (entry.search == &search) tilings.push_back(TS_TRY(tilingOf(entry.point)));
    }
    const TrialRunner::Round round{.sampling = finalSampling(spec_.run.coldCache),
                                   .phase = Phase::Final};
    search.finals =
        TS_TRY(runner_.measureOrRecall(search.device, tilings, round, spec_.search.isFresh, stop_));
    const std::scoped_lock lock(mutex_);
    for (const Trial& trial : search.finals) {
      if (watch_) watch_(tuning_, trial);
    }
    return {};
  }

  TrialRunner& runner_;
  const TuneSpec& spec_;
  Soc soc_;
  const TuningWatcher& watch_;
  std::stop_token stop_;

  SearchSpace space_;
  std::vector<DeviceSearch> searches_;
  std::chrono::steady_clock::time_point start_;

  /// Guards the members below it.
  std::mutex mutex_;
  std::unique_ptr<Strategy> strategy_;
  std::vector<bool> isScreened_;
  std::vector<Entry> entries_;
  /// Plans besides the default that count against the budget.
  int64_t taken_ = 0;
  Tuning tuning_;
};

}  // namespace

SamplingRule finalSampling(bool coldCache) {
  return {.minSamples = 30,
          .maxSamples = 300,
          .steadyWithin = 0.01,
          .timeCap = std::chrono::milliseconds(1000),
          .coldCache = coldCache};
}

Result<SessionTuning> tuneWorkload(TrialRunner& runner, TuneSpec spec, const TuningWatcher& watch,
                                   const std::stop_token& stop) {
  const Soc soc = TS_TRY(runner.devices().resolveSoc(spec.run.device, spec.run.soc));
  Tuning tuning = TS_TRY(Search(runner, spec, soc, watch, stop).run());
  const Config recommended = tuning.comparisons().front().recommended().config;
  Tiling tiling = TS_TRY(runner.operators().tile(spec.run.workload, soc, recommended));
  const Plan plan = TS_TRY(std::move(tiling.plan));
  spec.run.workload = tuning.workload;
  spec.run.soc = tiling.soc.address();
  return SessionTuning{std::move(spec), std::move(tuning), planFieldsOf(plan)};
}

}  // namespace tilescope

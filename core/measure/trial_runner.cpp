#include "measure/trial_runner.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "base/text.h"
#include "run/file_cache.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

/// Trials that the database cannot take go to a file of their own.
Failure rescue(std::span<const Trial> trials, const Error& error) {
  std::error_code absent;
  for (const fs::path& folder : {fs::temp_directory_path(absent), fs::path("/dev/shm")}) {
    const fs::path file = folder / ("tilescope-" + trials.front().id + ".db");
    if (Store::open(file).and_then([&](Store store) { return store.add(trials); })) {
      return fail(error.code, "{}; the last trial is kept in {}, for `tilescope db merge`",
                  error.message, file.string());
    }
    fs::remove(file, absent);
  }
  return Failure(error);
}

Result<std::optional<timeline::Estimate>> recallEstimate(Store& store, const Trial& measured) {
  const TrialFilter filter{.workload = measured.workload,
                           .soc = measured.soc,
                           .planHash = measured.planHash,
                           .coldCache = measured.coldCache};
  for (const Trial& trial : TS_TRY(store.trials(filter))) {
    if (trial.outcome.estimate) return trial.outcome.estimate;
  }
  return std::nullopt;
}

/// The start of the name of every batch that measures the same thing. Databases hold these values.
std::string batchPrefixFor(const DeviceStatus& device, std::span<const Tiling> tilings,
                           const TrialRunner::Round& round) {
  const Provenance& from = device.provenance;
  const std::vector<std::string> conditions = {device.name,
                                               from.model,
                                               from.driver,
                                               from.toolchain,
                                               from.kernelHash,
                                               tilings.front().soc.name,
                                               round.sampling.coldCache ? "cold" : "warm",
                                               round.withVendor ? "vendor" : ""};
  std::string identity = join(conditions, "\n");
  for (const Tiling& tiling : tilings) identity += tiling.plan->launch.hash();
  return hashOf(identity).substr(0, 16) + "-";
}

/// Adds what the tiler knows and the worker does not.
void completeEstimate(const Tiling& tiling, timeline::Estimate& estimate) {
  std::vector<std::string> knobs;
  for (const Knob& knob : tiling.knobs) knobs.push_back(knob.name);
  estimate.nameKnobs(knobs);
  const Plan& plan = *tiling.plan;
  if (plan.blindSpot && std::ranges::count(estimate.blindSpots, *plan.blindSpot) == 0)
    estimate.blindSpots.push_back(*plan.blindSpot);
  if (!plan.estimatedUs) return;
  estimate.model = "tiling";
  estimate.microseconds = std::round(*plan.estimatedUs * 1000) / 1000;
  estimate.medianError = plan.medianError;
  estimate.ninetiethError = plan.ninetiethError;
  std::erase(estimate.blindSpots, timeline::BlindSpot::Cube);
}

}  // namespace

std::string nameOf(Phase phase) {
  return phase == Phase::Screen ? "screen" : phase == Phase::Final ? "final" : "run";
}

Result<Store> TrialRunner::openForWriting() {
  Store store = TS_TRY(Store::open(database_));
  const std::scoped_lock lock(checkMutex_);
  if (!hasCheckedDatabase_) TS_TRY(store.checkQuickly());
  hasCheckedDatabase_ = true;
  return store;
}

Result<WorkerRun> TrialRunner::makeWorkerRun(const DeviceAddress& device,
                                             const DeviceStatus& status,
                                             std::span<const Tiling> tilings,
                                             const Round& round) const {
  const Tiling& first = tilings.front();
  if (!status.runsAnySoc && status.soc.name != first.soc.name) {
    return fail(Errc::WrongSoc, "the Plan is for {}, but {} is {}", first.soc.name, status.name,
                status.soc.name);
  }
  const Operator op = TS_TRY(operators().find(first.workload.op));
  WorkerRun request{.device = device.device,
                    .soc = first.soc.name,
                    .architecture = first.soc.architecture,
                    .cores = first.soc.cores,
                    .workload = first.workload,
                    .sampling = round.sampling,
                    .kernel = op.userKernel,
                    .chip = timeline::Chip::of(first.soc),
                    .wantsTimeline = round.wantsTimeline};
  for (const Tiling& tiling : tilings)
    request.candidates.push_back({tiling.config, tiling.plan->launch});
  if (op.userKernel) {
    // Where the default is refused, the first candidate stands in for it.
    request.defaultLaunch =
        tileWith(*op.tiler, first.workload, first.soc, {}).plan.value_or(*first.plan).launch;
  }
  if (round.withVendor && status.hasLibrary && first.plan->blockDim > 0) {
    if (auto baseline = op.tiler->baseline(first.workload, first.soc, *first.plan)) {
      request.candidates.push_back({vendorConfig(baseline->name), std::move(baseline->launch)});
    }
  }
  return request;
}

Result<std::vector<Trial>> TrialRunner::measure(const DeviceAddress& device,
                                                std::span<const Tiling> tilings, const Round& round,
                                                const std::stop_token& stop) {
  // Opened first, so that a database that cannot be used costs no measurement.
  Store store = TS_TRY(openForWriting());
  const DeviceStatus status = TS_TRY(devices_.describe(device, stop));
  const WorkerRun request = TS_TRY(makeWorkerRun(device, status, tilings, round));
  std::vector<Trial> trials = TS_TRY(devices_.run(device, request, stop));
  const bool isBatch = trials.size() > 1 || !round.batchPrefix.empty();
  for (size_t i = 0; i < tilings.size(); ++i) {
    Outcome& outcome = trials[i].outcome;
    if (outcome.estimate) completeEstimate(tilings[i], *outcome.estimate);
    // On an NPU, what the emulator has said of the same Plan is kept beside the measurement.
    if (device.kind() == "ascend" && outcome.medianUs())
      outcome.estimate = TS_TRY(recallEstimate(store, trials[i]));
  }
  for (Trial& trial : trials) {
    trial.phase = nameOf(round.phase);
    Outcome& outcome = trial.outcome;
    if (outcome.verdict != Verdict::Ok && outcome.log.find("error") != std::string::npos)
      outcome.detail += keepLog(outcome.log).text();
    if (isBatch) trial.batch = round.batchPrefix + trials.front().id;
  }
  if (const Status stored = store.add(trials); !stored) return rescue(trials, stored.error());
  return trials;
}

Result<std::vector<Trial>> TrialRunner::measureOrRecall(const DeviceAddress& device,
                                                        std::span<const Tiling> tilings,
                                                        Round round, bool isFresh,
                                                        const std::stop_token& stop) {
  const Workload& work = tilings.front().workload;
  const Operator op = TS_TRY(operators().find(work.op));
  round.batchPrefix =
      batchPrefixFor(TS_TRY(devices_.describeFor(device, op, work, stop)), tilings, round);
  std::vector<Trial> stored = TS_TRY(history({.workload = work, .batchPrefix = round.batchPrefix}));
  const std::string latestBatch = stored.empty() ? "" : stored.front().batch;
  std::erase_if(stored, [&](const Trial& trial) { return trial.batch != latestBatch; });
  const bool isComplete =
      stored.size() >= tilings.size() && std::ranges::all_of(stored, &Trial::isSettled);
  if (isFresh || !isComplete) return measure(device, tilings, round, stop);

  std::ranges::reverse(stored);
  // The database keeps only the names of input files.
  for (Trial& trial : stored) trial.workload = work;
  return stored;
}

Result<SessionRun> TrialRunner::run(RunSpec spec, const std::stop_token& stop, bool wantsTimeline) {
  const Soc soc = TS_TRY(devices_.resolveSoc(spec.device, spec.soc));
  const Tiling tiling = TS_TRY(operators().tile(spec.workload, soc, spec.config));
  if (!tiling.plan) return Failure(tiling.plan.error());
  const Round round{.sampling = {.coldCache = spec.coldCache}, .wantsTimeline = wantsTimeline};
  const std::vector<Trial> trials = TS_TRY(measure(spec.device, {&tiling, 1}, round, stop));
  spec.workload = tiling.workload;
  spec.soc = soc.address();
  spec.config = tiling.config;
  SessionRun run{std::move(spec), planFieldsOf(*tiling.plan), trials.front()};
  if (trials.size() > 1) run.vendorTrial = trials.back();
  return run;
}

Result<Trial> TrialRunner::estimate(const DeviceAddress& npu, const Tiling& tiling, bool coldCache,
                                    const std::stop_token& stop) {
  const Round round{
      .sampling = {.coldCache = coldCache}, .phase = Phase::Screen, .withVendor = false};
  const DeviceAddress emulator{.place = npu.place, .device = "ascend_emu"};
  return TS_TRY(measureOrRecall(emulator, {&tiling, 1}, round, false, stop)).front();
}

Result<std::vector<Trial>> TrialRunner::history(const TrialFilter& filter) const {
  if (std::error_code absent; !fs::exists(database_, absent)) return std::vector<Trial>();
  return TS_TRY(Store::openForReading(database_)).trials(filter);
}

Result<std::vector<ModelRun>> TrialRunner::modelHistory(int64_t limit,
                                                        const std::string& device) const {
  if (std::error_code absent; !fs::exists(database_, absent)) return std::vector<ModelRun>();
  return TS_TRY(Store::openForReading(database_)).modelRuns(limit, device);
}

Result<int64_t> TrialRunner::countTrials(const TrialFilter& filter) const {
  if (std::error_code absent; !fs::exists(database_, absent)) return 0;
  return TS_TRY(Store::openForReading(database_)).count(filter);
}

std::map<std::string, int64_t> planFieldsOf(const Plan& plan) {
  std::map<std::string, int64_t> fields = {{"block_dim", plan.blockDim},
                                           {"ub_bytes", plan.ubBytes()}};
  for (const PlanField& field : plan.fields) fields[field.name] = field.value;
  return fields;
}

}  // namespace tilescope

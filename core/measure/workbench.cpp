#include "measure/workbench.h"

#include <algorithm>

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "manifest/manifest.h"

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

}  // namespace

Workbench::Workbench(OperatorSet operators, fs::path database,
                     std::vector<std::string> workerCommand, std::chrono::milliseconds timeout)
    : operators_{std::move(operators)},
      database_(database.empty() ? Store::defaultPath() : std::move(database)),
      workerCommand_(std::move(workerCommand)),
      timeout_(timeout) {}

const OperatorSet& Workbench::operators() const {
  const std::scoped_lock lock(mutex_);
  return operators_.back();
}

Result<Operator> Workbench::addKernel(const fs::path& manifest) {
  Operator op = makeOperator(TS_TRY(readManifest(manifest)));
  const std::scoped_lock lock(mutex_);
  operators_.push_back(TS_TRY(operators_.back().with(op)));
  return op;
}

std::vector<fs::path> Workbench::untrusted(std::vector<fs::path> manifests) const {
  for (const Operator& op : operators().all()) {
    std::erase_if(manifests, [&](const fs::path& file) { return isSameFile(file, op.manifest); });
  }
  return manifests;
}

Result<Runner*> Workbench::runnerAt(const DeviceAddress& address) {
  const std::vector<std::string> command = TS_TRY(address.workerCommand(workerCommand_));
  const std::scoped_lock lock(mutex_);
  auto& runner = runners_[address.text()];
  if (!runner && !address.place.empty() && announce_) announce_(address);
  if (!runner) runner = std::make_unique<Runner>(command, timeout_);
  return runner.get();
}

Result<std::vector<DeviceStatus>> Workbench::devices(const std::string& place,
                                                     const std::stop_token& stop) {
  const DeviceAddress address{TS_TRY(DeviceAddress::parse(place)).place};
  // A worker of its own, which lets go of every device as it ends.
  auto devices = Runner(TS_TRY(address.workerCommand(workerCommand_)), timeout_).devices(stop);
  if (!devices) return devices;
  for (DeviceStatus& device : *devices) device.name.insert(0, address.place);
  return devices;
}

Result<DeviceStatus> Workbench::describe(const std::string& device,
                                         const std::optional<Workload>& work,
                                         const std::stop_token& stop) {
  const DeviceAddress address = TS_TRY(DeviceAddress::parse(device));
  const Operator op = work ? TS_TRY(operators().find(work->op)) : Operator();
  auto status =
      TS_TRY(runnerAt(address))->describe(address.device, work, stop, op.userKernel.get());
  if (!status) {
    return status.error().code == Errc::UnknownDevice ? status
                                                      : failIn(address.text(), status.error());
  }
  status->name = address.text();
  const std::scoped_lock lock(mutex_);
  statuses_[device] = *status;
  return status;
}

Result<DeviceStatus> Workbench::knownStatus(const std::string& device,
                                            const std::stop_token& stop) {
  if (const std::scoped_lock lock(mutex_); statuses_.contains(device)) return statuses_[device];
  return describe(device, std::nullopt, stop);
}

Result<std::string> Workbench::socOf(const std::string& device, const std::string& otherwise,
                                     const std::stop_token& stop) {
  if (TS_TRY(DeviceAddress::parse(device)).kind() == "cpu") return otherwise;
  const DeviceStatus status = TS_TRY(knownStatus(device, stop));
  if (!status.runsAnySoc) return status.soc.name;
  return otherwise == "host" && status.soc.name != "host" ? std::string(kDefaultSoc) : otherwise;
}

bool Workbench::isLocal(const std::string& device) const {
  const auto address = DeviceAddress::parse(device);
  return address && address->place.empty() && workerCommand_ == localWorkerCommand();
}

bool Workbench::needsWorkerFigures(const RunSpec& spec, const DeviceAddress& address) const {
  const Result<Soc> soc = findSoc(spec.soc);
  if (!soc) return !isPlatformFile(spec.soc) && address.kind() != "cpu";
  return soc->kind != Soc::Kind::Ascend && !isLocal(spec.device) &&
         !address.kind().starts_with("ascend");
}

bool Workbench::needsRemoteFigures(const RunSpec& spec) const {
  const auto address = DeviceAddress::parse(spec.device);
  return address && !address->place.empty() && needsWorkerFigures(spec, *address);
}

Result<Soc> Workbench::socFor(const RunSpec& spec) {
  const DeviceAddress address = TS_TRY(DeviceAddress::parse(spec.device));
  Result<Soc> soc = findSoc(spec.soc);
  const bool isAscend = address.kind().starts_with("ascend");
  if (soc && soc->kind == Soc::Kind::Ascend) soc->runsAscendC = isAscend;
  if (!needsWorkerFigures(spec, address)) return soc;

  const Soc own = TS_TRY(knownStatus(spec.device, {})).soc;
  if (!equalsIgnoringCase(own.name, spec.soc)) return soc;
  if (!soc) soc = Soc{.name = own.name, .kind = Soc::Kind::Gpu};
  if (isAscend || own.cores < 1 || own.ubBytes < 1) {
    return fail(Errc::UnknownSoc,
                "Tilescope does not know {}; give its platform file as --soc FILE.ini", own.name);
  }
  soc->cores = own.cores;
  soc->ubBytes = own.ubBytes;
  return soc;
}

Result<Tiling> Workbench::tile(const RunSpec& spec) {
  return operators().tile(spec.workload, TS_TRY(socFor(spec)), spec.config);
}

Result<Store> Workbench::openForWriting() {
  Store store = TS_TRY(Store::open(database_));
  const std::scoped_lock lock(mutex_);
  if (!hasCheckedDatabase_) TS_TRY(store.checkQuickly());
  hasCheckedDatabase_ = true;
  return store;
}

Result<std::vector<Trial>> Workbench::measure(const std::string& device,
                                              std::span<const Tiling> tilings, const Round& round,
                                              const std::stop_token& stop) {
  // First, so that a database that cannot be used costs no measurement.
  Store store = TS_TRY(openForWriting());
  const DeviceAddress address = TS_TRY(DeviceAddress::parse(device));
  const DeviceStatus status = TS_TRY(knownStatus(device, stop));
  const Tiling& first = tilings.front();
  if (!status.runsAnySoc && status.soc.name != first.soc.name) {
    return fail(Errc::WrongSoc, "the Plan is for {}, but {} is {}", first.soc.name, status.name,
                status.soc.name);
  }
  WorkerRun request{address.device, first.soc.name, first.soc.architecture, first.workload};
  request.sampling = round.sampling;
  for (const Tiling& tiling : tilings)
    request.candidates.push_back({tiling.config, tiling.plan->launch});
  const Operator op = TS_TRY(operators().find(first.workload.op));
  request.kernel = op.userKernel;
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
  auto trials = TS_TRY(runnerAt(address))->run(request, stop);
  if (!trials) return failIn(address.text(), trials.error());
  for (Trial& trial : *trials) {
    trial.device = address.text();
    trial.phase = round.phase;
    if (trials->size() > 1 || !round.batchPrefix.empty())
      trial.batch = round.batchPrefix + trials->front().id;
  }
  if (const Status stored = store.add(*trials); !stored) return rescue(*trials, stored.error());
  return trials;
}

Result<std::vector<Trial>> Workbench::measureOnce(const DeviceStatus& device,
                                                  std::span<const Tiling> tilings, Round round,
                                                  bool isFresh, const std::stop_token& stop) {
  const Provenance& from = device.provenance;
  std::string identity =
      join(std::vector<std::string>{device.name, from.model, from.driver, from.toolchain,
                                    from.kernelHash, tilings.front().soc.name,
                                    round.sampling.coldCache ? "cold" : "warm",
                                    round.withVendor ? "vendor" : ""},
           "\n");
  for (const Tiling& tiling : tilings) identity += tiling.plan->launch.hash();
  const std::string kind = hashOf(identity).substr(0, 16) + "-";
  std::vector<Trial> stored =
      TS_TRY(history({.workload = tilings.front().workload, .batchPrefix = kind}));
  std::erase_if(stored, [latest = stored.empty() ? "" : stored.front().batch](const Trial& trial) {
    return trial.batch != latest;
  });
  if (!isFresh && stored.size() >= tilings.size() &&
      std::ranges::all_of(stored, &Trial::isSettled)) {
    std::ranges::reverse(stored);
    for (Trial& trial : stored) trial.workload = tilings.front().workload;
    return stored;
  }
  round.batchPrefix = kind;
  return measure(device.name, tilings, round, stop);
}

Result<SessionRun> Workbench::run(RunSpec spec, const std::stop_token& stop) {
  const Tiling tiling = TS_TRY(tile(spec));
  if (!tiling.plan) return Failure(tiling.plan.error());
  const std::vector<Trial> trials =
      TS_TRY(measure(spec.device, {&tiling, 1}, {{.coldCache = spec.coldCache}}, stop));
  spec.workload = tiling.workload;
  spec.soc = tiling.soc.address();
  spec.config = tiling.config;
  spec.device = trials.front().device;
  SessionRun run{std::move(spec), planFieldsOf(*tiling.plan), trials.front()};
  if (trials.size() > 1) run.vendorTrial = trials.back();
  return run;
}

Result<std::vector<Trial>> Workbench::history(const TrialFilter& filter) const {
  if (std::error_code absent; !fs::exists(database_, absent)) return std::vector<Trial>();
  return TS_TRY(Store::openForReading(database_)).trials(filter);
}

Result<int64_t> Workbench::countTrials(const TrialFilter& filter) const {
  if (std::error_code absent; !fs::exists(database_, absent)) return 0;
  return TS_TRY(Store::openForReading(database_)).count(filter);
}

std::vector<std::string> localWorkerCommand() { return {programFolder() / "tilescope-worker"}; }

std::map<std::string, int64_t> planFieldsOf(const Plan& plan) {
  std::map<std::string, int64_t> fields = {{"block_dim", plan.blockDim},
                                           {"ub_bytes", plan.ubBytes()}};
  for (const PlanField& field : plan.fields) fields[field.name] = field.value;
  return fields;
}

}  // namespace tilescope

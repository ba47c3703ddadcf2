#include "gui/state/run_controller.h"

#include <algorithm>

#include "api/views.h"
#include "flags/command_line.h"
#include "gui/state/jobs.h"
#include "gui/state/tiling_controller.h"
#include "gui/state/workload_controller.h"

namespace tilescope {
namespace {

constexpr int64_t kHistoryRows = 500;

/// The user may have edited them since. With an `op`, only that one is read.
Status readKernelsAgain(api::Services& services, const std::string& op) {
  for (const Operator& each : services.operators().all()) {
    if (each.userKernel && (op.empty() || op == each.name))
      TS_TRY(services.addKernel(each.manifest));
  }
  return {};
}

}  // namespace

RunController::RunController(Controller& controller, Jobs& jobs)
    : controller_(controller), jobs_(jobs) {
  connect(&controller, &Controller::opened, this, [this] {
    liveTuning_ = stoppedTuning_ = std::nullopt;
    lacksTimeline_ = false;
    lastTuneCommand_.clear();
    lastRun_ = pinnedRun_ = std::nullopt;
    output_.clear();
    emit tuningChanged();
    emit lastRunChanged();
  });
  connect(&controller, &Controller::stopped, this, [this] {
    if (liveTuning_) stoppedTuning_ = liveTuning_;
  });
  connect(&controller, &Controller::busyChanged, this, [this] {
    if (!liveTuning_ || controller_.isMeasuring()) return;
    liveTuning_.reset();
    emit tuningChanged();
    loadHistory();
  });
  loadHistory();
}

bool RunController::canRun() const {
  return controller_.tiling().hasPlan() && !controller_.isMeasuring();
}

bool RunController::canTuneAll() const {
  return !controller_.workloads().all().entries.empty() && !controller_.isMeasuring();
}

const KernelRun* RunController::runOfPresentTiling() const {
  if (!lastRun_ || !controller_.tiling().hasPlan()) return nullptr;
  const Tiling& tiling = *controller_.tiling().current();
  const Trial& trial = lastRun_->trial;
  return trial.workload == tiling.workload && trial.soc == tiling.soc.name &&
                 trial.config == tiling.config
             ? &*lastRun_
             : nullptr;
}

std::vector<Message> RunController::describe(const KernelRun& run) const {
  const TilingController& tiling = controller_.tiling();
  const std::optional<Tiling>& usual = tiling.defaultTiling();
  return verdictDetails(
      run.trial, *tiling.current(),
      {usual ? usual->config : Config(), history_, run.vendorTrial ? &*run.vendorTrial : nullptr});
}

std::vector<KernelRun> RunController::runsWithTimelines() const {
  std::vector<KernelRun> runs;
  if (pinnedRun_) runs.push_back(*pinnedRun_);
  if (lastRun_ && lastRun_->trial.outcome.timeline &&
      (!pinnedRun_ || pinnedRun_->trial.id != lastRun_->trial.id))
    runs.push_back(*lastRun_);
  return runs;
}

void RunController::restoreLastRun() {
  const Session& session = controller_.session();
  if (session.runs.empty() || !session.runs.back().trial) {
    if (!session.tunings.empty() && !session.tunings.back().tuning.finals.empty())
      controller_.tiling().restore(
          session.tunings.back().spec.run,
          session.tunings.back().tuning.comparisons().front().recommended().config);
    return;
  }
  const SessionRun& run = session.runs.back();
  const auto op = controller_.tiling().operators().find(run.spec.workload.op);
  if (!op) return;
  controller_.tiling().restore(run.spec, run.trial->config);
  lastRun_ = {*run.trial, *op, run.vendorTrial};
  lacksTimeline_ = run.spec.device.isLocalEmulator();
  emit lastRunChanged();
}

void RunController::restoreTimeline() {
  if (controller_.isMeasuring() || !std::exchange(lacksTimeline_, false)) return;
  const RunSpec& spec = controller_.session().runs.back().spec;
  api::RunRequest request{.workload = api::choiceOf(spec.workload), .wantsTimeline = true};
  request.target.devices = {spec.device};
  request.target.soc = spec.soc;
  request.target.knobs = spec.config;
  jobs_.ask(Job::Measure, api::run, request, [this, request](const api::RunResult& result) {
    lastRun_->trial = *result.run.trial;
    controller_.setCommand(Tab::Timeline, traceCommand(request));
    emit lastRunChanged();
  });
}

void RunController::pinLastRun(bool isPinned) {
  pinnedRun_ = isPinned && lastRun_ && lastRun_->trial.outcome.timeline ? lastRun_ : std::nullopt;
  emit lastRunChanged();
}

const Trial* RunController::countedTrial() const {
  if (!controller_.tiling().hasPlan()) return nullptr;
  const Tiling& tiling = *controller_.tiling().current();
  const std::string hash = tiling.plan->launch.hash();
  const auto trial = std::ranges::find_if(history_, [&](const Trial& each) {
    return each.planHash == hash && each.workload == tiling.workload;
  });
  return trial != history_.end() && trial->outcome.verdict == Verdict::Ok &&
                 !trial->outcome.counts.empty()
             ? &*trial
             : nullptr;
}

void RunController::run() {
  controller_.tiling().whenPlanned([this] {
    if (!canRun()) return;
    const TilingController& tiling = controller_.tiling();
    const api::TileRequest shown = tiling.request();
    const api::RunRequest request{
        .workload = shown.workload, .target = shown.target, .wantsTimeline = true};
    const auto work = [request, op = tiling.current()->workload.op](api::Services& services,
                                                                    const api::Monitor& monitor) {
      return readKernelsAgain(services, op).and_then([&] {
        return api::run(services, request, monitor);
      });
    };
    jobs_.start(Job::Measure, work, [this, request, node = tiling.node()](api::RunResult result) {
      result.run.spec.node = node;
      lacksTimeline_ = false;
      const Outcome& outcome = result.run.trial->outcome;
      if (const auto op = controller_.tiling().operators().find(result.run.spec.workload.op))
        lastRun_ = {*result.run.trial, *op, result.run.vendorTrial};
      controller_.setCommand(Tab::Timeline, outcome.timeline ? traceCommand(request) : "");
      output_ = outcome.verdict == Verdict::Ok ? outcome.output : outcome.log + outcome.output;
      controller_.change([&](Session& session) {
        // Timelines are large, and a report draws only the last.
        if (!session.runs.empty() && session.runs.back().trial)
          session.runs.back().trial->outcome.timeline.reset();
        session.runs.push_back(result.run);
        session.addKernelsOf(jobs_.services().operators());
      });
      controller_.tiling().plan();
      loadHistory();
      emit lastRunChanged();
    });
  });
}

std::string RunController::traceCommand(api::RunRequest request) const {
  request.trace = "trace.json";
  return commandLineOf(request, jobs_.services());
}

void RunController::setSearch(SearchOptions search) {
  search_ = std::move(search);
  lastTuneCommand_.clear();
}

api::TuneRequest RunController::tuneRequest() const {
  const TilingController& tiling = controller_.tiling();
  return {.workload = tiling.request().workload,
          .target = tiling.searchTarget(/*keepsKnobs=*/true),
          .search = search_};
}

std::string RunController::tuneCommand() const {
  const TilingController& tiling = controller_.tiling();
  if (!lastTuneCommand_.empty() && tiling.command() == tilingAtLastTune_) return lastTuneCommand_;
  return tiling.hasPlan() ? commandLineOf(tuneRequest(), jobs_.services()) : "";
}

void RunController::tune() {
  controller_.tiling().whenPlanned([this] {
    if (canRun()) startTuning(tuneRequest());
  });
}

void RunController::tuneAll() {
  if (!canTuneAll()) return;
  startTuning({.workload = {.graph = controller_.source()},
               .target = controller_.tiling().searchTarget(/*keepsKnobs=*/false),
               .search = search_,
               .profile = controller_.workloads().profileSource()});
}

/// Its functions are called on the job's threads.
api::Monitor RunController::watchTuning(const std::stop_token& stop, const std::string& node) {
  using Clock = std::chrono::steady_clock;
  // Painting takes a core from the kernel that is being timed, so it is done seldom.
  static constexpr std::chrono::milliseconds kPaintingInterval(400);
  const auto showSearch = [this, stop, painted = Clock::time_point()](const Tuning& soFar) mutable {
    if (Clock::now() < painted + kPaintingInterval) return;
    painted = Clock::now();
    jobs_.post(stop, [this, soFar] {
      liveTuning_ = soFar;
      emit tuningChanged();
    });
  };
  const auto keep = [this, stop, node](SessionTuning done) {
    if (done.spec.run.node.empty()) done.spec.run.node = node;
    jobs_.post(stop, [this, done] {
      controller_.change([&](Session& session) {
        session.tunings.push_back(done);
        session.addKernelsOf(jobs_.services().operators());
      });
      liveTuning_.reset();
      emit tuningChanged();
    });
  };
  return {.searched = showSearch, .tuned = keep, .stop = stop};
}

void RunController::startTuning(const api::TuneRequest& request) {
  const TilingController& tiling = controller_.tiling();
  stoppedTuning_.reset();
  lastTuneCommand_ = commandLineOf(request, jobs_.services());
  tilingAtLastTune_ = tiling.command();
  const bool isWholeGraph = request.workload.op.empty() && request.workload.node.empty();
  const std::string op = isWholeGraph ? "" : tiling.current()->workload.op;
  const auto work = [this, request, op, node = tiling.node()](api::Services& services,
                                                              const api::Monitor& monitor) {
    return readKernelsAgain(services, op).and_then([&] {
      return api::tune(services, request, watchTuning(monitor.stop, node));
    });
  };
  jobs_.start(Job::Measure, work, [this](const api::TuneResult& result) {
    controller_.tiling().plan();
    loadHistory();
    emit controller_.informed(tr("Workloads tuned: %1. Refused: %2.")
                                  .arg(result.tunings.size())
                                  .arg(result.skipped.size()));
  });
}

void RunController::listDevices(
    const std::string& place,
    const std::function<void(const Result<std::vector<DeviceStatus>>&)>& show) {
  const auto work = [place](api::Services& services,
                            const api::Monitor& monitor) -> Result<std::vector<DeviceStatus>> {
    api::DevicesRequest request;
    const DeviceAddress address = TS_TRY(DeviceAddress::parse(place));
    if (!address.place.empty()) request.devices = {{.place = address.place}};
    return TS_TRY(api::devices(services, request, monitor)).devices;
  };
  jobs_.startAndDeliver(Job::Devices, work, show);
}

void RunController::testDevice(const std::string& address,
                               const std::function<void(const std::string& report)>& show) {
  const Result<DeviceAddress> device = DeviceAddress::parse(address);
  if (!device) return controller_.report(device.error());
  jobs_.ask(Job::Measure, api::devices, {.devices = {*device}, .runsSelfTest = true},
            [this, show](const api::DevicesResult& result) {
              show(selfTestText(*result.selfTests));
              loadHistory();
            });
}

void RunController::loadHistory() {
  jobs_.ask(Job::History, api::database, {.filter = {.limit = kHistoryRows}},
            [this](api::DatabaseResult result) {
              history_ = std::move(result.trials);
              emit historyChanged();
            });
}

}  // namespace tilescope

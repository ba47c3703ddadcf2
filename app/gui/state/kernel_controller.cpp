#include "gui/state/kernel_controller.h"

#include <algorithm>

#include "export/command_text.h"
#include "export/export.h"
#include "gui/widgets/widgets.h"
#include "measure/self_test.h"
#include "op/typed_workload.h"
#include "profile/profile_reader.h"
#include "profile/profile_summary.h"
#include "report/self_test_text.h"

namespace tilescope {
namespace {

using Job = Controller::Job;

constexpr int64_t kHistoryRows = 500;

Failure nothingSelected() {
  return fail(
      Errc::NoNode,
      "Select a Bincount, Mean, Broadcast or Split node, or type a workload on the Tiling tab.");
}

}  // namespace

KernelController::KernelController(Controller& controller, Workbench& workbench)
    : controller_(controller),
      workbench_(workbench),
      workload_(nothingSelected()),
      tiling_(nothingSelected()) {
  connect(&controller, &Controller::opened, this, &KernelController::forget);
  connect(&controller, &Controller::analysisChanged, this, [this] {
    if (!isChosen_) followSelection();
    refreshWorkloads();
  });
  connect(&controller, &Controller::selectionChanged, this, &KernelController::followSelection);
  connect(&controller, &Controller::busyChanged, this, [this] {
    if (!liveTuning_ || controller_.isBusy(Job::Run)) return;
    liveTuning_.reset();
    emit tuningChanged();
    loadHistory();
  });
  loadHistory();
}

void KernelController::undoably(const QString& name, const std::function<void()>& act) {
  if (std::exchange(isInUndoableStep_, true)) return act();
  const auto restorer = [this] {
    return [this, spec = spec_, work = workload_, free = freeWorkload_,
            soc = controller_.session().soc] {
      std::tie(spec_, workload_, freeWorkload_) = std::tie(spec, work, free);
      isChosen_ = true;
      controller_.change([&](Session& session) { session.soc = soc; }, false);
      retile();
      emit deviceChanged();
    };
  };
  const auto state = [this] {
    return std::tuple(spec_.workload, spec_.config, spec_.device, controller_.session().soc,
                      freeWorkload_ ? freeWorkload_->text() : "");
  };
  const auto undo = restorer();
  const auto before = state();
  act();
  isInUndoableStep_ = false;
  if (state() != before) controller_.remember(name, undo, restorer());
}

std::vector<std::filesystem::path> KernelController::untrusted() const {
  return workbench_.untrusted(controller_.session().kernels);
}

std::string KernelController::commandFor(std::string_view command) const {
  if (!tiling_) return "";
  RunSpec spec = spec_;
  if (command == "tune") spec.config = {};
  return tilescope::commandFor(command, spec,
                               operators().find(spec.workload.op).value_or(Operator()).manifest);
}

void KernelController::addKernel(const std::filesystem::path& manifest, bool isQuiet) {
  const Result<Operator> op = workbench_.addKernel(manifest);
  if (!op) return controller_.report(op.error());
  refreshWorkloads();
  if (isQuiet) return followSelection();
  choose(op->tiler->example());
  emit controller_.informed(tr("Added the kernel %1").arg(toQt(op->name)));
}

bool KernelController::readKernelAgain() {
  const auto op = operators().find(spec_.workload.op);
  if (!op || !op->userKernel) return true;
  const Result<Operator> fresh = workbench_.addKernel(op->manifest);
  retile();
  if (!fresh) controller_.report(fresh.error());
  return fresh.has_value();
}

void KernelController::forget() {
  spec_ = {.device = spec_.device};
  isChosen_ = false;
  workloads_ = {};
  profile_.reset();
  liveTuning_.reset();
  emit workloadsChanged();
  emit profileChanged();
  emit tuningChanged();
  if (spec_.device != RunSpec().device) setDevice(spec_.device);
}

void KernelController::followSelection() {
  const NodeId id = controller_.selectedNode();
  isChosen_ = false;
  freeWorkload_.reset();
  spec_.node.clear();
  workload_ = nothingSelected();
  if (id != kNone) {
    const Analysis& analysis = *controller_.analysis();
    spec_.node = analysis.graph().pathOf(id);
    workload_ = workloadOf(analysis, id, operators());
    if (const auto free = freeWorkloadOf(analysis, id, operators()); free && !workload_)
      freeWorkload_ = *free;
  }
  if (freeWorkload_) spec_.workload = {};
  if (freeWorkload_ || (workload_ && *workload_ != spec_.workload)) spec_.config = {};
  retile();
}

void KernelController::choose(const Workload& work) {
  undoably(tr("workload"), [&] {
    isChosen_ = true;
    freeWorkload_.reset();
    if (work != spec_.workload) spec_.config = {};
    const auto entry =
        std::ranges::find(workloads_.entries, work, &GraphWorkloads::Entry::workload);
    spec_.node = entry != workloads_.entries.end()
                     ? controller_.analysis()->graph().pathOf(entry->nodes.front())
                     : "";
    workload_ = work;
    retile();
  });
}

void KernelController::type(const std::string& text) {
  undoably(tr("workload"), [&] {
    const Status typed = [&]() -> Status {
      const auto [op, flags] = TS_TRY(parseWorkloadText(text));
      if (!flags.hasFreeSizes()) {
        choose(TS_TRY(operators().normalise(TS_TRY(typedWorkload(operators(), op, flags)))));
        return {};
      }
      freeWorkload_ = TS_TRY(typedFreeWorkload(op, flags));
      workload_ = fail(Errc::FreeShape, "its sizes are free, so it cannot be run");
      isChosen_ = true;
      spec_ = {.device = spec_.device};
      retile();
      return {};
    }();
    if (!typed) controller_.report(typed.error());
  });
}

void KernelController::retile() {
  spec_.soc = controller_.session().soc;
  if (workload_) spec_.workload = *workload_;
  tiling_ = workload_ ? workbench_.tile(spec_) : Failure(workload_.error());
  freeTiling_.reset();
  if (freeWorkload_) {
    const auto free = workbench_.socFor(spec_).and_then(
        [&](const Soc& soc) { return tileFree(operators(), *freeWorkload_, soc, spec_.config); });
    if (free) freeTiling_ = *free;
    if (!free) tiling_ = Failure(free.error());
  }
  emit tilingChanged();
}

Result<Tiling> KernelController::defaultTiling() const {
  if (!tiling_) return tiling_;
  return operators().tile(tiling_->workload, tiling_->soc, {});
}

const Trial* KernelController::countedTrial() const {
  if (!tiling_ || !tiling_->plan) return nullptr;
  const std::string hash = tiling_->plan->launch.hash();
  const auto trial = std::ranges::find_if(history_, [&](const Trial& each) {
    return each.planHash == hash && each.workload == tiling_->workload &&
           !each.outcome.counts.empty();
  });
  return trial != history_.end() ? &*trial : nullptr;
}

bool KernelController::canRun() const {
  return tiling_ && tiling_->plan && !controller_.isBusy(Job::Run);
}

void KernelController::setSoc(const std::string& address) {
  undoably(tr("SoC"), [&] {
    RunSpec changed = spec_;
    changed.soc = address;
    if (const auto soc = workbench_.socFor(changed); soc) {
      controller_.change([&](Session& session) { session.soc = soc->address(); }, false);
      resetKnobs();
    } else {
      controller_.report(soc.error());
    }
    emit deviceChanged();
  });
}

void KernelController::setDevice(const std::string& device) {
  controller_.start(
      Job::Devices,
      [&workbench = workbench_, device,
       soc = controller_.session().soc](const std::stop_token& stop) {
        return Result<Result<std::string>>(
            tl::in_place,
            workbench.describe(device, std::nullopt, stop).and_then([&](const DeviceStatus&) {
              return workbench.socOf(device, findSoc(soc) ? soc : std::string(kDefaultSoc), stop);
            }));
      },
      [this, device](const Result<std::string>& soc) {
        if (soc) {
          return undoably(tr("device"), [&] {
            spec_.device = device;
            setSoc(*soc);
          });
        }
        controller_.report(soc.error());
        emit deviceChanged();
      });
}

void KernelController::setKnob(const std::string& name, const std::string& value) {
  undoably(tr("knob"), [&] {
    spec_.config.values[name] = value;
    retile();
  });
}

void KernelController::resetKnobs() {
  undoably(tr("knob"), [&] {
    spec_.config = {};
    retile();
  });
}

void KernelController::adopt(const Trial& trial) {
  undoably(tr("config"), [&] {
    if (!trial.vendorKernel().empty())
      return emit controller_.informed(tr("The vendor's kernel has no knobs to adopt."));
    if (!tiling_ || tiling_->soc.name != trial.soc) setSoc(trial.soc);
    // The stored one has lost the folders of its input files.
    choose(trial.workload == spec_.workload ? Workload(spec_.workload) : trial.workload);
    spec_.config = trial.config;
    retile();
    emit controller_.informed(tr("Adopted %1").arg(toQt(trial.config.text())));
  });
}

void KernelController::run() {
  if (!readKernelAgain() || !canRun()) return;
  controller_.startMeasuring([&workbench = workbench_, spec = spec_](
                                 const std::stop_token& stop) { return workbench.run(spec, stop); },
                             [this](const SessionRun& run) {
                               controller_.change([&](Session& session) {
                                 session.runs.push_back(run);
                                 session.addKernelsOf(operators());
                               });
                               loadHistory();
                             });
}

void KernelController::tune(const SearchOptions& search) {
  if (!readKernelAgain() || !canRun()) return;
  GraphWorkloads::Entry entry{spec_.workload};
  if (const Analysis* analysis = controller_.analysis();
      analysis != nullptr && !spec_.node.empty()) {
    if (const auto id = analysis->graph().findNode(spec_.node)) entry.nodes = {*id};
  }
  startTuning(search, {entry});
}

void KernelController::tuneAll(const SearchOptions& search) {
  if (!controller_.isBusy(Job::Run)) startTuning(search, workloads_.entries);
}

void KernelController::post(const std::stop_token& stop, std::function<void()> act) {
  QMetaObject::invokeMethod(
      this,
      [stop, act = std::move(act)] {
        if (!stop.stop_requested()) act();
      },
      Qt::QueuedConnection);
}

void KernelController::startTuning(const SearchOptions& search,
                                   std::vector<GraphWorkloads::Entry> entries) {
  ModelTuneSpec spec{.each = {.run = spec_, .search = search}};
  spec.each.run.config = {};
  const auto work = [this, spec, entries = std::move(entries),
                     analysis = controller_.session().analysis](const std::stop_token& stop) {
    // Painting takes a core from the kernel that is being timed, so it is done seldom.
    constexpr std::chrono::milliseconds kPaintingInterval(400);
    std::chrono::steady_clock::time_point painted;
    const auto watch = [&](const Tuning& soFar, const Trial& /*latest*/) {
      if (std::chrono::steady_clock::now() < painted + kPaintingInterval) return;
      painted = std::chrono::steady_clock::now();
      post(stop, [this, soFar] {
        liveTuning_ = soFar;
        emit tuningChanged();
      });
    };
    const auto keep = [&](const SessionTuning& done) {
      post(stop, [this, done] {
        controller_.change([&](Session& session) {
          session.tunings.push_back(done);
          session.addKernelsOf(operators());
        });
        liveTuning_.reset();
        emit tuningChanged();
      });
      return Status();
    };
    return tuneModel(workbench_, analysis ? &analysis->graph() : nullptr, entries, spec, watch,
                     keep, stop);
  };
  controller_.startMeasuring(work, [this](const ModelTuning& result) {
    loadHistory();
    emit controller_.informed(tr("Workloads tuned: %1. Refused: %2.")
                                  .arg(result.tunings.size())
                                  .arg(result.skipped.size()));
  });
}

void KernelController::refreshWorkloads() {
  if (controller_.analysis() == nullptr && !profile_) return;
  controller_.start(
      Job::Workloads,
      [&known = operators(), analysis = controller_.session().analysis,
       rows = profile_ ? profile_->profile : nullptr](const std::stop_token&) {
        std::pair<GraphWorkloads, std::optional<ProfileReport>> found;
        if (rows) found.second = summariseProfile(rows, analysis ? &*analysis : nullptr, known);
        if (analysis) {
          found.first = findWorkloads({&*analysis, 1}, known,
                                      rows ? found.second->timesUs : std::vector<double>());
        }
        return Result<decltype(found)>(std::move(found));
      },
      [this](auto found) {
        std::tie(workloads_, profile_) = std::move(found);
        emit workloadsChanged();
        emit profileChanged();
      });
}

void KernelController::importProfile(const std::filesystem::path& path) {
  controller_.protectInput(path);
  controller_.start(
      Job::Profile,
      [path](const std::stop_token&) {
        return readProfile({path}).map(
            [](Profile read) { return std::make_shared<const Profile>(std::move(read)); });
      },
      [this](const std::shared_ptr<const Profile>& rows) {
        profile_ = ProfileReport{rows};
        refreshWorkloads();
      });
}

void KernelController::exportTiling(const std::filesystem::path& path) {
  if (!tiling_) return;
  controller_.write(path, [&known = operators(), tiling = *tiling_, path](const Session&,
                                                                          const std::stop_token&) {
    return tilescope::exportTiling(known, tiling, path);
  });
}

void KernelController::listDevices(
    const std::string& place,
    const std::function<void(const Result<std::vector<DeviceStatus>>&)>& show) {
  controller_.start(
      Job::Devices,
      [&workbench = workbench_, place](const std::stop_token& stop) {
        return Result<Result<std::vector<DeviceStatus>>>(tl::in_place,
                                                         workbench.devices(place, stop));
      },
      show);
}

void KernelController::testDevice(const std::string& device,
                                  const std::function<void(const std::string&)>& show) {
  controller_.startMeasuring(
      [&workbench = workbench_, device](const std::stop_token& stop) {
        return tilescope::testDevice(workbench, device, stop);
      },
      [this, show](const SelfTest& test) {
        show(selfTestText({test}));
        loadHistory();
      });
}

void KernelController::loadHistory() {
  controller_.start(
      Job::History,
      [&workbench = workbench_](const std::stop_token&) {
        return workbench.history({.limit = kHistoryRows});
      },
      [this](const std::vector<Trial>& trials) {
        history_ = trials;
        emit historyChanged();
      });
}

}  // namespace tilescope

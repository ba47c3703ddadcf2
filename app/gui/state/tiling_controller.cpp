#include "gui/state/tiling_controller.h"

#include "flags/command_line.h"
#include "gui/qt_text.h"
#include "gui/state/jobs.h"
#include "gui/state/run_controller.h"
#include "gui/state/workload_controller.h"

namespace tilescope {
namespace {

Failure nothingSelected() {
  return fail(Errc::NoNode,
              "Select a node that is marked as tunable, choose one of the model's workloads, or "
              "start from an example.");
}

}  // namespace

TilingController::TilingController(Controller& controller, Jobs& jobs)
    : controller_(controller), jobs_(jobs), planned_{nothingSelected()} {
  connect(&controller, &Controller::opened, this, &TilingController::forget);
  connect(&controller, &Controller::selectionChanged, this, &TilingController::followSelection);
  connect(&controller, &Controller::analysisChanged, this, [this] {
    if (choice_.followsSelection) followSelection();
  });
}

const OperatorSet& TilingController::operators() const { return jobs_.services().operators(); }

std::vector<std::filesystem::path> TilingController::untrusted() const {
  return jobs_.services().untrusted(controller_.session().kernels);
}

api::TileRequest TilingController::request() const {
  api::TileRequest request{.workload = choice_.workload,
                           .target = searchTarget(/*keepsKnobs=*/true),
                           .keepsSizesFree = planned_.freeTiling.has_value()};
  if (!request.workload.node.empty()) request.workload.graph = controller_.source();
  // Until the user has chosen, an operator that lacks the default chip is planned for its own.
  request.target.soc = hasChosenSoc() && choice_.restoredSoc.empty() ? controller_.session().soc
                                                                     : choice_.restoredSoc;
  // This leaves a knob that was edited as it is.
  request.target.knobs.values.insert(choice_.adoptedKnobs.values.begin(),
                                     choice_.adoptedKnobs.values.end());
  return request;
}

bool TilingController::hasChosenSoc() const {
  return choice_.isSocChosen || controller_.session().soc != kDefaultSoc;
}

std::string TilingController::soc() const {
  if (!choice_.restoredSoc.empty()) return choice_.restoredSoc;
  return hasChosenSoc() || !current() ? controller_.session().soc : current()->soc.name;
}

std::string TilingController::command() const {
  return current() || freeTiling() ? commandLineOf(request(), jobs_.services()) : "";
}

api::Target TilingController::searchTarget(bool keepsKnobs) const {
  api::Target target;
  if (choice_.device != DeviceAddress::cpu()) target.devices = {choice_.device};
  if (keepsKnobs) target.knobs = choice_.editedKnobs;
  // A knob's range depends on the SoC that it was set for.
  if (choice_.isSocChosen || !target.knobs.values.empty()) target.soc = soc();
  return target;
}

std::string TilingController::chosenAscendSoc() const {
  const std::string soc = controller_.session().atcTarget().soc;
  return soc == kDefaultSoc ? "" : soc;
}

/// It runs as a job, since a manifest's tiler is a command that may take seconds.
TilingController::Planned TilingController::planBesideDefault(api::Services& services,
                                                              api::TileRequest request,
                                                              const std::string& knobsFor) {
  const Config knobs = std::exchange(request.target.knobs, {});
  request.keepsSizesFree = false;
  Planned planned{fail(Errc::FreeShape, "its sizes are free, so it cannot be run")};
  Result<api::TileResult> result = api::tile(services, request);
  if (!result && result.error().code == Errc::FreeShape) {
    // The first error says what to bind, so it stays.
    planned.tiling = Failure(result.error());
    request.keepsSizesFree = true;
    result = api::tile(services, request);
    if (!result && result.error().code == Errc::FreeShape) return planned;
  }
  if (!result) return {Failure(result.error())};

  planned.workloadText =
      result->tiling ? result->tiling->workload.text() : result->freeTiling->workload.text();
  if (result->tiling && result->tiling->plan) planned.defaultTiling = result->tiling;
  if (planned.workloadText == knobsFor && !knobs.values.empty()) {
    request.target.knobs = knobs;
    result = api::tile(services, request);
    if (!result) return {Failure(result.error())};
  }
  if (result->tiling) planned.tiling = *result->tiling;
  planned.freeTiling = result->freeTiling;
  if (result->tiling && result->tiling->nearest) {
    request.target.knobs.values[result->tiling->nearest->first] = result->tiling->nearest->second;
    if (const auto legal = api::tile(services, request)) planned.nearestTiling = legal->tiling;
  }
  return planned;
}

void TilingController::plan() {
  if (choice_.workload.op.empty() && choice_.workload.node.empty()) {
    jobs_.cancel(Job::Plan);
    return show({nothingSelected()});
  }
  const auto work = [wanted = request(), knobsFor = choice_.knobsFor](api::Services& services,
                                                                      const api::Monitor&) {
    return planBesideDefault(services, wanted, knobsFor);
  };
  jobs_.startAndDeliver(Job::Plan, work, [this](Planned planned) { show(std::move(planned)); });
}

void TilingController::show(Planned planned) {
  planned_ = std::move(planned);
  if (!planned_.workloadText.empty() && planned_.workloadText != choice_.knobsFor) dropKnobs();
  emit tilingChanged();
  if (waiting_) std::exchange(waiting_, {})();
}

void TilingController::whenPlanned(std::function<void()> act) {
  if (!jobs_.isBusy(Job::Plan)) return act();
  waiting_ = std::move(act);
}

void TilingController::undoably(const QString& name, const std::function<void()>& act) {
  const auto restorer = [this] {
    return [this, choice = choice_, soc = controller_.session().soc] {
      choice_ = choice;
      choice_.followsSelection = false;
      controller_.change([&](Session& session) { session.soc = soc; }, /*isWork=*/false);
      plan();
      emit deviceChanged();
    };
  };
  const auto state = [this] { return commandLineOf(request(), jobs_.services()); };
  const auto undo = restorer();
  const std::string before = state();
  act();
  if (state() != before) controller_.remember(name, undo, restorer());
  emit edited();
  plan();
}

void TilingController::dropKnobs() {
  choice_.adoptedKnobs = {};
  choice_.editedKnobs = {};
}

void TilingController::forget() {
  const Session& session = controller_.session();
  choice_ = {.device = choice_.device, .isSocChosen = session.soc != kDefaultSoc};
  waiting_ = {};
  if (choice_.device != DeviceAddress::cpu()) setDevice(choice_.device.text());
}

void TilingController::followSelection() {
  const NodeId id = controller_.selectedNode();
  choice_.node = id != kNone ? controller_.analysis()->graph().pathOf(id) : "";
  choice_.workload = {.node = choice_.node};
  choice_.followsSelection = true;
  choice_.restoredSoc.clear();
  plan();
}

void TilingController::setWorkload(api::WorkloadChoice workload) {
  choice_.node = workload.known ? controller_.workloads().nodeFor(*workload.known) : "";
  choice_.workload = std::move(workload);
  choice_.restoredSoc.clear();
  choice_.followsSelection = false;
}

void TilingController::addKernel(const std::filesystem::path& manifest, bool isQuiet) {
  const Result<Operator> op = jobs_.services().addKernel(manifest);
  if (!op) return controller_.report(op.error());
  controller_.workloads().refresh();
  if (isQuiet) {
    followSelection();
    return controller_.runs().restoreLastRun();
  }
  choose(op->tiler->example());
  emit controller_.informed(tr("Added the kernel %1").arg(toQt(op->name)));
}

void TilingController::restore(const RunSpec& spec, const Config& config) {
  if (!operators().find(spec.workload.op)) return;
  if (spec.device.isLocalEmulator() || spec.device == DeviceAddress::cpu())
    choice_.device = spec.device;
  if (choice_.device != spec.device) return;
  // Opening has the device choose its SoC again, which would drop the knobs.
  jobs_.cancel(Job::Choose);
  setWorkload(api::choiceOf(spec.workload));
  choice_.node = spec.node;
  choice_.restoredSoc = spec.soc;
  choice_.adoptedKnobs = config;
  choice_.knobsFor = spec.workload.text();
  plan();
  emit deviceChanged();
}

void TilingController::choose(const Workload& work) {
  undoably(tr("workload"), [&] { setWorkload(api::choiceOf(work)); });
}

void TilingController::type(const std::string& text) {
  const Result<api::WorkloadChoice> typed = api::parseWorkloadChoice(text);
  if (!typed) return controller_.report(typed.error());
  // Tried first, so that a workload that is wrong leaves the present one in place.
  api::TileRequest trial{.workload = *typed, .target = request().target};
  trial.target.knobs = {};
  jobs_.ask(Job::Choose, api::tile, trial, [this, typed](const api::TileResult& result) {
    undoably(tr("workload"),
             [&] { setWorkload(result.tiling ? api::choiceOf(result.tiling->workload) : *typed); });
  });
}

void TilingController::useSoc(const std::string& address) {
  controller_.change([&](Session& session) { session.soc = address; }, /*isWork=*/false);
  choice_.restoredSoc.clear();
  dropKnobs();
  emit deviceChanged();
}

void TilingController::setSoc(const std::string& address) {
  const auto work = [device = choice_.device, address](api::Services& services,
                                                       const api::Monitor&) {
    return api::chooseSoc(services, device, address);
  };
  jobs_.startAndDeliver(Job::Choose, work, [this](const Result<std::string>& soc) {
    if (!soc) {
      emit deviceChanged();
      return controller_.report(soc.error());
    }
    undoably(tr("SoC"), [&] {
      choice_.isSocChosen = true;
      useSoc(*soc);
    });
  });
}

void TilingController::setDevice(const std::string& address) {
  const Result<DeviceAddress> device = DeviceAddress::parse(address);
  if (!device) return controller_.report(device.error());
  const auto work = [device, soc = controller_.session().soc](api::Services& services,
                                                              const api::Monitor& monitor) {
    return api::chooseDevice(services, *device, soc, monitor.stop);
  };
  jobs_.startAndDeliver(Job::Choose, work, [this, device](const Result<std::string>& soc) {
    if (!soc) {
      emit deviceChanged();
      return controller_.report(soc.error());
    }
    undoably(tr("device"), [&] {
      choice_.device = *device;
      choice_.isSocChosen |= *soc != controller_.session().soc;
      useSoc(*soc);
    });
  });
}

void TilingController::setKnob(const std::string& name, const std::string& value) {
  undoably(tr("knob"), [&] {
    choice_.editedKnobs.values[name] = value;
    choice_.knobsFor = planned_.workloadText;
  });
}

void TilingController::resetKnobs() {
  undoably(tr("knob"), [&] { dropKnobs(); });
}

void TilingController::adopt(const Trial& trial) {
  if (!trial.vendorKernel().empty())
    return emit controller_.informed(tr("The vendor's kernel has no knobs to adopt."));
  // A trial has only the name of its SoC, and only the names of its input files.
  const std::string wantedSoc =
      current() && current()->soc.name == trial.soc ? controller_.session().soc : trial.soc;
  const Workload work =
      current() && current()->workload == trial.workload ? current()->workload : trial.workload;
  const auto check = [device = choice_.device, wantedSoc](api::Services& services,
                                                          const api::Monitor&) {
    return api::chooseSoc(services, device, wantedSoc);
  };
  jobs_.start(Job::Choose, check, [this, work, config = trial.config](const std::string& soc) {
    undoably(tr("config"), [&] {
      choice_.isSocChosen |= soc != controller_.session().soc;
      useSoc(soc);
      setWorkload(api::choiceOf(work));
      choice_.adoptedKnobs = config;
      choice_.knobsFor = work.text();
    });
    emit controller_.informed(tr("Adopted %1").arg(toQt(config.text())));
  });
}

}  // namespace tilescope

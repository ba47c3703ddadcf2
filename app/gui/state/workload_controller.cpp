#include "gui/state/workload_controller.h"

#include <algorithm>

#include "flags/command_line.h"
#include "gui/state/jobs.h"
#include "gui/state/navigator.h"

namespace tilescope {

WorkloadController::WorkloadController(Controller& controller, Jobs& jobs)
    : controller_(controller), jobs_(jobs) {
  connect(&controller, &Controller::analysisChanged, this, &WorkloadController::refresh);
  connect(&controller, &Controller::opened, this, [this] {
    workloads_ = {};
    profileSource_ = {};
    emit workloadsChanged();
    showProfile(std::nullopt);
    if (const auto& paths = controller_.session().views.profile; !paths.empty())
      joinProfile({paths});
  });
}

std::string WorkloadController::nodeFor(const Workload& work) const {
  const auto entry = std::ranges::find(workloads_.entries, work, &GraphWorkloads::Entry::workload);
  return entry != workloads_.entries.end()
             ? controller_.analysis()->graph().pathOf(entry->nodes.front())
             : "";
}

void WorkloadController::importProfile(const std::filesystem::path& path) {
  controller_.protectInput(path);
  joinProfile({{std::filesystem::absolute(path)}});
}

void WorkloadController::refresh() {
  if (jobs_.isBusy(Job::Profile)) return joinProfile(wanted_);
  if (profile_) return joinProfile(profileSource_);
  listWorkloads();
}

void WorkloadController::joinProfile(const api::ProfileSource& source) {
  const api::ProfileRequest request{.profile = source, .graph = controller_.source()};
  wanted_ = request.profile;
  jobs_.ask(Job::Profile, api::profile, request, [this, request](api::ProfileResult result) {
    profileSource_ = {request.profile.paths, result.report.profile};
    controller_.changeViews([&](SessionViews& views) { views.profile = request.profile.paths; });
    controller_.setCommand(Tab::Profile, commandLineOf(request, jobs_.services()));
    showProfile(std::move(result.report));
    listWorkloads();
  });
}

void WorkloadController::showProfile(std::optional<ProfileReport> report) {
  const bool hadTimes = profile_ && !profile_->timesUs.empty();
  profile_ = std::move(report);
  const bool hasTimes = profile_ && !profile_->timesUs.empty();
  Navigator& navigator = controller_.navigator();
  navigator.setTimes(hasTimes ? profile_->timesUs : std::vector<double>());
  if (hadTimes != hasTimes) navigator.setColourBy(hasTimes ? ColourBy::Time : ColourBy::Cluster);
  emit profileChanged();
}

void WorkloadController::listWorkloads() {
  if (controller_.analysis() == nullptr) return;
  const api::WorkloadsRequest request{
      .source = controller_.source(),
      .timesUs = profile_ ? profile_->timesUs : std::vector<double>()};
  jobs_.ask(Job::Workloads, api::workloads, request, [this](api::WorkloadsResult result) {
    workloads_ = std::move(result.workloads);
    std::set<NodeId> tunable;
    for (const GraphWorkloads::Entry& entry : workloads_.entries)
      tunable.insert(entry.nodes.begin(), entry.nodes.end());
    controller_.navigator().setTunable(std::move(tunable));
    emit workloadsChanged();
  });
}

}  // namespace tilescope

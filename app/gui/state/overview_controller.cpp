#include "gui/state/overview_controller.h"

#include <numeric>

#include "api/views.h"
#include "gui/qt_text.h"
#include "gui/state/jobs.h"
#include "gui/state/workload_controller.h"

namespace tilescope {

OverviewController::OverviewController(Controller& controller, Jobs& jobs)
    : controller_(controller), jobs_(jobs) {
  connect(&controller, &Controller::opened, this, [this] {
    overview_ = {};
    emit changed();
  });
  connect(&controller, &Controller::analysisChanged, this, &OverviewController::refresh);
  connect(&controller.workloads(), &WorkloadController::profileChanged, this,
          &OverviewController::refresh);
}

void OverviewController::refresh() {
  if (controller_.analysis() == nullptr) return;
  const auto& profile = controller_.workloads().profile();
  const auto work = [analysis = *controller_.analysis(),
                     times = profile ? profile->timesUs : std::vector<double>()](
                        api::Services&, const api::Monitor&) {
    std::vector<NodeId> nodes(analysis.graph().nodes.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    return Overview{staticShareText(analysis), modelFacts(analysis), typeTable(analysis, nodes),
                    drawCutStrip(analysis, times)};
  };
  jobs_.startAndDeliver(Job::Overview, work, [this](Overview overview) {
    overview_ = std::move(overview);
    emit changed();
  });
}

void OverviewController::tryRemedy(size_t remedy) {
  if (remedy >= controller_.explanation().remedies.size()) return;
  const Settings wanted = controller_.explanation().remedies[remedy].settings;
  emit controller_.informed(
      tr("Trying %1. Undo takes it back.")
          .arg(toQt(settingsText(controller_.analysis()->settings(), wanted))));
  controller_.edit([&](Settings& settings) {
    settings = wanted;
    return Status();
  });
}

void OverviewController::restoreCauses() {
  controller_.edit([](Settings& settings) {
    settings.assumptions.removedCauses.clear();
    return Status();
  });
}

}  // namespace tilescope

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/state/run_controller.h"
#include "gui/widgets/table_view.h"

namespace tilescope {

QWidget* makeProblemsPage(Controller& controller, const std::function<void(size_t)>& showCount) {
  auto* view = new TableView("Problems", controller, QObject::tr("No warnings."));
  const auto fill = [view, &controller, showCount] {
    view->setTable(problemTable(controller.session().notes, controller.analysis(),
                                controller.runs().lastTrial()));
    showCount(view->table().rows.size());
  };
  QObject::connect(&controller, &Controller::analysisChanged, view, fill);
  QObject::connect(&controller.runs(), &RunController::lastRunChanged, view, fill);
  return view;
}

}  // namespace tilescope

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/state/timing_controller.h"
#include "gui/widgets/table_view.h"

namespace tilescope {

QWidget* makeModelRunsPage(Controller& controller) {
  auto* view =
      new TableView("Model runs", controller,
                    QObject::tr("Choose Run → Time the model, or measure a cut of the sweep."));
  const auto fill = [view, &controller] {
    const Analysis* analysis = controller.analysis();
    view->setTable(modelRunTable(controller.timing().history(),
                                 analysis != nullptr ? &analysis->graph() : nullptr));
    view->scrollToBottom();
  };
  QObject::connect(&controller.timing(), &TimingController::historyChanged, view, fill);
  // The runs outlive the graph, but their nodes do not.
  QObject::connect(&controller, &Controller::opened, view, fill);
  return view;
}

}  // namespace tilescope

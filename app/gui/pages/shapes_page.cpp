#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/state/queries.h"
#include "gui/widgets/table_view.h"

namespace tilescope {
namespace {

class ShapesPage final : public LazyPage {
 public:
  explicit ShapesPage(Controller& controller)
      : controller_(controller),
        table_(new TableView("Shapes", controller,
                             QObject::tr("Open a graph to see the shape of each tensor."))) {
    (new QVBoxLayout(this))->addWidget(table_);
    connect(&controller, &Controller::analysisChanged, this, &LazyPage::markStale);
  }

 private:
  void refresh() override {
    controller_.queries().listShapes([this](Table table) { table_->setTable(std::move(table)); });
  }

  Controller& controller_;
  TableView* table_;
};

}  // namespace

QWidget* makeShapesPage(Controller& controller) { return new ShapesPage(controller); }

}  // namespace tilescope

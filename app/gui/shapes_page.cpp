#include "gui/pages.h"
#include "gui/table_view.h"
#include "report/cut_tables.h"

namespace tilescope {
namespace {

class ShapesPage final : public LazyPage {
 public:
  explicit ShapesPage(Controller& controller)
      : controller_(controller), table_(new TableView("Shapes", controller)) {
    (new QVBoxLayout(this))->addWidget(table_);
    connect(&controller, &Controller::analysisChanged, this, &LazyPage::markStale);
  }

 private:
  void refresh() override {
    if (const Analysis* analysis = controller_.analysis())
      table_->setTable(shapeTable(analysis->graph(), analysis->shapes()));
  }

  Controller& controller_;
  TableView* table_;
};

}  // namespace

QWidget* makeShapesPage(Controller& controller) { return new ShapesPage(controller); }

}  // namespace tilescope

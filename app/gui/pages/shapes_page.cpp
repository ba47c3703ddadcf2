#include "gui/pages/pages.h"
#include "gui/widgets/table_view.h"
#include "report/partition_tables.h"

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
    if (controller_.analysis() == nullptr) return;
    controller_.start(
        Controller::Job::Shapes,
        [analysis = *controller_.analysis()](const std::stop_token&) {
          return Result<Table>(shapeTable(analysis.graph(), analysis.shapes()));
        },
        [this](Table table) { table_->setTable(std::move(table)); });
  }

  Controller& controller_;
  TableView* table_;
};

}  // namespace

QWidget* makeShapesPage(Controller& controller) { return new ShapesPage(controller); }

}  // namespace tilescope

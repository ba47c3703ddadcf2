#include <QCoreApplication>
#include <QDoubleSpinBox>

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/state/queries.h"
#include "gui/state/timing_controller.h"
#include "gui/widgets/drawing_view.h"
#include "gui/widgets/table_view.h"

namespace tilescope {
namespace {

class SweepPage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(SweepPage)

 public:
  explicit SweepPage(Controller& controller)
      : controller_(controller),
        table_(new TableView("Sweep", controller,
                             tr("Every distinct cut over thresholds and sorts appears here."))) {
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(rowOf({new QLabel(tr("Dynamic node")), nodeCost_,
                             new QLabel(tr("Static cluster")), launchCost_}));
    layout->addWidget(chart_);
    layout->addWidget(advice_);
    layout->addWidget(table_, 1);
    chart_->setCursor(Qt::PointingHandCursor);
    connect(chart_, &DrawingView::patchChosen, this, &SweepPage::apply);
    table_->showButtons();
    connect(table_, &TableView::rowChosen, this, [this](int row) {
      // Pressing the button would otherwise make that cut the present one, and time it beside
      // itself.
      if (!table_->isPressingButton()) apply(row);
    });
    connect(table_, &TableView::rowActivated, this,
            [this](int row) { controller_.timing().timeCut(options_[row]); });
    connect(&controller, &Controller::analysisChanged, this, &LazyPage::markStale);
    connect(&controller, &Controller::opened, this, [this] {
      options_.clear();
      chart_->setDrawings({});
      advice_->clear();
    });
  }

 private:
  QDoubleSpinBox* costEditor(const char* name, double initial) {
    auto* editor = named(new QDoubleSpinBox, name);
    editor->setRange(0, 1e6);
    editor->setDecimals(1);
    editor->setSuffix(tr(" µs"));
    editor->setValue(initial);
    editor->setKeyboardTracking(false);
    connect(editor, &QDoubleSpinBox::valueChanged, this, &LazyPage::markStale);
    return editor;
  }

  void refresh() override {
    const HostCostModel costs{nodeCost_->value(), launchCost_->value()};
    controller_.queries().sweep(costs, [this](const api::SweepResult& result) {
      chart_->setDrawings({drawSweep(result.sweep)});
      table_->setTable(withButtons(sweepTable(result.sweep), "On the device", "Measure"));
      advice_->setText(linesToQt(sweepAdvice(result.sweep, result.atcTarget)));
      options_.clear();
      for (const SweepRow& row : result.sweep.rows)
        options_.push_back(row.analysis.settings().options);
    });
  }

  void apply(int row) { controller_.queries().applySweptOptions(options_[row]); }

  Controller& controller_;
  TableView* table_;
  DrawingView* chart_ = new DrawingView("Sweep chart");
  QLabel* advice_ = plainLabel("Recommendation");
  QDoubleSpinBox* nodeCost_ = costEditor("Cost of a dynamic node", HostCostModel().dynamicNodeUs);
  QDoubleSpinBox* launchCost_ =
      costEditor("Cost of a static cluster", HostCostModel().staticLaunchUs);
  std::vector<OptionSettings> options_;
};

}  // namespace

QWidget* makeSweepPage(Controller& controller) { return new SweepPage(controller); }

}  // namespace tilescope

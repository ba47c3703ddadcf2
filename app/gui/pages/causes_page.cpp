#include <QCoreApplication>

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/panels/cut_strip_view.h"
#include "gui/state/fix_controller.h"
#include "gui/state/overview_controller.h"
#include "gui/widgets/drawing_view.h"
#include "gui/widgets/table_view.h"

namespace tilescope {
namespace {

class CausesPage final : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(CausesPage)

 public:
  explicit CausesPage(Controller& controller) : controller_(controller) {
    for (TableView* table : {remedies_, causes_}) {
      table->showButtons();
      table->setTextElideMode(Qt::ElideMiddle);
    }
    remedies_->fitToRows(6);
    causes_->fitToRows();
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(scrolling({makeCutStrip("Clusters in order", controller), empty_,
                                 remediesTitle_, remedies_, causesTitle_, causes_, shares_}));
    connect(remedies_, &TableView::rowActivated, this,
            [this](int row) { controller_.overview().tryRemedy(row); });
    connect(causes_, &TableView::rowActivated, this,
            [this](int row) { controller_.fixing().preview(row); });
    connect(&controller, &Controller::explanationChanged, this, &CausesPage::refresh);
    refresh();
  }

 private:
  void refresh() {
    const Analysis* analysis = controller_.analysis();
    const Explanation& explanation = controller_.explanation();
    remedies_->setTable(analysis != nullptr
                            ? withButtons(remedySentenceTable(*analysis, explanation), {}, "Try")
                            : Table());
    causes_->setTable(analysis != nullptr ? withButtons(bareCauseTable(*analysis, explanation),
                                                        "Rewrite", "Preview")
                                          : Table());
    shares_->setDrawings(analysis != nullptr && !explanation.groups.empty()
                             ? std::vector{drawCauseShares(*analysis, explanation)}
                             : std::vector<Drawing>());
    remediesTitle_->setVisible(!explanation.remedies.empty());
    causesTitle_->setVisible(!explanation.groups.empty());
    empty_->setVisible(explanation.groups.empty());
    empty_->setText(analysis == nullptr         ? tr("No graph is open.")
                    : controller_.isExplained() ? toQt(noCausesText(*analysis))
                                                : tr("Looking for the causes…"));
  }

  Controller& controller_;
  QLabel* empty_ = plainLabel("No causes");
  QLabel* remediesTitle_ = headingLabel(tr("What to do, the best first"));
  QLabel* causesTitle_ =
      headingLabel(tr("Each root cause, with the dynamic nodes and the work that it affects"));
  DrawingView* shares_ = new DrawingView("Shares of the causes");
  TableView* remedies_ = new TableView("Remedies", controller_);
  TableView* causes_ = new TableView("Causes", controller_);
};

}  // namespace

QWidget* makeCausesPage(Controller& controller) { return new CausesPage(controller); }

}  // namespace tilescope

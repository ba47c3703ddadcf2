#include <QCoreApplication>
#include <QPushButton>
#include <QSplitter>

#include "api/views.h"
#include "gui/graph/graph_pane.h"
#include "gui/pages/pages.h"
#include "gui/state/comparison_controller.h"
#include "gui/widgets/table_view.h"

namespace tilescope {
namespace {

class ComparePage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(ComparePage)

 public:
  ComparePage(Controller& controller, const FileChooser& chooseFile)
      : controller_(controller),
        comparison_(controller.comparison()),
        table_(new TableView(
            "Differences", controller,
            tr("Pin this cut and then change a setting, or compare with another file."))) {
    auto* pin = named(new QPushButton(tr("Pin this cut")), "Pin this cut");
    auto* compare = named(new QPushButton(tr("Compare with a file…")), "Compare with a file");
    auto* check = named(new QPushButton(tr("Check against GE's cut…")), "Check against GE");
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(rowOf({pin, compare, check}));
    layout->addWidget(summary_);
    auto* pictures = new QSplitter;
    pictures->addWidget(
        new GraphPane("Before", controller, comparison_.before(), /*hasChoices=*/false));
    pictures->addWidget(
        new GraphPane("After", controller, comparison_.after(), /*hasChoices=*/false));
    auto* both = new QSplitter(Qt::Vertical);
    both->addWidget(pictures);
    both->addWidget(table_);
    both->setSizes({3000, 1000});
    layout->addWidget(both, 1);
    pictures_ = pictures;
    pictures_->hide();
    connect(table_, &TableView::rowChosen, this, [this] {
      Navigator& after = comparison_.after();
      if (controller_.selectedNode() != kNone && after.showsOpenGraph())
        after.reveal(controller_.selectedNode());
    });
    connect(pin, &QPushButton::clicked, &comparison_, &ComparisonController::pinPartition);
    connect(compare, &QPushButton::clicked, this, [this, chooseFile] {
      const auto path = chooseFile(FileUse::Open, tr("The earlier graph"), {}, {});
      if (!path.empty()) comparison_.compareWith(path);
    });
    connect(check, &QPushButton::clicked, this, [this, chooseFile] {
      const auto path = chooseFile(FileUse::Open, tr("GE's After_DSP dump"), {}, {});
      if (!path.empty()) comparison_.checkAgainstGe(path);
    });
    connect(&controller, &Controller::analysisChanged, this, &LazyPage::markStale);
    connect(&comparison_, &ComparisonController::otherChanged, this, &LazyPage::markStale);
  }

 private:
  void refresh() override {
    pictures_->setVisible(comparison_.hasBothSides());
    summary_->clear();
    comparison_.compare([this](Table table) {
      summary_->setText(toQt(comparison_.summary()) + "\n" +
                        tr("%1 differences from %2, which is on the left")
                            .arg(table.rows.size())
                            .arg(comparison_.otherName()));
      if (!table.rows.empty() && !table.rows.front().nodes.empty())
        comparison_.showNode(table.rows.front().nodes.front());
      table_->setTable(std::move(table));
    });
  }

  Controller& controller_;
  ComparisonController& comparison_;
  TableView* table_;
  QLabel* summary_ = plainLabel("Comparison");
  QWidget* pictures_;
};

}  // namespace

QWidget* makeComparePage(Controller& controller, const FileChooser& chooseFile) {
  return new ComparePage(controller, chooseFile);
}

}  // namespace tilescope

#include <QCheckBox>
#include <QCoreApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include "gui/chart_view.h"
#include "gui/pages.h"
#include "gui/table_view.h"
#include "report/cut_tables.h"
#include "session/gear_advice.h"

namespace tilescope {
namespace {

class GearsPage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(GearsPage)

 public:
  GearsPage(Controller& controller, const FileChooser& chooseFile)
      : controller_(controller),
        table_(new TableView(
            "Gears", controller,
            tr("Open a CSV with a row for each request and a column for each dimension."))) {
    auto* open = named(new QPushButton(tr("Open requests…")), "Open requests");
    budget_->setRange(1, kMaxGears);
    budget_->setValue(static_cast<int>(GearOrder().budget));
    budget_->setPrefix(tr("Budget: "));
    caps_->setPlaceholderText(tr("Caps, as seq=512"));
    forModel_->setChecked(true);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(rowOf({open, budget_, caps_, forModel_}));
    layout->addWidget(chart_);
    layout->addWidget(advice_);
    layout->addWidget(table_, 1);
    connect(open, &QPushButton::clicked, this, [this, chooseFile] {
      const auto path = chooseFile(FileUse::Open, tr("Requests"),
                                   tr("Tables (*.csv *.tsv *.txt);;All files (*)"), {});
      if (!path.empty()) requests_ = path;
      markStale();
    });
    connect(chart_, &ChartView::barChosen, this, [this](int bar) { budget_->setValue(bar + 1); });
    connect(budget_, &QSpinBox::valueChanged, this, &LazyPage::markStale);
    connect(caps_, &QLineEdit::editingFinished, this, &LazyPage::markStale);
    connect(forModel_, &QCheckBox::toggled, this, &LazyPage::markStale);
    connect(&controller, &Controller::analysisChanged, this, &LazyPage::markStale);
  }

 private:
  void refresh() override {
    if (requests_.empty()) return;
    GearOrder order{requests_, budget_->value()};
    for (const QString& cap : caps_->text().split(',', Qt::SkipEmptyParts))
      order.caps.push_back(cap.toStdString());
    const auto model = forModel_->isChecked() ? controller_.session().analysis : std::nullopt;
    controller_.start(
        Controller::Job::Gears,
        [order, model](const std::stop_token&) { return adviseGears(order, model); },
        [this](const GearAdvice& advice) {
          chart_->setChart(wasteChart(advice.plan));
          table_->setTable(gearTable(advice.plan));
          advice_->setText(toQt(Message("{}.\natc {}", gearSummary(advice.plan), advice.atcFlags)));
        });
  }

  Controller& controller_;
  TableView* table_;
  ChartView* chart_ = new ChartView("Waste chart");
  QLabel* advice_ = plainLabel("Gear advice");
  QSpinBox* budget_ = named(new QSpinBox, "Budget");
  QLineEdit* caps_ = named(new QLineEdit, "Caps");
  QCheckBox* forModel_ = named(new QCheckBox(tr("For this model")), "For this model");
  std::filesystem::path requests_;
};

}  // namespace

QWidget* makeGearsPage(Controller& controller, const FileChooser& chooseFile) {
  return new GearsPage(controller, chooseFile);
}

}  // namespace tilescope

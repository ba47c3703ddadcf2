#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/state/queries.h"
#include "gui/widgets/drawing_view.h"
#include "gui/widgets/table_view.h"

namespace tilescope {
namespace {

class GearsPage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(GearsPage)

 public:
  GearsPage(Controller& controller, const FileChooser& chooseFile)
      : controller_(controller), table_(new TableView("Gears", controller)) {
    auto* open = named(new QPushButton(tr("Open requests…")), "Open requests");
    budget_->setRange(1, kMaxGears);
    budget_->setValue(static_cast<int>(GearOptions().budget));
    budget_->setPrefix(tr("Budget: "));
    caps_->setPlaceholderText(tr("Caps, as seq=512"));
    multiples_->setPlaceholderText(tr("Multiples, as seq=32"));
    forModel_->setChecked(true);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(rowOf({open, budget_, caps_, multiples_, forModel_}));
    columns_->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    layout->addLayout(columns_);
    table_->fitToRows(kMaxGears);
    layout->addWidget(scrolling({chart_, table_, advice_}), 1);
    connect(open, &QPushButton::clicked, this, [this, chooseFile] {
      const auto path = chooseFile(FileUse::Open, tr("Requests"),
                                   tr("Tables (*.csv *.tsv *.txt);;All files (*)"), {});
      if (path.empty()) return;
      requests_ = path;
      chosenColumns_.clear();
      markStale();
    });
    connect(chart_, &DrawingView::patchChosen, this,
            [this](int bar) { budget_->setValue(bar + 1); });
    connect(budget_, &QSpinBox::valueChanged, this, &LazyPage::markStale);
    connect(caps_, &QLineEdit::editingFinished, this, &LazyPage::markStale);
    connect(multiples_, &QLineEdit::editingFinished, this, &LazyPage::markStale);
    connect(forModel_, &QCheckBox::toggled, this, &LazyPage::markStale);
    connect(&controller, &Controller::analysisChanged, this, &LazyPage::markStale);
    connect(&controller, &Controller::opened, this,
            [this] { showForm(controller_.queries().savedGearForm()); });
    showForm({});
  }

 private:
  void showForm(const GearForm& form) {
    // With no requests yet, setting the fields plans nothing.
    requests_.clear();
    budget_->setValue(static_cast<int>(std::clamp<int64_t>(form.options.budget, 1, kMaxGears)));
    caps_->setText(toQt(join(form.options.caps, ",")));
    multiples_->setText(toQt(join(form.options.multiples, ",")));
    forModel_->setChecked(form.isForModel);
    chosenColumns_ = form.columns;
    requests_ = form.options.requests;
    showColumns({});
    chart_->setDrawings({});
    table_->setTable({});
    advice_->setText(tr("Open a CSV with a row for each request and a column for each dimension."));
  }

  void refresh() override {
    const auto entriesOf = [](const QLineEdit& edit) {
      std::vector<std::string> entries;
      for (const QString& entry : edit.text().split(',', Qt::SkipEmptyParts))
        entries.push_back(entry.toStdString());
      return entries;
    };
    const GearForm form{.options = {.requests = requests_,
                                    .budget = budget_->value(),
                                    .caps = entriesOf(*caps_),
                                    .multiples = entriesOf(*multiples_)},
                        .isForModel = forModel_->isChecked(),
                        .columns = chosenColumns_};
    controller_.queries().planGears(form, [this](const GearAnswer& answer) { showAnswer(answer); });
  }

  void showAnswer(const GearAnswer& answer) {
    showColumns(answer.match);
    if (answer.match.unmatched() != nullptr) {
      chart_->setDrawings({});
      table_->setTable({});
      advice_->setText(tr("Choose the column that gives each free dimension."));
    }
    if (!answer.gears) return;
    const GearAdvice& advice = answer.gears->advice;
    chart_->setDrawings({drawWaste(advice.plan), drawRequests(advice)});
    table_->setTable(gearTable(advice.plan));
    std::vector<Message> lines = gearCommandLines(advice.command, advice.atcFlags);
    lines.insert(lines.begin(), gearSummary(advice.plan));
    for (const Message& warning : answer.gears->warnings) lines.emplace_back("Note: {}.", warning);
    advice_->setText(linesToQt(lines));
  }

  void showColumns(const ColumnMatch& match) {
    // Made anew, the lists would lose the keyboard's focus.
    if (match == shown_) return;
    shown_ = match;
    while (columns_->rowCount() > 0) columns_->removeRow(0);
    for (size_t i = 0; i < match.dimensions.size(); ++i) {
      const ColumnMatch::Dimension& dimension = match.dimensions[i];
      auto* list = named(new QComboBox, toQt(dimension.place));
      for (const std::string& column : match.columns) list->addItem(toQt(column));
      list->setCurrentIndex(list->findText(toQt(dimension.column)));
      QLabel* label = plainLabel({}, toQt(dimension.place + "  " + dimension.name));
      label->setWordWrap(false);
      label->setMinimumWidth(0);
      columns_->addRow(label, list);
      connect(list, &QComboBox::textActivated, this, [this, i](const QString& column) {
        ColumnMatch::Dimension& chosen = shown_.dimensions[i];
        chosenColumns_[chosen.name] = chosen.column = column.toStdString();
        markStale();
      });
    }
  }

  Controller& controller_;
  TableView* table_;
  DrawingView* chart_ = new DrawingView("Waste chart");
  QLabel* advice_ = plainLabel("Gear advice");
  QSpinBox* budget_ = named(new QSpinBox, "Budget");
  QLineEdit* caps_ = named(new QLineEdit, "Caps");
  QLineEdit* multiples_ = named(new QLineEdit, "Multiples");
  QCheckBox* forModel_ = named(new QCheckBox(tr("For this model")), "For this model");
  QFormLayout* columns_ = new QFormLayout;
  std::filesystem::path requests_;
  ColumnMatch shown_;
  std::map<std::string, std::string> chosenColumns_;
};

}  // namespace

QWidget* makeGearsPage(Controller& controller, const FileChooser& chooseFile) {
  return new GearsPage(controller, chooseFile);
}

}  // namespace tilescope

#include <QCheckBox>
#include <QCoreApplication>
#include <QFontDatabase>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/panels/verdict_card.h"
#include "gui/state/exporter.h"
#include "gui/state/run_controller.h"
#include "gui/state/tiling_controller.h"
#include "gui/widgets/drawing_view.h"
#include "gui/widgets/table_view.h"

namespace tilescope {
namespace {

class TilingPage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(TilingPage)

 public:
  TilingPage(Controller& controller, const FileChooser& chooseFile)
      : tiling_(controller.tiling()),
        runs_(controller.runs()),
        fields_(new TableView("Plan", controller)),
        examples_(new TableView("Examples", controller)) {
    typed_->setPlaceholderText(
        tr("Select a node, or type a workload: mean --shape 4096,768 --dtype float16"));
    pin_->setToolTip(tr("Show the default tiling beside the edited one"));
    fields_->fitToRows(INT_MAX);
    examples_->fitToRows(INT_MAX);
    examples_->showButtons();
    auto* top = new QHBoxLayout;
    top->addWidget(typed_, 1);
    top->addWidget(pin_);
    top->addWidget(export_);
    auto* sides = new QGridLayout;
    sides->addWidget(pinnedTitle_, 0, 0);
    sides->addWidget(editedTitle_, 0, 1);
    sides->addWidget(pinned_, 1, 0, Qt::AlignTop);
    sides->addWidget(edited_, 1, 1, Qt::AlignTop);
    sides->setHorizontalSpacing(16);
    auto* both = new QWidget;
    both->setLayout(sides);
    sides->setContentsMargins({});
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(scrolling({new VerdictCard(controller), summary_, examples_, both,
                                 nearestTitle_, nearest_, counts_, fields_}),
                      3);
    output_->setReadOnly(true);
    output_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    output_->setToolTip(tr("What the kernel or its compiler printed in the last run"));
    layout->addWidget(output_, 1);

    connect(typed_, &QLineEdit::returnPressed, this,
            [this] { tiling_.type(typed_->text().toStdString()); });
    connect(examples_, &TableView::rowActivated, this,
            [this](int row) { tiling_.choose(tiling_.operators().all()[row].tiler->example()); });
    connect(pin_, &QCheckBox::toggled, this, &LazyPage::markStale);
    connect(export_, &QPushButton::clicked, this, [&controller, chooseFile] {
      const auto path =
          chooseFile(FileUse::Save, tr("Export the tiling record"),
                     tr("C++, JSON, bytes or a picture (*.h *.json *.bin *.svg)"), "tiling.h");
      if (!path.empty()) controller.exporter().writeTiling(path);
    });
    connect(&tiling_, &TilingController::tilingChanged, this, &LazyPage::markStale);
    connect(&runs_, &RunController::historyChanged, this, &LazyPage::markStale);
    markStale();
  }

 private:
  void refresh() override {
    const Result<Tiling>& tiling = tiling_.current();
    const auto& free = tiling_.freeTiling();
    const bool hasPlan = tiling && tiling->plan;
    const std::optional<Tiling>& defaultTiling = tiling_.defaultTiling();
    const bool showsDefault = pin_->isChecked() && defaultTiling;
    const Trial* counted = runs_.countedTrial();

    typed_->setText(toQt(free ? free->workload.text() : tiling ? tiling->workload.text() : ""));
    export_->setEnabled(hasPlan);
    for (QWidget* widget : std::initializer_list<QWidget*>{pinnedTitle_, editedTitle_, pinned_}) {
      widget->setVisible(showsDefault);
    }
    pinned_->setDrawings(showsDefault ? drawTiling(tiling_.operators(), *defaultTiling)
                                      : std::vector<Drawing>());
    const std::optional<Tiling>& nearest = tiling_.nearestTiling();
    edited_->setDrawings(tiling ? drawTiling(tiling_.operators(), *tiling)
                                : std::vector<Drawing>());
    nearestTitle_->setVisible(nearest.has_value());
    if (nearest)
      nearestTitle_->setText(tr("With %1 = %2, it would be:")
                                 .arg(toQt(tiling->nearest->first), toQt(tiling->nearest->second)));
    nearest_->setDrawings(nearest ? drawTiling(tiling_.operators(), *nearest)
                                  : std::vector<Drawing>());
    counts_->setDrawings(counted != nullptr ? drawCounts(*counted, tiling->soc.cores)
                                            : std::vector<Drawing>());
    fields_->setTable(free           ? symbolicPlanTable(*free)
                      : !hasPlan     ? Table()
                      : showsDefault ? fieldTable(*tiling->plan, *defaultTiling->plan)
                                     : fieldTable(*tiling->plan));

    examples_->setTable(tiling || free ? Table()
                                       : withButtons(exampleTable(tiling_.operators()), {}, "Try"));
    output_->setPlainText(toQt(runs_.output()));
    output_->setVisible(!runs_.output().empty());

    QStringList lines;
    if (free) {
      for (const Message& limit : limitsText(*free)) lines << toQt(limit) + ".";
    } else if (hasPlan) {
      lines << tr("Computed for %1.").arg(toQt(tiling->soc.name));
    } else {
      lines << (tiling ? tr("Refused: %1").arg(toQt(tiling->plan.error().message))
                       : toQt(tiling.error().message));
    }
    summary_->setText(lines.join('\n'));
  }

  TilingController& tiling_;
  RunController& runs_;
  TableView* fields_;
  TableView* examples_;
  QLineEdit* typed_ = named(new QLineEdit, "Typed workload");
  QCheckBox* pin_ = named(new QCheckBox(tr("Pin the default")), "Pin the default");
  QPushButton* export_ = named(new QPushButton(tr("Export…")), "Export tiling");
  QPlainTextEdit* output_ = named(new QPlainTextEdit, "Kernel output");
  QLabel* summary_ = plainLabel("Tiling summary");
  QLabel* pinnedTitle_ = new QLabel(tr("Default"));
  QLabel* editedTitle_ = new QLabel(tr("Edited"));
  DrawingView* pinned_ = new DrawingView("Pinned tiling");
  DrawingView* edited_ = new DrawingView("Edited tiling");
  QLabel* nearestTitle_ = plainLabel("Nearest value");
  DrawingView* nearest_ = new DrawingView("Nearest tiling");
  DrawingView* counts_ = new DrawingView("Counts");
};

}  // namespace

QWidget* makeTilingPage(Controller& controller, const FileChooser& chooseFile) {
  return new TilingPage(controller, chooseFile);
}

}  // namespace tilescope

#include <QCoreApplication>
#include <QLineEdit>
#include <QPushButton>

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/state/fix_controller.h"
#include "gui/state/timing_controller.h"
#include "gui/widgets/table_view.h"

namespace tilescope {
namespace {

class StaticModelPage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(StaticModelPage)

 public:
  StaticModelPage(Controller& controller, const std::function<void()>& write)
      : controller_(controller), fixing_(controller.fixing()) {
    values_->setPlaceholderText(tr("Values, as sr=16000"));
    seams_->setPlaceholderText(tr("Nodes to split at"));
    caps_->setPlaceholderText(tr("Caps, as NODE=400"));
    for (QLineEdit* edit : {values_, seams_, caps_}) {
      edit->setToolTip(tr("Put a semicolon between two entries"));
      connect(edit, &QLineEdit::editingFinished, this, [this] {
        fixing_.setOptions(values_->text().toStdString(), seams_->text().toStdString(),
                           caps_->text().toStdString());
      });
    }
    for (TableView* table : {pieces_, rewrites_, remaining_, padding_}) table->fitToRows();
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(rowOf({write_, time_, values_, seams_, caps_}));
    layout->addWidget(
        scrolling({summary_, verdict_, pieces_, rewrites_, remaining_, padding_, advice_}), 1);

    connect(write_, &QPushButton::clicked, this, write);
    connect(time_, &QPushButton::clicked, this,
            [this] { controller_.timing().time(fixing_.result()->files.back().parent_path()); });
    connect(&fixing_, &FixController::outdated, this, &LazyPage::markStale);
    connect(&fixing_, &FixController::resultChanged, this, &StaticModelPage::showResult);
    showResult();
  }

 private:
  void refresh() override {
    const auto [values, seams, caps] = fixing_.optionTexts();
    values_->setText(toQt(values));
    seams_->setText(toQt(seams));
    caps_->setText(toQt(caps));
    fixing_.plan();
  }

  void showResult() {
    write_->setEnabled(fixing_.canFix());
    const std::optional<api::FixResult>& result = fixing_.result();
    time_->setEnabled(result && !result->files.empty());
    if (!result) {
      summary_->setText(fixing_.canFix() ? QString() : tr("Open an ONNX model to make it static."));
      for (QLabel* label : {verdict_, advice_}) label->clear();
      for (TableView* table : {pieces_, rewrites_, remaining_, padding_}) table->setTable({});
      return;
    }
    const Graph& graph = result->original.graph();
    summary_->setText(toQt(fixSummary(result->plan)));
    verdict_->setText(result->files.empty()
                          ? tr("This is a plan. It is verified when it is written.")
                          : toQt(result->verification.summary()));
    pieces_->setTable(pieceTable(result->plan));
    rewrites_->setTable(rewriteTable(result->plan, graph));
    remaining_->setTable(remainderTable(result->plan));
    padding_->setTable(paddingTable(result->plan.padding, graph));
    std::vector<Message> lines = commandLines(result->commands);
    for (const Message& warning : result->warnings) lines.emplace_back("Note: {}.", warning);
    advice_->setText(linesToQt(lines));
  }

  Controller& controller_;
  FixController& fixing_;
  QPushButton* write_ = named(new QPushButton(tr("Write…")), "Write");
  QPushButton* time_ = named(new QPushButton(tr("Time both")), "Time both");
  QLineEdit* values_ = named(new QLineEdit, "Values of inputs");
  QLineEdit* seams_ = named(new QLineEdit, "Split at");
  QLineEdit* caps_ = named(new QLineEdit, "Caps of nodes");
  QLabel* summary_ = named(headingLabel({}), "Static model summary");
  QLabel* verdict_ = plainLabel("Verification");
  QLabel* advice_ = plainLabel("Static model advice");
  TableView* pieces_ = new TableView("Pieces", controller_);
  TableView* rewrites_ = new TableView("Rewrites", controller_);
  TableView* remaining_ = new TableView("Remaining causes", controller_);
  TableView* padding_ = new TableView("Padding", controller_);
};

}  // namespace

QWidget* makeStaticModelPage(Controller& controller, const std::function<void()>& write) {
  return new StaticModelPage(controller, write);
}

}  // namespace tilescope

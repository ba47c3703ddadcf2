#include <QCoreApplication>
#include <QPushButton>

#include "analysis/stages.h"
#include "gui/pages/pages.h"
#include "gui/widgets/table_view.h"
#include "report/stage_table.h"

namespace tilescope {
namespace {

class StagesPage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(StagesPage)

 public:
  StagesPage(Controller& controller, const std::function<void(const std::filesystem::path&)>& open)
      : controller_(controller),
        table_(new TableView("Stages", controller,
                             tr("Open a folder of GE dumps, or one dump of it."))) {
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(rowOf({trace_, open_}));
    layout->addWidget(verdict_);
    layout->addWidget(table_, 1);
    connect(trace_, &QPushButton::clicked, this, [this] {
      trace(controller_.analysis()->graph().nodes[controller_.selectedNode()].name);
    });
    connect(open_, &QPushButton::clicked, this, [this, open] {
      if (const int row = table_->currentRow(); row >= 0) open(files_[row].path);
    });
    connect(&controller, &Controller::opened, this, &LazyPage::markStale);
    connect(&controller, &Controller::selectionChanged, this, &StagesPage::enableButtons);
    enableButtons();
  }

 private:
  bool isStage() const {
    return controller_.analysis() != nullptr && !controller_.analysis()->graph().stage.empty();
  }

  void enableButtons() {
    trace_->setEnabled(isStage() && controller_.selectedNode() != kNone);
    open_->setEnabled(isStage());
  }

  void refresh() override {
    verdict_->clear();
    if (isStage()) trace({});
  }

  void trace(const std::string& node) {
    const auto folder = std::filesystem::absolute(controller_.session().graphPath).parent_path();
    controller_.start(
        Controller::Job::Stages,
        [folder, node](const std::stop_token& stop) { return traceStages(folder, node, stop); },
        [this, node](const StageHistory& history) {
          files_ = history.folder.files;
          table_->setTable(stageTable(history));
          verdict_->setText(toQt(node.empty() ? history.folder.advice : history.verdict(node)));
        });
  }

  Controller& controller_;
  TableView* table_;
  QPushButton* trace_ =
      named(new QPushButton(tr("Follow the selected node")), "Follow the selected node");
  QPushButton* open_ = named(new QPushButton(tr("Open this stage")), "Open this stage");
  QLabel* verdict_ = plainLabel("Stage verdict");
  std::vector<DumpFile> files_;
};

}  // namespace

QWidget* makeStagesPage(Controller& controller,
                        const std::function<void(const std::filesystem::path&)>& open) {
  return new StagesPage(controller, open);
}

}  // namespace tilescope

#include <QCoreApplication>
#include <QPushButton>

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/state/queries.h"
#include "gui/widgets/table_view.h"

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
    connect(trace_, &QPushButton::clicked, this,
            [this] { listStages(/*followsSelectedNode=*/true); });
    connect(open_, &QPushButton::clicked, this, [this, open] {
      if (const int row = table_->currentRow(); row >= 0) open(files_[row].path);
    });
    connect(&controller, &Controller::opened, this, &LazyPage::markStale);
    connect(&controller, &Controller::selectionChanged, this, &StagesPage::enableButtons);
    enableButtons();
  }

 private:
  void enableButtons() {
    trace_->setEnabled(controller_.queries().hasStages() && controller_.selectedNode() != kNone);
    open_->setEnabled(controller_.queries().hasStages());
  }

  void refresh() override {
    verdict_->clear();
    listStages(/*followsSelectedNode=*/false);
  }

  void listStages(bool followsSelectedNode) {
    controller_.queries().listStages(followsSelectedNode, [this](const api::StagesResult& result) {
      files_ = result.history.folder.files;
      table_->setTable(stageTable(result.history));
      verdict_->setText(result.verdict.empty() ? linesToQt(result.warnings) : toQt(result.verdict));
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

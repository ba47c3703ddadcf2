#include <QCoreApplication>
#include <QPushButton>

#include "api/views.h"
#include "gui/pages/pages.h"
#include "gui/state/queries.h"
#include "gui/state/tiling_controller.h"
#include "gui/state/workload_controller.h"
#include "gui/widgets/drawing_view.h"
#include "gui/widgets/table_view.h"

namespace tilescope {
namespace {

class ProfilePage final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(ProfilePage)

 public:
  ProfilePage(Controller& controller, const FileChooser& chooseFile)
      : controller_(controller), workloads_(controller.workloads()) {
    auto* open = named(new QPushButton(tr("Import a profile…")), "Import a profile");
    for (TableView* table : {operators_, clusters_, jobs_, leftOver_}) table->fitToRows(8);
    jobs_->setToolTip(tr("Click a workload to tile it"));
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(rowOf({open}));
    layout->addWidget(scrolling({summary_, shares_, titled(tr("By type of operator"), operators_),
                                 titled(tr("By cluster"), clusters_),
                                 titled(tr("The workloads that can be tuned"), jobs_),
                                 titled(tr("The rows that are left over"), leftOver_), model_}),
                      1);

    connect(open, &QPushButton::clicked, this, [this, chooseFile] {
      const auto path = chooseFile(FileUse::Open, tr("Import an msprof file"),
                                   tr("Profile (*.csv *.csv.gz)"), {});
      if (!path.empty()) workloads_.importProfile(path);
    });
    connect(jobs_, &TableView::rowChosen, this, [this](int row) {
      controller_.tiling().choose(workloads_.profile()->workloads[row].workload);
    });
    connect(&workloads_, &WorkloadController::profileChanged, this, &LazyPage::markStale);
    markStale();
  }

 private:
  static QWidget* titled(const QString& title, TableView* table) {
    auto* section = new QWidget;
    auto* layout = new QVBoxLayout(section);
    layout->setContentsMargins({});
    layout->addWidget(headingLabel(title));
    layout->addWidget(table);
    return section;
  }

  void refresh() override {
    const auto& report = workloads_.profile();
    for (const auto& [view, make] :
         {std::pair(operators_, &operatorTable), std::pair(clusters_, &clusterTimeTable),
          std::pair(jobs_, &jobTable), std::pair(leftOver_, &leftOverTable)}) {
      view->setTable(report ? make(*report) : Table());
      view->parentWidget()->setVisible(!view->table().rows.empty());
    }
    shares_->setDrawings(report ? drawProfile(*report) : std::vector<Drawing>());
    model_->clear();
    if (!report)
      return summary_->setText(tr(
          "Import op_summary or kernel_details from msprof, to see where an NPU spent its time."));
    QStringList lines = {toQt(profileSummary(*report))};
    for (const Message& warning : report->warnings) lines << tr("Warning: %1").arg(toQt(warning));
    summary_->setText(lines.join('\n'));
    controller_.queries().fitCostModel(
        [this](const Message& text) { model_->setText(toQt(text)); });
  }

  Controller& controller_;
  WorkloadController& workloads_;
  QLabel* summary_ = plainLabel("Profile summary");
  DrawingView* shares_ = new DrawingView("Shares of the time");
  QLabel* model_ = plainLabel("Cost model");
  TableView* operators_ = new TableView("Profiled operators", controller_);
  TableView* clusters_ = new TableView("Profiled clusters", controller_);
  TableView* jobs_ = new TableView("Profiled workloads", controller_);
  TableView* leftOver_ = new TableView("Left-over rows", controller_);
};

}  // namespace

QWidget* makeProfilePage(Controller& controller, const FileChooser& chooseFile) {
  return new ProfilePage(controller, chooseFile);
}

}  // namespace tilescope

#include "gui/panels/docks.h"

#include <QCoreApplication>
#include <QSplitter>

#include "api/views.h"
#include "gui/graph/graph_view.h"
#include "gui/pages/pages.h"
#include "gui/panels/inspector.h"
#include "gui/panels/outline_tree.h"
#include "gui/panels/overview_panel.h"
#include "gui/panels/settings_panel.h"
#include "gui/panels/tiling_panel.h"
#include "gui/state/run_controller.h"
#include "gui/state/tiling_controller.h"
#include "gui/state/workload_controller.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

class ClusterList final : public LazyPage {
  Q_DECLARE_TR_FUNCTIONS(ClusterList)

 public:
  explicit ClusterList(Controller& controller) : controller_(controller) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table_);
    connect(&controller, &Controller::analysisChanged, this, &LazyPage::markStale);
  }

 private:
  void refresh() override {
    const Analysis* analysis = controller_.analysis();
    table_->setEmptyText(analysis != nullptr ? tr("A graph that GE does not cut has no clusters.")
                                             : tr("No graph is open."));
    table_->setTable(analysis != nullptr ? clusterTable(*analysis) : Table());
  }

  Controller& controller_;
  TableView* table_ = new TableView("Clusters", controller_, tr("No graph is open."));
};

class Docks {
  Q_DECLARE_TR_FUNCTIONS(Docks)

 public:
  Docks(Workspaces& workspaces, Controller& controller)
      : workspaces_(workspaces), controller_(controller) {}

  void addAll(QMainWindow& window, QMenu& menu, GraphView& graph) {
    using enum Workspace;
    QDockWidget* settings =
        workspaces_.addDock("Partition", Qt::LeftDockWidgetArea,
                            scrolling({new SettingsPanel(controller_)}), {Model, Cut}, menu);
    QDockWidget* outline = workspaces_.addDock("Outline", Qt::LeftDockWidgetArea,
                                               makeOutlineTree(controller_), {Model}, menu);
    QDockWidget* knobs = workspaces_.addDock(
        "Knobs", Qt::LeftDockWidgetArea, scrolling({new TilingPanel(controller_)}), {Kernel}, menu);
    QDockWidget* inspector = workspaces_.addDock("Inspector", Qt::RightDockWidgetArea,
                                                 makeInspector(graph), {Model}, menu);
    QDockWidget* clusters = workspaces_.addDock("Clusters", Qt::BottomDockWidgetArea,
                                                new ClusterList(controller_), {Cut}, menu);
    QDockWidget* results =
        workspaces_.addDock("Results", Qt::BottomDockWidgetArea, makeResults(), {Kernel}, menu);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.resizeDocks({settings, knobs, inspector}, {250, 250, 320}, Qt::Horizontal);
    workspaces_.shareSide(*settings, *outline, 0.6);
    window.resizeDocks({clusters, results}, {160, 160}, Qt::Vertical);
  }

 private:
  /// A table that `make` fills anew on `signal`.
  template <typename Source, typename Make>
  TableView* liveTable(const char* name, const QString& emptyText, const Source& source,
                       void (Source::*signal)(), Make make) {
    auto* view = new TableView(name, controller_, emptyText);
    QObject::connect(&source, signal, view,
                     [view, make, &controller = controller_] { view->setTable(make(controller)); });
    return view;
  }

  QWidget* makeInspector(GraphView& graph) {
    auto* overview = new OverviewPanel(controller_);
    QObject::connect(&graph, &GraphView::groupChosen, overview, &OverviewPanel::showGroup);
    return scrolling({overview, new Inspector(controller_, [&workspaces = workspaces_] {
                        workspaces.show(Tab::Tiling);
                      })});
  }

  QWidget* makeWorkloads() {
    auto* both = new QSplitter;
    const auto addSide = [&](const char* name, const QString& emptyText, auto make) {
      TableView* view = liveTable(
          name, emptyText, controller_.workloads(), &WorkloadController::workloadsChanged,
          [make](const Controller& c) {
            return c.analysis() != nullptr ? make(c.analysis()->graph(), c.workloads().all())
                                           : Table();
          });
      both->addWidget(view);
      return view;
    };
    TableView* runnable = addSide("Workloads", tr("No graph is open."), workloadTable);
    TableView* obstacles = addSide("Not tunable", {}, obstacleTable);
    obstacles->hide();
    QObject::connect(
        &controller_.workloads(), &WorkloadController::workloadsChanged, obstacles,
        [runnable, obstacles, &controller = controller_] {
          const bool hasObstacles = !obstacles->table().rows.empty();
          obstacles->setVisible(hasObstacles);
          runnable->setVisible(!hasObstacles || !runnable->table().rows.empty());
          if (controller.analysis() != nullptr)
            runnable->setEmptyText(
                tr("No node of this graph has a kernel here. File → Add a kernel adds one."));
        });
    both->setSizes({3000, 2000});
    QObject::connect(
        runnable, &TableView::rowChosen, runnable, [&controller = controller_](int row) {
          controller.tiling().choose(controller.workloads().all().entries[row].workload);
        });
    return both;
  }

  QWidget* makeHistory() {
    TableView* view = liveTable("History", tr("Every trial is stored, and listed here."),
                                controller_.runs(), &RunController::historyChanged,
                                [](const Controller& c) { return trialTable(c.runs().history()); });
    view->setToolTip(tr("Double-click a trial to adopt its workload and config"));
    QObject::connect(view, &TableView::rowActivated, view, [&controller = controller_](int row) {
      controller.tiling().adopt(controller.runs().history()[row]);
    });
    // The trials outlive the graph.
    QObject::connect(&controller_, &Controller::opened, view, [view, &runs = controller_.runs()] {
      view->setTable(trialTable(runs.history()));
    });
    return view;
  }

  QWidget* makeResults() {
    auto* tabs = named(new QTabWidget, "Results");
    tabs->setDocumentMode(true);
    TableView* trials = liveTable(
        "Trials", tr("Choose a workload and press Run."), controller_, &Controller::trialsChanged,
        [](const Controller& c) { return trialTable(c.session().trials()); });
    QObject::connect(&controller_.runs(), &RunController::lastRunChanged, trials,
                     [tabs, trials, &runs = controller_.runs()] {
                       if (runs.lastTrial() != nullptr) tabs->setCurrentWidget(trials);
                       trials->scrollToBottom();
                     });
    tabs->addTab(makeWorkloads(), tr("Workloads"));
    tabs->addTab(trials, tr("Trials"));
    tabs->addTab(makeHistory(), tr("History"));
    return tabs;
  }

  Workspaces& workspaces_;
  Controller& controller_;
};

}  // namespace

void addDocks(QMainWindow& window, Workspaces& workspaces, QMenu& viewMenu, Controller& controller,
              GraphView& graph) {
  Docks(workspaces, controller).addAll(window, viewMenu, graph);
}

}  // namespace tilescope

#include "gui/panels/docks.h"

#include <QCoreApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QSplitter>
#include <QTabWidget>

#include "api/views.h"
#include "gui/panels/inspector.h"
#include "gui/panels/settings_panel.h"
#include "gui/panels/tiling_panel.h"
#include "gui/state/fix_controller.h"
#include "gui/state/run_controller.h"
#include "gui/state/tiling_controller.h"
#include "gui/state/timing_controller.h"
#include "gui/state/workload_controller.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

class Docks {
  Q_DECLARE_TR_FUNCTIONS(Docks)

 public:
  Docks(QMainWindow& window, QMenu& viewMenu, Controller& controller)
      : window_(window), viewMenu_(viewMenu), controller_(controller) {}

  void addAll() {
    QDockWidget* settings =
        add("Partition", Qt::LeftDockWidgetArea, scrolling({new SettingsPanel(controller_)}));
    QDockWidget* clusters = add("Clusters", Qt::LeftDockWidgetArea, makeClusters());
    QDockWidget* inspector =
        add("Inspector", Qt::RightDockWidgetArea,
            scrolling({new Inspector(controller_), new TilingPanel(controller_)}));
    QDockWidget* results = add("Results", Qt::BottomDockWidgetArea, makeResults());
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window_.resizeDocks({settings, inspector}, {270, 330}, Qt::Horizontal);
    window_.resizeDocks({settings, clusters, results}, {300, 200, 170}, Qt::Vertical);
  }

 private:
  QDockWidget* add(const char* name, Qt::DockWidgetArea area, QWidget* content) {
    auto* dock = new QDockWidget(toQt(Message(name)));
    dock->setObjectName(name + QString(" dock"));
    dock->setWidget(content);
    window_.addDockWidget(area, dock);
    viewMenu_.addAction(dock->toggleViewAction());
    return dock;
  }

  /// A table that `make` fills anew on `signal`.
  template <typename Source, typename Make>
  TableView* liveTable(const char* name, const QString& emptyText, const Source& source,
                       void (Source::*signal)(), Make make) {
    auto* view = new TableView(name, controller_, emptyText);
    QObject::connect(&source, signal, view,
                     [view, make, &controller = controller_] { view->setTable(make(controller)); });
    return view;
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
    TableView* runnable =
        addSide("Workloads", tr("A graph's distinct workloads appear here."), workloadTable);
    addSide("Not tunable", tr("Nodes that cannot be run appear here."), obstacleTable);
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

  TableView* makeModelRuns() {
    const auto make = [](const Controller& c) {
      return modelRunTable(c.timing().history(),
                           c.analysis() != nullptr ? &c.analysis()->graph() : nullptr);
    };
    TableView* view =
        liveTable("Model runs", tr("Choose Run → Time the model, or measure a cut of the sweep."),
                  controller_.timing(), &TimingController::historyChanged, make);
    QObject::connect(&controller_.timing(), &TimingController::historyChanged, view,
                     &TableView::scrollToBottom);
    // The runs outlive the graph, but their nodes do not.
    QObject::connect(&controller_, &Controller::opened, view,
                     [view, make, &controller = controller_] { view->setTable(make(controller)); });
    return view;
  }

  QWidget* makeClusters() {
    return liveTable("Clusters", tr("A graph that GE does not cut has no clusters."), controller_,
                     &Controller::analysisChanged, [](const Controller& c) {
                       return c.analysis() != nullptr ? clusterTable(*c.analysis()) : Table();
                     });
  }

  QWidget* makeCauses() {
    auto* both = new QSplitter;
    const auto addSide = [&](const char* name, auto make) {
      TableView* view = liveTable(
          name, tr("What makes nodes dynamic appears here."), controller_,
          &Controller::explanationChanged, [make](const Controller& c) {
            return c.analysis() != nullptr ? make(*c.analysis(), c.explanation()) : Table();
          });
      both->addWidget(view);
      return view;
    };
    addSide("Remedies", remedyTable);
    TableView* causes =
        addSide("Causes", [](const Analysis& analysis, const Explanation& explanation) {
          return withButtons(causeTable(analysis, explanation), "Rewrite", "Preview");
        });
    causes->showButtons();
    QObject::connect(causes, &TableView::rowActivated, causes,
                     [&controller = controller_](int row) { controller.fixing().preview(row); });
    both->setSizes({2000, 3000});
    return both;
  }

  QWidget* makeResults() {
    auto* tabs = named(new QTabWidget, "Results");
    TableView* trials = liveTable("Trials", tr("Select a tunable node and press Run."), controller_,
                                  &Controller::trialsChanged, [](const Controller& c) {
                                    return trialTable(c.session().trials());
                                  });
    tabs->addTab(makeCauses(), tr("Causes"));
    tabs->addTab(makeWorkloads(), tr("Workloads"));
    tabs->addTab(trials, tr("Trials"));
    tabs->addTab(makeHistory(), tr("History"));
    TableView* modelRuns = makeModelRuns();
    tabs->addTab(modelRuns, tr("Model runs"));
    QObject::connect(&controller_.timing(), &TimingController::started, tabs,
                     [tabs, modelRuns] { tabs->setCurrentWidget(modelRuns); });
    TableView* problems =
        liveTable("Problems", tr("No warnings."), controller_, &Controller::analysisChanged,
                  [](const Controller& c) { return problemTable(c.session()); });
    tabs->addTab(problems, tr("Problems"));
    QObject::connect(&controller_, &Controller::analysisChanged, tabs, [tabs, problems] {
      const size_t count = problems->table().rows.size();
      tabs->setTabText(tabs->indexOf(problems),
                       count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    });
    QObject::connect(&controller_, &Controller::busyChanged, tabs,
                     [tabs, trials, &controller = controller_, wasMeasuring = false]() mutable {
                       if (!std::exchange(wasMeasuring, controller.isMeasuring()) && wasMeasuring)
                         tabs->setCurrentWidget(trials);
                     });
    return tabs;
  }

  static Table problemTable(const Session& session) {
    Table table{{{"Warning"}}};
    for (const Message& note : session.notes) table.rows.push_back({{note.text()}});
    if (!session.analysis) return table;
    const Partition& partition = session.analysis->partition();
    if (partition.failure)
      table.rows.push_back({{partition.failure->message.text()}, partition.cycle});
    for (const Message& warning : warningsOf(*session.analysis))
      table.rows.push_back({{warning.text()}});
    return table;
  }

  QMainWindow& window_;
  QMenu& viewMenu_;
  Controller& controller_;
};

}  // namespace

void addDocks(QMainWindow& window, QMenu& viewMenu, Controller& controller) {
  Docks(window, viewMenu, controller).addAll();
}

}  // namespace tilescope

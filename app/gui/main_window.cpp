#include "gui/main_window.h"

#include <QCloseEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QProgressBar>
#include <QStatusBar>
#include <QTabWidget>
#include <QToolBar>

#include "gui/devices_dialog.h"
#include "gui/docks.h"
#include "gui/graph_view.h"
#include "gui/target_bar.h"
#include "gui/tuning_page.h"

namespace tilescope {
namespace {

FileChooser desktopDialogs(QWidget* parent) {
  return [parent](FileUse use, const QString& title, const QString& filter,
                  const QString& suggestion) {
    const QString path =
        use == FileUse::Save   ? QFileDialog::getSaveFileName(parent, title, suggestion, filter)
        : use == FileUse::Open ? QFileDialog::getOpenFileName(parent, title, {}, filter)
                               : QFileDialog::getExistingDirectory(parent, title);
    return std::filesystem::path(path.toStdString());
  };
}

}  // namespace

MainWindow::MainWindow(Controller& controller, FileChooser chooseFile)
    : controller_(controller),
      chooseFile_(chooseFile ? std::move(chooseFile) : desktopDialogs(this)),
      graph_(new GraphView(controller)),
      tuning_(new TuningPage(controller)) {
  resize(1500, 940);
  addCentre();
  QToolBar& toolBar = *addToolBar(tr("Main"));
  toolBar.setObjectName("Main");
  toolBar.setMovable(false);
  addFileActions(toolBar);
  addRunActions(toolBar);
  addViewActions(toolBar);
  addStatus();
  for (const auto signal :
       {&Controller::analysisChanged, &Controller::trialsChanged, &Controller::saved}) {
    connect(&controller, signal, this, &MainWindow::showTitle);
  }
  showTitle();
}

void MainWindow::addCentre() {
  QLabel* banner = plainLabel("Error");
  banner->setStyleSheet(
      "background: #fdecea; color: #8c1d18; padding: 6px; border: 1px solid #e0a5a1");
  banner->hide();
  connect(&controller_, &Controller::failed, banner, [banner](const QString& problem) {
    banner->setText(problem);
    banner->show();
  });
  for (const auto signal :
       {&Controller::analysisChanged, &Controller::selectionChanged, &Controller::saved}) {
    connect(&controller_, signal, banner, &QWidget::hide);
  }
  connect(&controller_.kernels(), &KernelController::tilingChanged, banner, &QWidget::hide);

  auto* tabs = pages_ = named(new QTabWidget, "Pages");
  tabs->addTab(graph_, tr("Graph"));
  tabs->addTab(makeTilingPage(controller_, chooseFile_), tr("Tiling"));
  tabs->addTab(tuning_, tr("Tuning"));
  tabs->addTab(makeProfilePage(controller_, chooseFile_), tr("Profile"));
  tabs->addTab(makeShapesPage(controller_), tr("Shapes"));
  tabs->addTab(makeSweepPage(controller_), tr("Sweep"));
  tabs->addTab(makeComparePage(controller_, chooseFile_), tr("Compare"));
  tabs->addTab(
      makeStagesPage(controller_, [this](const std::filesystem::path& path) { open(path); }),
      tr("Stages"));
  tabs->addTab(makeGearsPage(controller_, chooseFile_), tr("Gears"));
  setCentralWidget(new QWidget);
  auto* layout = new QVBoxLayout(centralWidget());
  layout->setContentsMargins({});
  layout->addWidget(banner);
  layout->addWidget(tabs, 1);
}

QAction* MainWindow::addTo(QMenu& menu, const QString& text, const QKeySequence& keys,
                           const std::function<void()>& act,
                           const std::function<bool()>& isPossible) {
  QAction* action = menu.addAction(text, keys, this, act);
  action->setObjectName(QString(text).remove('&').remove(u'…'));
  if (!isPossible) return action;
  const auto enable = [action, isPossible] { action->setEnabled(isPossible()); };
  connect(&controller_, &Controller::busyChanged, action, enable);
  connect(&controller_.kernels(), &KernelController::tilingChanged, action, enable);
  enable();
  return action;
}

void MainWindow::addFileActions(QToolBar& toolBar) {
  QMenu& menu = *menuBar()->addMenu(tr("&File"));
  const auto hasGraph = [this] { return controller_.analysis() != nullptr; };
  const auto hasWork = [this] {
    return controller_.analysis() != nullptr || !controller_.session().trials().empty();
  };
  const auto exporting = [this](void (Controller::*write)(const std::filesystem::path&),
                                const QString& filter, const QString& name) {
    return [=, this] {
      const auto path = chooseFile_(FileUse::Save, tr("Export"), filter, name);
      if (!path.empty()) (controller_.*write)(path);
    };
  };
  toolBar.addAction(addTo(menu, tr("&Open…"), QKeySequence::Open, [this] {
    open(chooseFile_(FileUse::Open, tr("Open a graph or a session"), {}, {}));
  }));
  addTo(menu, tr("Open dump &folder…"), {}, [this] {
    open(chooseFile_(FileUse::OpenFolder, tr("Open a folder of GE dumps"), {}, {}));
  });
  toolBar.addAction(addTo(
      menu, tr("&Save session"), QKeySequence::Save, [this] { save(false); }, hasWork));
  addTo(
      menu, tr("Save session &as…"), QKeySequence::SaveAs, [this] { save(true); }, hasWork);
  menu.addSeparator();
  toolBar.addAction(
      addTo(menu, tr("Export &report…"), tr("Ctrl+E"),
            exporting(&Controller::exportReport, tr("Report (*.html)"), "report.html"), hasWork));
  addTo(menu, tr("Export &cut…"), {},
        exporting(&Controller::exportCut,
                  tr("GE dump, DOT, SVG or JSON (*.txt *.dot *.svg *.json)"), "cut.txt"),
        hasGraph);
  menu.addSeparator();
  addTo(menu, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::addRunActions(QToolBar& toolBar) {
  KernelController& kernels = controller_.kernels();
  const auto showDevices = [dialog = new DevicesDialog(controller_, this)] { dialog->show(); };
  const auto canRun = [&kernels] { return kernels.canRun(); };
  const auto tuning = [this, &kernels](void (KernelController::*start)(const SearchOrder&)) {
    return [this, &kernels, start] {
      pages_->setCurrentWidget(tuning_);
      (kernels.*start)(tuning_->search());
    };
  };
  toolBar.addSeparator();
  addTargetChoices(toolBar, controller_, chooseFile_, showDevices);

  QMenu& menu = *menuBar()->addMenu(tr("&Run"));
  toolBar.addAction(addTo(
      menu, tr("&Run"), tr("Ctrl+R"), [&kernels] { kernels.run(); }, canRun));
  toolBar.addAction(
      addTo(menu, tr("&Tune"), tr("Ctrl+T"), tuning(&KernelController::tune), canRun));
  addTo(menu, tr("Tune &all workloads"), tr("Ctrl+Shift+T"), tuning(&KernelController::tuneAll),
        [this, &kernels] {
          return !kernels.workloads().entries.empty() && !controller_.isBusy(Controller::Job::Run);
        });
  toolBar.addAction(addTo(
      menu, tr("&Stop"), tr("Ctrl+."), [this] { controller_.stop(); },
      [this] { return controller_.isBusy(); }));
  menu.addSeparator();
  addTo(menu, tr("&Devices…"), {}, showDevices);
}

void MainWindow::addViewActions(QToolBar& toolBar) {
  constexpr double kZoomStep = 1.25;
  auto* search = named(new QLineEdit, "Find");
  search->setPlaceholderText(tr("Find by name or type"));
  search->setMaximumWidth(220);
  connect(search, &QLineEdit::returnPressed, this,
          [this, search] { controller_.find(search->text().toStdString()); });
  toolBar.addSeparator();
  toolBar.addWidget(search);

  QMenu& menu = *menuBar()->addMenu(tr("&View"));
  addTo(menu, tr("&Find"), QKeySequence::Find, [search] { search->setFocus(); });
  addTo(menu, tr("Zoom &in"), QKeySequence::ZoomIn, [this] { graph_->zoomBy(kZoomStep); });
  addTo(menu, tr("Zoom &out"), QKeySequence::ZoomOut, [this] { graph_->zoomBy(1 / kZoomStep); });
  toolBar.addAction(addTo(menu, tr("Fi&t"), tr("Ctrl+0"), [this] { graph_->zoomToFit(); }));
  QAction* focus = addTo(
      menu, tr("Fo&cus"), tr("Ctrl+J"), [this] { controller_.focusOnSelection(); },
      [this] { return !controller_.selection().empty(); });
  focus->setToolTip(
      tr("Show only the selected node's neighbourhood, or all between two selected nodes"));
  toolBar.addAction(focus);
  toolBar.addAction(addTo(menu, tr("&Whole graph"), tr("Ctrl+Shift+J"),
                          [this] { controller_.showWholeGraph(); }));
  menu.addSeparator();
  addDocks(*this, menu, controller_);
}

void MainWindow::addStatus() {
  constexpr int kNewsMilliseconds = 10'000;
  auto* busy = new QProgressBar;
  busy->setRange(0, 0);
  busy->setFixedSize(120, 14);
  statusBar()->addPermanentWidget(busy);
  busy->hide();
  connect(&controller_, &Controller::busyChanged, busy,
          [this, busy] { busy->setVisible(controller_.isBusy()); });
  connect(&controller_, &Controller::informed, this,
          [this](const QString& news) { statusBar()->showMessage(news, kNewsMilliseconds); });
}

void MainWindow::showTitle() {
  const Session& session = controller_.session();
  const QString name =
      toQt((session.file.empty() ? session.graphPath : session.file).filename().string());
  setWindowTitle(name.isEmpty() ? "Tilescope[*]" : name + "[*] - Tilescope");
  setWindowModified(controller_.hasUnsavedWork());
}

void MainWindow::open(const std::filesystem::path& path) {
  if (!path.empty() && mayDiscard()) controller_.open(path);
}

void MainWindow::save(bool asksForName) {
  std::filesystem::path path = controller_.session().file;
  if (asksForName || path.empty())
    path =
        chooseFile_(FileUse::Save, tr("Save the session"), tr("Session (*.json)"), "session.json");
  if (!path.empty()) controller_.save(path);
}

bool MainWindow::mayDiscard() {
  if (!controller_.hasUnsavedWork()) return true;
  const auto answer = QMessageBox::question(
      this, tr("Tilescope"), tr("Save this session first? Its trials are stored either way."),
      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  if (answer == QMessageBox::Save) save(false);
  return answer == QMessageBox::Discard || !controller_.hasUnsavedWork();
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(mayDiscard()); }

}  // namespace tilescope

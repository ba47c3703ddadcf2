#include "gui/main_window.h"

#include <QApplication>
#include <QClipboard>
#include <QCloseEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressBar>
#include <QScreen>
#include <QStatusBar>
#include <QTabWidget>
#include <QToolBar>
#include <QVBoxLayout>

#include "base/text.h"
#include "gui/graph/graph_pane.h"
#include "gui/input_rules.h"
#include "gui/pages/pages.h"
#include "gui/pages/start_page.h"
#include "gui/pages/tuning_page.h"
#include "gui/panels/error_banner.h"
#include "gui/state/exporter.h"
#include "gui/state/fix_controller.h"
#include "gui/state/queries.h"
#include "gui/state/run_controller.h"
#include "gui/state/tiling_controller.h"
#include "gui/state/timing_controller.h"
#include "gui/view_export.h"
#include "gui/workspaces.h"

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
      autosave_(controller),
      fileWatcher_(controller),
      graph_(new GraphPane("Graph", controller, controller.navigator(), true)) {
  constexpr QSize kRoomForFrame(0, 40);
  resize(QSize(1500, 940).boundedTo(screen()->availableSize() - kRoomForFrame));
  setAcceptDrops(true);
  setWindowIcon(QIcon(":/icons/tilescope.svg"));
  addCentre();
  QToolBar& toolBar = *addToolBar(tr("Main"));
  toolBar.setObjectName("Main");
  toolBar.setMovable(false);
  toolBar.setIconSize({18, 18});
  auto* viewMenu = new QMenu(tr("&View"), this);
  workspaces_->addButtons(toolBar, *viewMenu);
  addFileActions(toolBar);
  addEditActions(toolBar);
  addRunActions(toolBar);
  addViewActions(toolBar, *viewMenu);
  addHelpActions();
  new InputRules(*this);
  addStatus();
  for (const auto signal :
       {&Controller::analysisChanged, &Controller::trialsChanged, &Controller::saved}) {
    connect(&controller, signal, this, &MainWindow::showTitle);
  }
  connect(&controller, &Controller::opened, this, &MainWindow::askForConsent, Qt::QueuedConnection);
  for (const auto signal : {&Controller::opened, &Controller::saved}) {
    connect(&controller, signal, this, [this] {
      const Session& session = controller_.session();
      const std::filesystem::path& file = session.file.empty() ? session.graphPath : session.file;
      if (!file.empty()) preferences_.addRecentFile(toQt(std::filesystem::absolute(file).string()));
    });
  }
  showTitle();
  restoreGeometry(preferences_.geometry());
  restoreState(preferences_.docks());
  workspaces_->setHasGraph(false);
  workspaces_->arrange();
}

/// A job's result may be meant for a widget.
MainWindow::~MainWindow() { controller_.finishAll(); }

void MainWindow::addCentre() {
  auto* tabs = pages_ = named(new QTabWidget, "Pages");
  tabs->setDocumentMode(true);
  const auto openFile = [this](const std::filesystem::path& path) { open(path); };
  const auto recover = [this](const std::filesystem::path& path) {
    isOpening_ = mayDiscard();
    if (isOpening_) autosave_.recover(path);
  };
  const auto countProblems = [this](size_t count) {
    pages_->setTabText(static_cast<int>(Tab::Problems),
                       count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
  };
  // In the order of Tab.
  tabs->addTab(
      makeStartPage(preferences_.recentFiles(), {openFile, recover, [this] { chooseAndOpen(); }}),
      tr("Start"));
  tabs->addTab(graph_, tr("Graph"));
  tabs->addTab(makeShapesPage(controller_), tr("Shapes"));
  tabs->addTab(makeStagesPage(controller_, openFile), tr("Stages"));
  tabs->addTab(makeProblemsPage(controller_, countProblems), tr("Problems"));
  tabs->addTab(makeCausesPage(controller_), tr("Causes"));
  tabs->addTab(makeSweepPage(controller_), tr("Sweep"));
  tabs->addTab(makeGearsPage(controller_, chooseFile_), tr("Gears"));
  tabs->addTab(makeComparePage(controller_, chooseFile_), tr("Compare"));
  tabs->addTab(makeStaticModelPage(controller_, [this] { writeStaticModel(); }),
               tr("Static model"));
  tabs->addTab(makeModelRunsPage(controller_), tr("Model runs"));
  tabs->addTab(makeTilingPage(controller_, chooseFile_), tr("Tiling"));
  tabs->addTab(makeTimelinePage(controller_), tr("Timeline"));
  tabs->addTab(new TuningPage(controller_), tr("Tuning"));
  tabs->addTab(makeProfilePage(controller_, chooseFile_), tr("Profile"));
  workspaces_ = new Workspaces(*this, *tabs, preferences_);
  connect(&controller_, &Controller::opened, this, &MainWindow::showWhatWasOpened);
  connect(&controller_.timing(), &TimingController::started, this,
          [this] { workspaces_->show(Tab::ModelRuns); });
  setCentralWidget(new QWidget);
  auto* layout = new QVBoxLayout(centralWidget());
  layout->setContentsMargins({});
  layout->addWidget(makeErrorBanner(controller_, [this] { workspaces_->show(Tab::Graph); }));
  layout->addWidget(tabs, 1);
}

void MainWindow::chooseAndOpen() {
  open(chooseFile_(FileUse::Open, tr("Open a graph or a session"), {}, {}));
}

void MainWindow::showWhatWasOpened() {
  const bool hasGraph = controller_.analysis() != nullptr;
  workspaces_->setHasGraph(hasGraph);
  // Reading a file again, or another of its stages, leaves the user where they are.
  const Tab tab = workspaces_->tab();
  if ((std::exchange(isOpening_, false) &&
       !(tab == Tab::Stages && controller_.queries().hasStages())) ||
      tab == Tab::Start)
    workspaces_->show(hasGraph ? Tab::Graph : Tab::Tiling);
}

void MainWindow::addStatus() {
  constexpr int kNewsMilliseconds = 10'000;
  auto* busy = named(new QProgressBar, "Progress");
  busy->setTextVisible(false);
  busy->setRange(0, 0);
  busy->setFixedSize(120, 14);
  auto* activity = named(new QLabel, "Activity");
  statusBar()->addPermanentWidget(activity);
  statusBar()->addPermanentWidget(busy);
  busy->hide();
  connect(&controller_, &Controller::busyChanged, busy, [this, busy, activity] {
    busy->setVisible(controller_.isBusy());
    activity->setText(controller_.activity());
  });
  connect(&controller_.runs(), &RunController::tuningChanged, busy, [this, busy] {
    const std::optional<Tuning>& live = controller_.runs().liveTuning();
    busy->setMaximum(
        live ? static_cast<int>(std::min(live->plans, controller_.runs().search().trialBudget()))
             : 0);
    busy->setValue(live ? static_cast<int>(live->screened.size()) : 0);
  });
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
  if (api::isManifest(path)) {
    workspaces_->show(Tab::Tiling);
    controller_.tiling().addKernel(path);
  } else if (!path.empty() && mayDiscard()) {
    isOpening_ = true;
    controller_.open(path);
  }
}

void MainWindow::resume(const Session& session, bool isUnsaved, Tab shown) {
  controller_.resume(session, isUnsaved);
  workspaces_->show(shown);
}

Tab MainWindow::tab() const { return workspaces_->tab(); }

void MainWindow::keepLayout() {
  workspaces_->keepSplit();
  preferences_.setLayout(saveGeometry(), saveState());
}

void MainWindow::askForConsent() {
  for (const std::filesystem::path& manifest : controller_.tiling().untrusted()) {
    QMessageBox box(QMessageBox::Warning, tr("Trust this kernel?"),
                    tr("This session uses the kernel %1.\n\nUsing it compiles and runs its code, "
                       "with your rights. Do you trust it?")
                        .arg(toQt(manifest.string())),
                    QMessageBox::Yes | QMessageBox::No, this);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::No);
    if (box.exec() == QMessageBox::Yes) controller_.tiling().addKernel(manifest, /*isQuiet=*/true);
  }
}

void MainWindow::copyCommand() {
  const std::string command = controller_.commandFor(workspaces_->tab());
  if (command.empty())
    return emit controller_.informed(tr("There is nothing to copy on this tab yet."));
  QApplication::clipboard()->setText(toQt(command));
  emit controller_.informed(tr("Copied: %1").arg(toQt(command)));
}

void MainWindow::exportView() {
  const auto path =
      chooseFile_(FileUse::Save, tr("Export"), tr("Picture (*.svg *.png *.pdf)"), "view.svg");
  if (path.empty()) return;
  controller_.exporter().writePicture(path, [this](const std::string& format) {
    return renderPage(*pages_->currentWidget(), format);
  });
}

void MainWindow::writeStaticModel() {
  const auto folder = chooseFile_(FileUse::OpenFolder, tr("A folder for the static model"), {}, {});
  if (folder.empty()) return;
  controller_.fixing().write(folder);
  workspaces_->show(Tab::StaticModel);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  const QList<QUrl> urls = event->mimeData()->urls();
  if (urls.size() == 1 && urls.front().isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  const std::filesystem::path path = event->mimeData()->urls().value(0).toLocalFile().toStdString();
  // Later, so that a question does not hold up the program that it was dragged from.
  QMetaObject::invokeMethod(
      this, [this, path] { open(path); }, Qt::QueuedConnection);
}

void MainWindow::save(bool asksForName) {
  std::filesystem::path path = controller_.session().file;
  if (asksForName || path.empty())
    path =
        chooseFile_(FileUse::Save, tr("Save the session"), tr("Session (*.json)"), "session.json");
  if (path.empty()) return;
  if (!path.has_extension() && path != controller_.session().file) {
    // The dialog has asked about replacing only the name that was typed.
    if (const auto named = std::filesystem::path(path).concat(".json");
        !std::filesystem::exists(named))
      path = named;
  }
  controller_.save(path);
}

bool MainWindow::mayDiscard() {
  if (!controller_.hasUnsavedWork()) return true;
  const auto answer = QMessageBox::question(
      this, tr("Tilescope"), tr("Save this session first? Its trials are stored either way."),
      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  if (answer == QMessageBox::Save) save(false);
  return answer == QMessageBox::Discard || !controller_.hasUnsavedWork();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(mayDiscard());
  if (!event->isAccepted()) return;
  controller_.stop();
  keepLayout();
}

}  // namespace tilescope

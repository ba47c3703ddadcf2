#include <QActionGroup>
#include <QMenuBar>
#include <QMessageBox>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>

#include "base/version.h"
#include "gui/graph/graph_pane.h"
#include "gui/main_window.h"
#include "gui/panels/devices_dialog.h"
#include "gui/panels/docks.h"
#include "gui/panels/find_field.h"
#include "gui/panels/target_bar.h"
#include "gui/state/exporter.h"
#include "gui/state/fix_controller.h"
#include "gui/state/run_controller.h"
#include "gui/state/tiling_controller.h"
#include "gui/state/timing_controller.h"
#include "gui/workspaces.h"

namespace tilescope {
namespace {

/// With `showsText`, beside its icon.
void addButton(QToolBar& toolBar, const char* icon, QAction* action, bool showsText = false) {
  action->setIcon(iconNamed(icon));
  // Chinese gives the menu's key in brackets.
  if (showsText) action->setIconText(action->text().section('(', 0, 0).remove('&'));
  toolBar.addAction(action);
  if (showsText)
    qobject_cast<QToolButton*>(toolBar.widgetForAction(action))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

}  // namespace

QAction* MainWindow::addTo(QMenu& menu, const QString& text, const QKeySequence& keys,
                           const std::function<void()>& act,
                           const std::function<bool()>& isPossible) {
  QAction* action = menu.addAction(text, keys, this, act);
  action->setObjectName(QString(text).remove('&').remove(u'…'));
  if (!isPossible) return action;
  const auto enable = [action, isPossible] { action->setEnabled(isPossible()); };
  connect(&controller_, &Controller::busyChanged, action, enable);
  connect(&controller_.tiling(), &TilingController::tilingChanged, action, enable);
  enable();
  return action;
}

void MainWindow::addFileActions(QToolBar& toolBar) {
  QMenu& menu = *menuBar()->addMenu(tr("&File"));
  const auto hasGraph = [this] { return controller_.analysis() != nullptr; };
  const auto hasWork = [this] {
    return controller_.analysis() != nullptr || !controller_.session().trials().empty();
  };
  const auto exporting = [this](void (Exporter::*write)(const std::filesystem::path&),
                                const QString& filter, const QString& name) {
    return [=, this] {
      const auto path = chooseFile_(FileUse::Save, tr("Export"), filter, name);
      if (!path.empty()) (controller_.exporter().*write)(path);
    };
  };
  addButton(toolBar, "open",
            addTo(menu, tr("&Open…"), QKeySequence::Open, [this] { chooseAndOpen(); }));
  addTo(menu, tr("Open dump &folder…"), {}, [this] {
    open(chooseFile_(FileUse::OpenFolder, tr("Open a folder of GE dumps"), {}, {}));
  });
  QMenu* recent = menu.addMenu(tr("Open r&ecent"));
  connect(recent, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const QString& file : preferences_.recentFiles()) {
      recent->addAction(QString(file).replace("&", "&&"), this,
                        [this, file] { open(file.toStdString()); });
    }
  });
  addTo(menu, tr("Add a &kernel…"), {}, [this] {
    open(chooseFile_(FileUse::Open, tr("Add a kernel"), tr("Manifest (*.toml)"), {}));
  });
  addTo(
      menu, tr("Re&load"), QKeySequence::Refresh, [this] { controller_.reload(); }, hasGraph);
  addButton(toolBar, "save",
            addTo(
                menu, tr("&Save session"), QKeySequence::Save, [this] { save(false); }, hasWork));
  addTo(
      menu, tr("Save session &as…"), QKeySequence::SaveAs, [this] { save(true); }, hasWork);
  menu.addSeparator();
  addButton(toolBar, "report",
            addTo(menu, tr("Export &report…"), QKeySequence("Ctrl+E"),
                  exporting(&Exporter::writeReport, tr("Report (*.html *.pdf *.md *.csv *.json)"),
                            "report.html"),
                  hasWork));
  addTo(
      menu, tr("&Write the static model…"), QKeySequence("Ctrl+Shift+E"),
      [this] { writeStaticModel(); }, [this] { return controller_.fixing().canFix(); });
  addTo(menu, tr("Export &cut…"), {},
        exporting(&Exporter::writePartition,
                  tr("GE dump, DOT, SVG or JSON (*.txt *.dot *.svg *.json)"), "cut.txt"),
        hasGraph);
  addTo(
      menu, tr("Export co&mparison…"), {},
      [this] {
        const auto other = chooseFile_(FileUse::Open, tr("The earlier session or graph"), {}, {});
        if (other.empty()) return;
        const auto path =
            chooseFile_(FileUse::Save, tr("Export"), tr("Report (*.html *.pdf *.md *.csv *.json)"),
                        "comparison.html");
        if (!path.empty()) controller_.exporter().writeComparison(other, path);
      },
      hasWork);
  addTo(menu, tr("Export &view…"), {}, [this] { exportView(); });
  menu.addSeparator();
  addTo(menu, tr("&Quit"), QKeySequence("Ctrl+Q"), [this] { close(); });
}

void MainWindow::addRunActions(QToolBar& toolBar) {
  RunController& runs = controller_.runs();
  const auto showDevices = [dialog = new DevicesDialog(controller_, this)] { dialog->show(); };
  const auto canRun = [&runs] { return runs.canRun(); };
  const auto tuning = [this, &runs](void (RunController::*start)()) {
    return [this, &runs, start] {
      workspaces_->show(Tab::Tuning);
      (runs.*start)();
    };
  };
  toolBar.addSeparator();
  addTargetChoices(toolBar, controller_, chooseFile_, showDevices);

  QMenu& menu = *menuBar()->addMenu(tr("&Run"));
  addButton(toolBar, "run",
            addTo(
                menu, tr("&Run"), QKeySequence("Ctrl+R"),
                [this, &runs] {
                  // Only these two tabs show what became of it.
                  if (workspaces_->tab() != Tab::Timeline) workspaces_->show(Tab::Tiling);
                  runs.run();
                },
                canRun),
            true);
  addButton(toolBar, "tune",
            addTo(menu, tr("&Tune"), QKeySequence("Ctrl+T"), tuning(&RunController::tune), canRun),
            true);
  addTo(menu, tr("Tune &all workloads"), QKeySequence("Ctrl+Shift+T"),
        tuning(&RunController::tuneAll), [&runs] { return runs.canTuneAll(); });
  addTo(
      menu, tr("Time the &model"), QKeySequence("Ctrl+M"), [this] { controller_.timing().time(); },
      [this] { return controller_.timing().canTime(); });
  addButton(toolBar, "stop",
            addTo(
                menu, tr("&Stop"), QKeySequence("Ctrl+."), [this] { controller_.stop(); },
                [this] { return controller_.isBusy(); }),
            true);
  menu.addSeparator();
  addTo(menu, tr("&Devices…"), {}, showDevices);
}

void MainWindow::addEditActions(QToolBar& toolBar) {
  QMenu& menu = *menuBar()->addMenu(tr("&Edit"));
  QAction* undo = controller_.edits().createUndoAction(this, tr("&Undo"));
  QAction* redo = controller_.edits().createRedoAction(this, tr("&Redo"));
  undo->setObjectName("Undo");
  redo->setObjectName("Redo");
  undo->setShortcut(QKeySequence::Undo);
  redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
  menu.addActions({undo, redo});
  addButton(toolBar, "undo", undo);
  addButton(toolBar, "redo", redo);
  menu.addSeparator();
  addTo(menu, tr("Copy as &command line"), QKeySequence("Ctrl+Shift+C"), [this] { copyCommand(); });
}

void MainWindow::addViewActions(QToolBar& toolBar, QMenu& menu) {
  constexpr double kZoomStep = 1.25;
  GraphView& view = graph_->view();
  auto* search = new FindField(controller_);
  connect(search, &QLineEdit::returnPressed, this, [this] {
    if (controller_.analysis() != nullptr && workspaces_->tab() != Tab::Compare)
      workspaces_->show(Tab::Graph);
  });
  toolBar.addSeparator();
  toolBar.addWidget(search);

  menuBar()->addMenu(&menu);
  addTo(menu, tr("&Find"), QKeySequence::Find, [search] {
    search->setFocus();
    search->selectAll();
  });
  addTo(menu, tr("Find &next"), Qt::Key_F3, [this] { controller_.findNext(); });
  addTo(menu, tr("Go to the &graph"), QKeySequence("Ctrl+G"), [this, &view] {
    if (controller_.analysis() != nullptr) workspaces_->show(Tab::Graph);
    view.setFocus();
  });
  menu.addSeparator();
  addTo(menu, tr("Zoom &in"), QKeySequence::ZoomIn, [&view] { view.zoomBy(kZoomStep); });
  addTo(menu, tr("Zoom &out"), QKeySequence::ZoomOut, [&view] { view.zoomBy(1 / kZoomStep); });
  addButton(toolBar, "fit",
            addTo(menu, tr("Fi&t"), QKeySequence("Ctrl+0"), [&view] { view.zoomToFit(); }));
  menu.addSeparator();
  const auto hasNode = [this] { return controller_.selectedNode() != kNone; };
  view.setContextMenuPolicy(Qt::ActionsContextMenu);
  view.addActions(
      {addTo(
           menu, tr("Trace &upstream"), QKeySequence("Ctrl+U"), [this] { controller_.trace(true); },
           hasNode),
       addTo(
           menu, tr("Trace &downstream"), QKeySequence("Ctrl+D"),
           [this] { controller_.trace(false); }, hasNode),
       addTo(
           menu, tr("Fo&cus"), QKeySequence("Ctrl+J"), [this] { controller_.focusOnSelection(); },
           [this] { return !controller_.selection().empty(); }),
       addTo(menu, tr("&Whole graph"), QKeySequence("Ctrl+Shift+J"),
             [this] { controller_.navigator().focusOn(std::nullopt); })});
  menu.addSeparator();
  addDocks(*this, *workspaces_, menu, controller_, view);
  addTo(menu, tr("Reset the docks"), {}, [this, usual = saveState()] {
    restoreState(usual);
    workspaces_->reopenDocks();
  });
  addAppearanceActions(menu);
}

void MainWindow::addAppearanceActions(QMenu& menu) {
  menu.addSeparator();
  QAction* dark = addTo(menu, tr("Dar&k theme"), {}, [this] {
    preferences_.setTheme(isDark(palette()) ? Theme::Light : Theme::Dark);
    applyTheme(preferences_.theme());
  });
  dark->setCheckable(true);
  dark->setChecked(preferences_.theme() == Theme::Dark);

  QMenu& languages = *menu.addMenu(tr("&Language"));
  auto* oneOf = new QActionGroup(this);
  for (const auto& [name, locale] :
       {std::pair("English", "en_US"), std::pair("简体中文", "zh_CN")}) {
    const auto choose = [this, chosen = QLocale(locale)] {
      if (chosen.language() == preferences_.language().language()) return;
      preferences_.setLanguage(chosen);
      keepLayout();
      emit languageChosen();
    };
    // The change would stop a search or an export.
    QAction* action = oneOf->addAction(
        addTo(languages, name, {}, choose, [this] { return !controller_.hasWorkToLose(); }));
    action->setCheckable(true);
    action->setChecked(QLocale(locale).language() == preferences_.language().language());
  }
}

void MainWindow::addHelpActions() {
  QMenu& menu = *menuBar()->addMenu(tr("&Help"));
  addTo(menu, tr("&Keys"), QKeySequence::HelpContents, [this] {
    QString rows;
    for (const QAction* action : findChildren<QAction*>()) {
      if (action->shortcut().isEmpty() || action->shortcutContext() != Qt::WindowShortcut) continue;
      rows += "<tr><td><b>" + action->shortcut().toString(QKeySequence::NativeText) +
              "</b>&nbsp;&nbsp;</td><td>" + action->iconText().toHtmlEscaped() + "</td></tr>";
    }
    QMessageBox::about(this, tr("Keys"), "<table>" + rows + "</table>");
  });
  addTo(menu, tr("&About"), {}, [this] {
    QMessageBox::about(this, tr("About"),
                       tr("Tilescope %1, under the Apache License 2.0. It uses Qt, under the LGPL, "
                          "and is not affiliated with Huawei.")
                           .arg(kVersion));
  });
}

}  // namespace tilescope

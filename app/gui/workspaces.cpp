#include "gui/workspaces.h"

#include <QActionGroup>
#include <QLayout>
#include <QMenu>
#include <QTabBar>
#include <QToolBar>

#include "gui/qt_text.h"

namespace tilescope {

Workspace workspaceOf(Tab tab) {
  return tab < Tab::Graph    ? Workspace::Start
         : tab < Tab::Causes ? Workspace::Model
         : tab < Tab::Tiling ? Workspace::Cut
                             : Workspace::Kernel;
}

Workspaces::Workspaces(QMainWindow& window, QTabWidget& pages, Preferences& preferences)
    : QObject(&window), window_(window), pages_(pages), preferences_(preferences) {
  connect(&pages, &QTabWidget::currentChanged, this, &Workspaces::arrange);
}

void Workspaces::addButtons(QToolBar& toolBar, QMenu& menu) {
  auto* oneOf = new QActionGroup(this);
  for (const auto& [workspace, name] : {std::pair(Workspace::Start, QT_TR_NOOP("Start")),
                                        {Workspace::Model, QT_TR_NOOP("Model")},
                                        {Workspace::Cut, QT_TR_NOOP("Cut")},
                                        {Workspace::Kernel, QT_TR_NOOP("Kernel")}}) {
    QAction* button = buttons_[workspace] = oneOf->addAction(tr(name));
    button->setObjectName(name + QString(" workspace"));
    button->setCheckable(true);
    button->setShortcut(QString("Ctrl+%1").arg(static_cast<int>(workspace) + 1));
    connect(button, &QAction::triggered, this,
            [this, chosen = workspace] { show(lastTabs_[chosen]); });
    menu.addAction(button);
    toolBar.addAction(button);
    QFont font = toolBar.font();
    font.setBold(true);
    toolBar.widgetForAction(button)->setFont(font);
  }
  toolBar.addSeparator();
  menu.addSeparator();
}

QDockWidget* Workspaces::addDock(const char* name, Qt::DockWidgetArea area, QWidget* content,
                                 std::set<Workspace> workspaces, QMenu& menu) {
  auto* dock = new QDockWidget(toQt(Message(name)));
  dock->setObjectName(name + QString(" dock"));
  dock->setFeatures(QDockWidget::DockWidgetMovable);
  dock->setWidget(content);
  // The window's own menu of docks would show one outside its workspace.
  dock->toggleViewAction()->setVisible(false);
  window_.addDockWidget(area, dock);
  QAction* toggle = menu.addAction(dock->windowTitle(), this, [this, dock](bool isOpen) {
    preferences_.setDockOpen(dock->objectName(), isOpen);
    arrange();
  });
  toggle->setObjectName("Show " + dock->objectName());
  toggle->setCheckable(true);
  docks_.push_back({dock, toggle, std::move(workspaces)});
  return dock;
}

void Workspaces::shareSide(QDockWidget& upper, QDockWidget& lower, double usualShare) {
  split_ = {&upper, &lower, usualShare};
}

void Workspaces::keepSplit() {
  if (!split_.isShown()) return;
  const double upper = split_.upper->height();
  preferences_.setSplit(upper / (upper + split_.lower->height()));
}

void Workspaces::restoreSplit() {
  if (!split_.isShown()) return;
  window_.layout()->activate();
  const int room = split_.upper->height() + split_.lower->height();
  const int upper = qRound(room * preferences_.split(split_.usualShare));
  window_.resizeDocks({split_.upper, split_.lower}, {upper, room - upper}, Qt::Vertical);
  window_.layout()->activate();
}

void Workspaces::reopenDocks() {
  for (const Dock& dock : docks_) preferences_.setDockOpen(dock.widget->objectName(), true);
  arrange();
  preferences_.setSplit(split_.usualShare);
  restoreSplit();
}

void Workspaces::setHasGraph(bool hasGraph) { buttons_[Workspace::Model]->setEnabled(hasGraph); }

void Workspaces::arrange() {
  keepSplit();
  const Tab shown = tab();
  const Workspace workspace = workspaceOf(shown);
  lastTabs_[workspace] = shown;
  // Hiding a tab may move the bar to another, so the present one is shown first.
  pages_.setTabVisible(pages_.currentIndex(), true);
  for (int page = 0; page < pages_.count(); ++page) {
    const bool belongs = workspaceOf(static_cast<Tab>(page)) == workspace;
    if (belongs != pages_.isTabVisible(page)) pages_.setTabVisible(page, belongs);
  }
  pages_.tabBar()->setVisible(workspace != Workspace::Start);
  buttons_[workspace]->setChecked(true);
  for (const Dock& dock : docks_) {
    dock.toggle->setChecked(preferences_.isDockOpen(dock.widget->objectName()));
    dock.toggle->setEnabled(dock.workspaces.contains(workspace));
    dock.widget->setVisible(dock.toggle->isEnabled() && dock.toggle->isChecked());
  }
  restoreSplit();
}

}  // namespace tilescope

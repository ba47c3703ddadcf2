#pragma once

#include <QDockWidget>
#include <QMainWindow>
#include <QTabWidget>

#include "gui/preferences.h"
#include "gui/state/controller.h"

namespace tilescope {

enum class Workspace : uint8_t { Start, Model, Cut, Kernel };

/// Shows only the tabs and the docks of the present tab's workspace.
class Workspaces final : public QObject {
  Q_OBJECT

 public:
  /// `pages` has every Tab, in order.
  Workspaces(QMainWindow& window, QTabWidget& pages, Preferences& preferences);

  void addButtons(QToolBar& toolBar, QMenu& menu);
  /// The menu gets a switch for it.
  QDockWidget* addDock(const char* name, Qt::DockWidgetArea area, QWidget* content,
                       std::set<Workspace> workspaces, QMenu& menu);
  /// Keeps the split between two docks of one side, which Qt loses while one of them is hidden.
  void shareSide(QDockWidget& upper, QDockWidget& lower, double usualShare);
  void reopenDocks();
  /// Notes in the preferences how the user has split that side.
  void keepSplit();

  Tab tab() const { return static_cast<Tab>(pages_.currentIndex()); }
  void show(Tab tab) { pages_.setCurrentIndex(static_cast<int>(tab)); }
  /// Model has nothing to show without one.
  void setHasGraph(bool hasGraph);
  void arrange();

 private:
  struct Dock {
    QDockWidget* widget;
    QAction* toggle;
    std::set<Workspace> workspaces;
  };

  struct Split {
    QDockWidget* upper = nullptr;
    QDockWidget* lower = nullptr;
    double usualShare = 0;

    bool isShown() const { return upper != nullptr && upper->isVisible() && lower->isVisible(); }
  };

  void restoreSplit();

  QMainWindow& window_;
  QTabWidget& pages_;
  Preferences& preferences_;
  std::vector<Dock> docks_;
  Split split_;
  std::map<Workspace, QAction*> buttons_;
  std::map<Workspace, Tab> lastTabs_ = {{Workspace::Start, Tab::Start},
                                        {Workspace::Model, Tab::Graph},
                                        {Workspace::Cut, Tab::Causes},
                                        {Workspace::Kernel, Tab::Tiling}};
};

Workspace workspaceOf(Tab tab);

}  // namespace tilescope

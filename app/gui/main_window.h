#pragma once

#include <QMainWindow>

#include "gui/preferences.h"
#include "gui/state/autosave.h"
#include "gui/state/controller.h"
#include "gui/state/file_watcher.h"
#include "gui/widgets/widgets.h"

namespace tilescope {

class GraphPane;
class Workspaces;

class MainWindow final : public QMainWindow {
  Q_OBJECT

 public:
  /// With no `chooseFile`, it uses the desktop's dialogs. The controller must outlive it.
  explicit MainWindow(Controller& controller, FileChooser chooseFile = {});
  ~MainWindow() override;

  /// A graph, a folder of dumps, a session, or a kernel's manifest.
  void open(const std::filesystem::path& path);
  /// Takes up the work of a window that is about to go.
  void resume(const Session& session, bool isUnsaved, Tab shown);
  Tab tab() const;

 signals:
  /// The preferences have it.
  void languageChosen();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void addCentre();
  // Defined in main_menus.cpp.
  void addFileActions(QToolBar& toolBar);
  void addEditActions(QToolBar& toolBar);
  void addAppearanceActions(QMenu& menu);
  void addRunActions(QToolBar& toolBar);
  void addViewActions(QToolBar& toolBar, QMenu& menu);
  void addHelpActions();
  QAction* addTo(QMenu& menu, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& act, const std::function<bool()>& isPossible = {});

  void save(bool asksForName);
  /// False if the user would rather keep their unsaved work open.
  bool mayDiscard();
  void chooseAndOpen();
  void showWhatWasOpened();
  void keepLayout();
  void addStatus();
  void showTitle();
  void askForConsent();
  void copyCommand();
  void exportView();
  void writeStaticModel();

  Controller& controller_;
  FileChooser chooseFile_;
  Preferences preferences_;
  Autosave autosave_;
  FileWatcher fileWatcher_;
  /// The file that is being opened by choice, and not read again.
  bool isOpening_ = false;
  GraphPane* graph_;
  QTabWidget* pages_ = nullptr;
  Workspaces* workspaces_ = nullptr;
};

}  // namespace tilescope

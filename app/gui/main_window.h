#pragma once

#include <QMainWindow>

#include "gui/controller.h"
#include "gui/widgets.h"

namespace tilescope {

class GraphView;
class TuningPage;

class MainWindow final : public QMainWindow {
  Q_OBJECT

 public:
  /// With no `chooseFile`, it uses the desktop's dialogs. The controller must outlive it.
  explicit MainWindow(Controller& controller, FileChooser chooseFile = {});

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void addCentre();
  void addFileActions(QToolBar& toolBar);
  void addRunActions(QToolBar& toolBar);
  void addViewActions(QToolBar& toolBar);
  void addStatus();
  QAction* addTo(QMenu& menu, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& act, const std::function<bool()>& isPossible = {});

  void open(const std::filesystem::path& path);
  void save(bool asksForName);
  /// False if the user would rather keep their unsaved work open.
  bool mayDiscard();
  void showTitle();

  Controller& controller_;
  FileChooser chooseFile_;
  GraphView* graph_;
  TuningPage* tuning_;
  QTabWidget* pages_ = nullptr;
};

}  // namespace tilescope

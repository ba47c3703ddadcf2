#pragma once

// Drives the real window with mouse and keyboard, and leaves screenshots in the working folder.

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSlider>
#include <QSpinBox>
#include <QTabWidget>
#include <QTest>
#include <QTimer>
#include <QToolBar>

#include "api/services.h"
#include "export/ge_export.h"
#include "gui/graph/graph_view.h"
#include "gui/main_window.h"
#include "gui/panels/devices_dialog.h"
#include "gui/state/exporter.h"
#include "gui/state/run_controller.h"
#include "gui/state/tiling_controller.h"
#include "gui/widgets/drawing_view.h"
#include "gui/widgets/table_view.h"
#include "gui/workspaces.h"
#include "support/command.h"
#include "support/support.h"

namespace tilescope {

class Window : public testing::Test {
 protected:
  Window() {
    window_.show();
    EXPECT_TRUE(QTest::qWaitForWindowExposed(&window_));
    window_.activateWindow();
    for (const TableView* view : window_.findChildren<TableView*>())
      new QAbstractItemModelTester(view->model(), view->model());
  }

  template <typename Widget>
  Widget& find(const char* name) {
    auto* widget = window_.findChild<Widget*>(name);
    if (widget == nullptr) throw std::runtime_error(std::string("no widget named ") + name);
    return *widget;
  }

  std::string label(const char* name) { return find<QLabel>(name).text().toStdString(); }
  const std::vector<Table::Row>& rows(const char* name) {
    return find<TableView>(name).table().rows;
  }
  std::set<std::string> dynamicNodes() const {
    return namesPlaced(*controller_.analysis(), Placement::Dynamic);
  }

  void settle() {
    ASSERT_TRUE(QTest::qWaitFor([&] { return !controller_.isBusy(); }, 120'000));
    QApplication::processEvents();
  }

  /// `path` is what the user then picks in the file dialog.
  void press(const char* name, const std::string& path = {}) {
    chosen_ = path;
    auto* action = window_.findChild<QAction*>(name);
    QWidget* button = action != nullptr ? find<QToolBar>("Main").widgetForAction(action)
                                        : &find<QAbstractButton>(name);
    if (button != nullptr) {
      reach(*button);
      QTest::mouseClick(button, Qt::LeftButton, {}, QPoint(8, button->height() / 2));
    } else if (usesOnlyWhatShows_) {
      chooseFromMenu(*action);
    } else {
      action->trigger();
    }
    settle();
  }

  void chooseFromMenu(QAction& action) {
    QMenuBar& bar = *window_.menuBar();
    for (QAction* title : bar.actions()) {
      QMenu& menu = *title->menu();
      if (!menu.actions().contains(&action)) continue;
      ASSERT_TRUE(action.isEnabled()) << action.text().toStdString();
      QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(title).center());
      ASSERT_TRUE(QTest::qWaitForWindowExposed(&menu));
      return QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(&action).center());
    }
    FAIL() << action.text().toStdString() << " is in no menu";
  }

  /// Qt also delivers events to a widget that no user could reach.
  void reach(const QWidget& widget) const {
    EXPECT_TRUE(!usesOnlyWhatShows_ || (widget.isVisible() && widget.isEnabled()))
        << widget.objectName().toStdString();
  }

  void type(const char* name, const char* text) {
    QWidget& editor = find<QWidget>(name);
    reach(editor);
    QTest::keyClick(&editor, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&editor, text);
    QTest::keyClick(&editor, Qt::Key_Return);
    settle();
  }

  void clickNode(const char* name, Qt::KeyboardModifiers modifiers = {}) {
    if (!find<GraphView>("Graph").isVisible()) showPage("Graph");
    auto& view = find<GraphView>("Graph");
    const BoxItem* item = view.itemOf(must(controller_.analysis()->graph().findNode(name)));
    ASSERT_NE(item, nullptr) << name;
    view.ensureVisible(item);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.mapFromScene(item->pos()));
    settle();
  }

  void clickRow(const char* name, int row, int column = 0) {
    auto& view = find<TableView>(name);
    reach(view);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      view.visualRect(view.model()->index(row, column)).center());
    settle();
  }

  void showPage(const QString& title) {
    auto& tabs = find<QTabWidget>("Pages");
    for (int i = 0; i < tabs.count(); ++i) {
      if (!tabs.tabText(i).startsWith(title)) continue;
      constexpr std::array kButtons = {"Start workspace", "Model workspace", "Cut workspace",
                                       "Kernel workspace"};
      press(kButtons[static_cast<size_t>(workspaceOf(static_cast<Tab>(i)))]);
      QTest::mouseClick(tabs.tabBar(), Qt::LeftButton, {}, tabs.tabBar()->tabRect(i).center());
      EXPECT_EQ(tabs.currentIndex(), i);
    }
    settle();
  }

  /// Picks from a drop-down list with the keyboard.
  void pick(const char* name, const QString& text, const std::string& path = {}) {
    chosen_ = path;
    auto& list = find<QComboBox>(name);
    reach(list);
    QTest::keyClick(&list, Qt::Key_F4);
    QTest::keyClick(list.view(), Qt::Key_Home);
    for (int row = 0; row < list.findText(text); ++row) QTest::keyClick(list.view(), Qt::Key_Down);
    QTest::keyClick(list.view(), Qt::Key_Return);
    settle();
  }

  std::vector<std::string> titlesIn(const char* name) {
    std::vector<std::string> titles;
    for (const Drawing& drawing : find<DrawingView>(name).drawings())
      titles.push_back(drawing.title.text());
    return titles;
  }

  void screenshot(const QString& name) {
    // A new size climbs the layouts one turn of the event loop at a time.
    QTest::qWait(20);
    EXPECT_TRUE(window_.grab().save(name + ".png"));
  }

  /// Answers the next question that the window asks.
  static void answerWith(QMessageBox::StandardButton button) {
    QTimer::singleShot(10, [button] {
      auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
      box != nullptr ? box->button(button)->click() : answerWith(button);
    });
  }

  /// Menus are then opened with the mouse, and a widget must be on screen to be used.
  bool usesOnlyWhatShows_ = false;
  /// So that no test inherits the docks or the files of another.
  bool hasUsualPreferences_ = (QSettings("tilescope", "window").clear(), true);
  TempFolder folder_;
  std::filesystem::path chosen_;
  api::Services services_{builtinOperators(), {folder_ / "t.db"}};
  Controller controller_{services_};
  MainWindow window_{controller_, [this](auto&&...) { return chosen_; }};
};

}  // namespace tilescope

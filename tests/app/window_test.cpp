// Drives the real window with mouse and keyboard, and leaves screenshots in the working folder.

#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollBar>
#include <QSlider>
#include <QSpinBox>
#include <QTabWidget>
#include <QTest>
#include <QTimer>
#include <QToolBar>

#include "gui/chart_view.h"
#include "gui/graph_view.h"
#include "gui/main_window.h"
#include "gui/table_view.h"
#include "report/exports.h"
#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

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
    if (button != nullptr)
      QTest::mouseClick(button, Qt::LeftButton, {}, QPoint(8, button->height() / 2));
    if (button == nullptr) action->trigger();
    settle();
  }

  void type(const char* name, const char* text) {
    QWidget& editor = find<QWidget>(name);
    QTest::keyClick(&editor, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&editor, text);
    QTest::keyClick(&editor, Qt::Key_Return);
    settle();
  }

  void clickNode(const char* name, Qt::KeyboardModifiers modifiers = {}) {
    auto& view = find<GraphView>("Graph");
    const NodeItem* item = view.itemOf(must(controller_.analysis()->graph().findNode(name)));
    ASSERT_NE(item, nullptr) << name;
    view.ensureVisible(item);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.mapFromScene(item->pos()));
    settle();
  }

  void clickRow(const char* name, int row) {
    auto& view = find<TableView>(name);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      view.visualRect(view.model()->index(row, 0)).center());
    settle();
  }

  void showPage(const QString& title) {
    auto& tabs = find<QTabWidget>("Pages");
    for (int i = 0; i < tabs.count(); ++i) {
      if (tabs.tabText(i) == title)
        QTest::mouseClick(tabs.tabBar(), Qt::LeftButton, {}, tabs.tabBar()->tabRect(i).center());
    }
    settle();
  }

  void screenshot(const QString& name) { EXPECT_TRUE(window_.grab().save(name + ".png")); }

  TempFolder folder_;
  std::filesystem::path chosen_;
  Workbench workbench_{builtinOperators(), folder_ / "t.db", localWorkerCommand()};
  Controller controller_{workbench_};
  MainWindow window_{controller_, [this](auto&&...) { return chosen_; }};
};

TEST_F(Window, GoesFromAModelToAReplay) {
  screenshot("empty");
  press("Open", example("recommender.onnx"));
  EXPECT_THAT(label("Summary"), HasSubstr("2 static, 1 dynamic"));
  EXPECT_EQ(rows("Clusters").size(), 3);

  for (int step = 0; step < 2; ++step)
    QTest::keyClick(&find<QSlider>("Threshold slider"), Qt::Key_Right);
  settle();
  EXPECT_EQ(find<QSpinBox>("Threshold").value(), 6);
  EXPECT_THAT(dynamicNodes(), Contains("popularity/count"));
  clickNode("popularity/log");
  EXPECT_THAT(label("Why dynamic"), HasSubstr("of size 5, is under the threshold"));
  screenshot("threshold");

  clickNode("user/pool");
  EXPECT_THAT(label("Workload"), HasSubstr("bind batch, history first"));
  type("Dimension batch", "64");
  type("Dimension history", "50");
  EXPECT_EQ(label("Workload"), "mean --shape 64,50,64 --axes 1 --dtype float32");
  press("Run on the CPU");
  type("cores", "4");
  press("Run on the CPU");
  ASSERT_EQ(rows("Trials").size(), 2);
  EXPECT_THAT(rows("Trials")[1].cells,
              testing::AllOf(Contains("ok"), Contains(HasSubstr("cores=4"))));
  EXPECT_EQ(rows("History").size(), 2);
  screenshot("trials");

  press("Save session", folder_ / "s.json");
  press("Export report", folder_ / "r.html");
  EXPECT_THAT(contentOf(folder_ / "r.html"), HasSubstr("cores=4"));
  const CommandResult replay =
      command({"replay", folder_ / "s.json", "--db", folder_ / "t.db", "--json"});
  EXPECT_EQ(replay.status, 0) << replay.err;
  EXPECT_EQ(replay.json()["trials"].size(), 2);
  EXPECT_EQ(replay.json()["partition"]["options"]["static_ops_lower_limit"], 6);
}

TEST_F(Window, KeepsWhatWasOpenAfterAnError) {
  press("Open", example("recommender.session.json"));
  const std::string summary = label("Summary");
  const std::string foreign = folder_.write("poem.onnx", "Roses are red");
  press("Open", foreign);
  EXPECT_EQ("tilescope: " + label("Error") + "\n", command({"inspect", foreign}).err);
  EXPECT_TRUE(find<QLabel>("Error").isVisible());
  screenshot("error");
  type("Dimension batch", "many");
  EXPECT_THAT(label("Error"), HasSubstr("'many' is not a size"));
  EXPECT_EQ(label("Summary"), summary);
  EXPECT_NE(controller_.picture(), nullptr);
}

TEST_F(Window, AsksBeforeLosingWork) {
  press("Open", example("recommender.onnx"));
  type("Threshold", "2");
  QTimer::singleShot(0, [] {
    qobject_cast<QMessageBox*>(QApplication::activeModalWidget())
        ->button(QMessageBox::Cancel)
        ->click();
  });
  EXPECT_FALSE(window_.close());
}

TEST_F(Window, PansZoomsAndFocuses) {
  press("Open", example("recommender.onnx"));
  auto& view = find<GraphView>("Graph");
  const double zoom = view.transform().m11();
  press("Zoom in");
  EXPECT_GT(view.transform().m11(), zoom);
  view.verticalScrollBar()->setValue(0);
  QTest::mousePress(view.viewport(), Qt::LeftButton, {}, {20, 200});
  QTest::mouseMove(view.viewport(), {20, 150});
  QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, {20, 150});
  EXPECT_EQ(view.verticalScrollBar()->value(), 50);

  clickNode("items/split");
  clickNode("items/gate", Qt::ControlModifier);
  press("Focus");
  EXPECT_THAT(namesOf(controller_.analysis()->graph(), controller_.picture()->nodes),
              ElementsAre("items/gate", "items/pool", "items/split", "items/spread"));
}

TEST_F(Window, ExplainsSweepsAndCompares) {
  press("Open", example("recommender.onnx"));
  clickRow("Remedies", 0);
  EXPECT_EQ(namesOf(controller_.analysis()->graph(), controller_.selection()), dynamicNodes());
  showPage("Compare");
  press("Pin this cut");
  showPage("Sweep");
  auto& chart = find<ChartView>("Sweep chart");
  QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.columnOf(1).center().toPoint());
  settle();
  EXPECT_EQ(find<QSpinBox>("Threshold").value(), 2);
  screenshot("sweep");
  showPage("Compare");
  ASSERT_EQ(rows("Differences").size(), 2);
  EXPECT_THAT(rows("Differences")[0].cells,
              testing::IsSupersetOf({"turned static", "price/negate"}));
  screenshot("compare");
  type("Find", "items/relu");
  press("Force dynamic");
  EXPECT_THAT(dynamicNodes(), Contains("items/relu"));
  showPage("Shapes");
  EXPECT_EQ(rows("Shapes").size(), controller_.analysis()->graph().tensors.size());
  showPage("Gears");
  press("Open requests", example("requests.csv"));
  EXPECT_THAT(label("Gear advice"), HasSubstr("--dynamic_dims="));
  screenshot("gears");
}

TEST_F(Window, FollowsDumpStagesAndChecksAgainstGe) {
  folder_.write("dumps/ge_proto_00001_AfterInfershape.txt", geDump("x Data | a Op x | b Op a"));
  const std::string before = folder_.write("dumps/ge_proto_00002_Before_DSP.txt",
                                           geDump("x Data | a Op x ? | b Op a | c Op b"));
  const std::string after =
      folder_.write("dumps/ge_proto_00003_After_DSP.txt",
                    must(geDumpOf(analyseFile(before, withOptions({{kThresholdOption, "1"}})))));
  press("Open dump folder", folder_ / "dumps");
  EXPECT_THAT(label("Summary"), HasSubstr("(exact)"));
  clickNode("a");
  showPage("Stages");
  press("Follow the selected node");
  EXPECT_EQ(label("Stage verdict"), "a turns dynamic at Before_DSP");
  screenshot("stages");
  showPage("Compare");
  press("Check against GE", after);
  ASSERT_EQ(rows("Differences").size(), 1);
  EXPECT_EQ(rows("Differences")[0].cells[0], "c");
}

}  // namespace
}  // namespace tilescope

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const QApplication application(argc, argv);
  return RUN_ALL_TESTS();
}

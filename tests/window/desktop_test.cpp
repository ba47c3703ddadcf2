// What a desktop program is expected to do.

#include <QClipboard>
#include <QDockWidget>
#include <QDropEvent>
#include <QHeaderView>
#include <QListWidget>
#include <QMimeData>
#include <QPlainTextEdit>

#include "base/files.h"
#include "gui/desktop.h"
#include "measure/trial_runner.h"
#include "window.h"

namespace tilescope {
namespace {

TEST_F(Window, StartsFromAnExampleOrADroppedFile) {
  auto& list = find<QListWidget>("Start");
  QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                    list.visualItemRect(list.item(1)).center());
  settle();
  EXPECT_THAT(label("Summary"), HasSubstr("2 static, 1 dynamic"));

  QMimeData files;
  files.setUrls(
      {QUrl::fromLocalFile(toQt(folder_.write("图 1.txt", geDump("输入 Data | 加 Op 输入"))))});
  QDragEnterEvent enter(QPoint(9, 9), Qt::CopyAction, &files, Qt::LeftButton, {});
  QDropEvent drop({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
  QApplication::sendEvent(&window_, &enter);
  QApplication::sendEvent(&window_, &drop);
  QApplication::processEvents();
  settle();
  clickNode("加");
  EXPECT_EQ(label("Node"), "加");
  EXPECT_THAT(Preferences().recentFiles().front().toStdString(), HasSubstr("图 1.txt"));
}

std::vector<std::string> visibleDocks(const QWidget& window) {
  std::vector<std::string> names;
  for (const QDockWidget* dock : window.findChildren<QDockWidget*>()) {
    if (dock->isVisible()) names.push_back(dock->windowTitle().toStdString());
  }
  return names;
}

TEST_F(Window, EachWorkspaceHasItsOwnDocksAndRemembersAClosedOne) {
  EXPECT_THAT(visibleDocks(window_), IsEmpty());
  press("Choose a file", example("recommender.onnx"));
  EXPECT_THAT(visibleDocks(window_), UnorderedElementsAre("Partition", "Outline", "Inspector"));
  press("Cut workspace");
  EXPECT_THAT(visibleDocks(window_), UnorderedElementsAre("Partition", "Clusters"));
  press("Kernel workspace");
  EXPECT_THAT(visibleDocks(window_), UnorderedElementsAre("Knobs", "Results"));
  press("Show Results dock");
  window_.close();

  Controller controller(services_);
  MainWindow next(controller);
  next.show();
  next.findChild<QAction*>("Kernel workspace")->trigger();
  EXPECT_THAT(visibleDocks(next), ElementsAre("Knobs"));
  next.findChild<QAction*>("Reset the docks")->trigger();
  EXPECT_THAT(visibleDocks(next), UnorderedElementsAre("Knobs", "Results"));
}

TEST_F(Window, TheOutlineKeepsItsHeightThroughTheOtherWorkspaces) {
  press("Open", example("recommender.onnx"));
  auto& outline = find<QDockWidget>("Outline dock");
  EXPECT_NEAR(outline.height(), find<QDockWidget>("Partition dock").height() * 2.0 / 3, 10);
  window_.resizeDocks({&outline}, {200}, Qt::Vertical);
  settle();
  const int height = outline.height();
  for (const char* workspace : {"Cut workspace", "Kernel workspace", "Model workspace"})
    press(workspace);
  EXPECT_NEAR(outline.height(), height, 2);
}

TEST_F(Window, ADragIsOneStepAndAFieldLeavesTheWindowItsKeysAndTheWheel) {
  press("Open", example("recommender.onnx"));
  ASSERT_TRUE(QTest::qWaitForWindowActive(&window_));
  auto& slider = find<QSlider>("Threshold slider");
  slider.setSliderDown(true);
  for (const int value : {9, 13, 21}) {
    slider.setSliderPosition(value);
    settle();
  }
  slider.setSliderDown(false);
  press("Undo");
  EXPECT_EQ(find<QSpinBox>("Threshold").value(), 4);

  auto& batch = find<QLineEdit>("Dimension batch");
  batch.setFocus();
  type("Dimension batch", "8");
  QTest::keyClick(&batch, Qt::Key_Z, Qt::ControlModifier);
  settle();
  EXPECT_THAT(controller_.analysis()->settings().binding.dims, IsEmpty());

  auto& threshold = find<QSpinBox>("Threshold");
  QWheelEvent turn({5, 5}, threshold.mapToGlobal(QPoint(5, 5)), {}, {0, 120}, {}, {},
                   Qt::NoScrollPhase, false);
  QApplication::sendEvent(&threshold, &turn);
  EXPECT_EQ(threshold.value(), 4);
  threshold.setFocus();
  QApplication::sendEvent(&threshold, &turn);
  EXPECT_EQ(threshold.value(), 5);
}

TEST_F(Window, TablesSortFilterAndCopy) {
  press("Open", example("recommender.onnx"));
  showPage("Causes");
  auto& view = find<TableView>("Clusters");
  view.sortByColumn(2, Qt::DescendingOrder);
  clickRow("Clusters", 0);
  EXPECT_EQ(
      controller_.selection().size(),
      std::ranges::max(controller_.analysis()->partition().clusters, {}, [](const Cluster& each) {
        return each.kind < ClusterKind::Known ? 0 : each.nodes.size();
      }).nodes.size());

  ASSERT_TRUE(QTest::qWaitForWindowActive(&window_));
  QTest::keyClick(&view, Qt::Key_Slash);
  QTest::keyClicks(QApplication::focusWidget(), "DYNA");
  EXPECT_EQ(view.model()->rowCount(), 1);
  clickRow("Clusters", 0);
  QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("\tdynamic\t"));
  QTest::keyClick(&view, Qt::Key_Escape);
  EXPECT_EQ(view.model()->rowCount(), 3);
}

TEST_F(Window, UndoesKnobsSocsAndWorkloads) {
  showPage("Tiling");
  type("Typed workload", "mean --shape 400,50");
  type("cores", "3");
  pick("SoC", "Ascend910B1");
  type("Typed workload", "mean --shape 8,8");
  press("Undo");
  EXPECT_THAT(label("Workload"), HasSubstr("[400, 50]"));
  press("Undo");
  EXPECT_EQ(find<QComboBox>("SoC").currentText().toStdString(), kDefaultSoc);
  EXPECT_EQ(find<QSpinBox>("cores").value(), 3);
  press("Undo");
  EXPECT_EQ(find<QSpinBox>("cores").value(), 72);
}

TEST_F(Window, UnsavedWorkSurvivesACrash) {
  press("Open", example("recommender.onnx"));
  type("Threshold", "7");
  std::filesystem::path kept;
  ASSERT_TRUE(QTest::qWaitFor(
      [&] {
        for (const auto& file : std::filesystem::directory_iterator(dataFolder() / "unsaved")) {
          if (file.path().extension() == ".json") kept = file;
        }
        return !kept.empty();
      },
      60'000));
  EXPECT_THAT(Autosave::abandonedWork(), IsEmpty());
  // A crash leaves the file, with no live process behind its lock.
  std::filesystem::copy(kept, kept.parent_path() / "crashed.json");

  Controller controller(services_);
  MainWindow next(controller);
  auto& list = *next.findChild<QListWidget*>("Start");
  emit list.itemClicked(list.item(1));
  ASSERT_TRUE(QTest::qWaitFor([&] { return controller.analysis() != nullptr; }, 60'000));
  EXPECT_EQ(controller.analysis()->partition().options.staticOpsLowerLimit, 7);
  EXPECT_TRUE(controller.hasUnsavedWork());
}

TEST_F(Window, ChangesItsLanguageWithTheSameWorkOpen) {
  Preferences().setLanguage(QLocale::English);
  const Desktop desktop(services_);
  const auto wait = [&] {
    QApplication::processEvents();
    ASSERT_TRUE(QTest::qWaitFor([&] { return !desktop.controller().isBusy(); }, 120'000));
  };
  const auto trigger = [&](const char* name) {
    desktop.window().findChild<QAction*>(name)->trigger();
    wait();
  };
  desktop.window().open(example("recommender.onnx"));
  wait();
  desktop.window().findChild<QSpinBox*>("Threshold")->setValue(7);
  wait();
  trigger("Cut workspace");
  for (const auto& [language, title] : {std::pair("简体中文", "切分"), {"English", "Cut"}}) {
    trigger(language);
    EXPECT_EQ(desktop.window().findChild<QAction*>("Cut workspace")->text(), title);
    EXPECT_EQ(desktop.window().tab(), Tab::Causes);
    EXPECT_EQ(desktop.window().findChild<QSpinBox*>("Threshold")->value(), 7);
    EXPECT_TRUE(desktop.window().isWindowModified());
  }
}

TEST_F(Window, ClosesDuringASearchAndKeepsItsTrials) {
  showPage("Tiling");
  type("Typed workload", "mean --shape 2048,1024");
  pick("Strategy", "Exhaustive");
  find<QAction>("Tune").trigger();
  ASSERT_TRUE(
      QTest::qWaitFor([&] { return controller_.runs().liveTuning().has_value(); }, 120'000));
  EXPECT_TRUE(window_.close());
  controller_.finishAll();
  const std::vector<Trial> trials = must(services_.runner().history({}));
  EXPECT_THAT(trials, testing::AllOf(Not(IsEmpty()),
                                     testing::Each(testing::Field(&Trial::phase, "screen"))));
}

TEST_F(Window, AsksBeforeUsingASessionsKernel) {
  const std::string session = folder_ / "s.json";
  ASSERT_EQ(command({"run", example("rmsnorm/rmsnorm.toml"), "--shape", "4,8", "--session", session,
                     "--db", folder_ / "t.db"})
                .status,
            0);
  for (const auto answer : {QMessageBox::No, QMessageBox::Yes}) {
    answerWith(answer);
    press("Open", session);
    EXPECT_EQ(services_.operators().find("rmsnorm").has_value(), answer == QMessageBox::Yes);
  }
  showPage("Tiling");
  type("Typed workload", "rmsnorm --shape 4096,768");
  type("rows_per_tile", "3");
  EXPECT_THAT(titlesIn("Edited tiling"),
              ElementsAre(HasSubstr("UB of one core: 45 KiB"), "Work per core"));
  press("Run");
  EXPECT_THAT(rows("Trials").back().cells, Contains("ok"));
  screenshot("own_kernel");
}

TEST_F(Window, ShowsWhatAKernelPrintsOnTheEmulator) {
  folder_.write(
      "k.asc",
      "__global__ __aicore__ void k(GM_ADDR x, GM_ADDR y) { printf(\"core %d\\n\", block_idx); }");
  press("Add a kernel", folder_.write("k.toml",
                                      "name = 'k'\nsources.ascend_c = 'k.asc'\ninputs.x = "
                                      "4\noutputs.y = 4\nlaunch.blocks = 2\n"));
  showPage("Tiling");
  pick("Device", "ascend_emu");
  type("Typed workload", "k --shape 4");
  EXPECT_FALSE(find<QPlainTextEdit>("Kernel output").isVisible());
  press("Run");
  EXPECT_EQ(find<QPlainTextEdit>("Kernel output").toPlainText(), "core 0\ncore 1\n");
  screenshot("kernel_output");
}

}  // namespace
}  // namespace tilescope

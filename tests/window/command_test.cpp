// Each tab's copied command, run by a shell, gives what the tab shows.

#include <QClipboard>

#include "support/shell.h"
#include "window.h"

namespace tilescope {
namespace {

class Copied : public Window {
 protected:
  Copied() {
    press("Open", folder_.write("my model.onnx", contentOf(example("recommender.onnx"))));
    type("Threshold", "2");
  }

  std::string commandOnTab() {
    press("Copy as command line");
    return QApplication::clipboard()->text().toStdString();
  }

  std::string printed(const std::string& more = {}) {
    return outcomeOf(elsewhere_, commandOnTab() + more);
  }

  /// The terminal and the window show the same tables, so the one's text must hold the other's.
  void expectToPrint(const char* table) {
    ASSERT_THAT(rows(table), Not(IsEmpty())) << table;
    EXPECT_THAT(printed(), HasSubstr(find<TableView>(table).table().text())) << commandOnTab();
  }

  TempFolder elsewhere_;
};

TEST_F(Copied, GraphTab) {
  type("Dimension batch", "4");
  clickNode("items/pool");
  press("Force dynamic");
  showPage("Causes");
  showPage("Graph");
  expectToPrint("Clusters");
  EXPECT_THAT(printed(), HasSubstr(label("Summary")));
}

TEST_F(Copied, GraphTabWithTheTraitsOfASession) {
  folder_.write("traits.json", R"({"onnx": {"Relu": {"host": true}}})");
  must(shell(folder_, "tilescope partition my*.onnx --traits traits.json --session s.json"));
  answerWith(QMessageBox::Discard);
  press("Open", folder_ / "s.json");
  EXPECT_THAT(dynamicNodes(), Contains("items/relu"));
  showPage("Causes");
  showPage("Graph");
  expectToPrint("Clusters");
}

TEST_F(Copied, StaticModelTab) {
  answerWith(QMessageBox::Discard);
  press("Open", example("speech.onnx"));
  type("Dimension tokens", "12");
  showPage("Static model");
  type("Values of inputs", "pace=1");
  type("Split at", "expand/weights; encoder/layer1/skip");
  expectToPrint("Pieces");
  press("Write", folder_ / "static");
  expectToPrint("Pieces");
  expectToPrint("Rewrites");
}

TEST_F(Copied, TilingTab) {
  clickNode("items/pool");
  showPage("Tiling");
  pick("SoC", "Ascend910B1");
  type("cores", "3");
  expectToPrint("Plan");
  type("Typed workload", "broadcast --shape n,1 --to n,32 --dtype uint8");
  expectToPrint("Plan");
}

TEST_F(Copied, TuningTab) {
  clickNode("items/split");
  showPage("Tuning");
  pick("Strategy", "Random");
  type("Trial budget", "3");
  press("Tune");
  // The command finds the window's trials in the database, and so gives the very same times.
  expectToPrint("Finalists");
  EXPECT_THAT(commandOnTab(), HasSubstr("--strategy random --trials 3"));

  pick("Device", "ascend_emu");
  press("Tune all workloads");
  EXPECT_THAT(printed(), HasSubstr(fmt::format("Tuned {0} of {0}", rows("Workloads").size())));
}

TEST_F(Copied, ProfileTab) {
  showPage("Profile");
  press("Import a profile", example("made_up_profile.csv"));
  expectToPrint("Profiled clusters");
}

TEST_F(Copied, ShapesTab) {
  type("Dimension batch", "4");
  showPage("Shapes");
  expectToPrint("Shapes");
}

TEST_F(Copied, SweepTab) {
  showPage("Sweep");
  type("Cost of a dynamic node", "3");
  Table shown = find<TableView>("Sweep").table();
  ASSERT_THAT(shown.rows, Not(IsEmpty()));
  // The first column holds buttons.
  shown.columns.erase(shown.columns.begin());
  for (Table::Row& row : shown.rows) row.cells.erase(row.cells.begin());
  EXPECT_THAT(printed(), HasSubstr(shown.text()));
}

TEST_F(Copied, CompareTab) {
  type("Dimension batch", "4");
  showPage("Compare");
  press("Pin this cut");
  // The pinned side keeps a binding that the present one has lost.
  type("Dimension batch", "-1");
  type("Threshold", "6");
  expectToPrint("Differences");
  press("Compare with a file", example("recommender.session.json"));
  expectToPrint("Differences");
}

TEST_F(Copied, StagesTabAndTheCheckAgainstGe) {
  const std::string before = folder_.write("dumps/ge_proto_00002_Before_DSP.txt",
                                           geDump("x Data | a Op x ? | b Op a | c Op b"));
  const std::string after =
      folder_.write("dumps/ge_proto_00003_After_DSP.txt",
                    must(makeGeDump(analyseFile(before, withOptions({{kThresholdOption, "1"}})))));
  answerWith(QMessageBox::Discard);
  press("Open dump folder", folder_ / "dumps");
  clickNode("a");
  showPage("Stages");
  press("Follow the selected node");
  expectToPrint("Stages");
  showPage("Compare");
  press("Check against GE", after);
  expectToPrint("Differences");
}

TEST_F(Copied, GearsTab) {
  showPage("Gears");
  press("Open requests", example("requests.csv"));
  type("Budget", "3");
  type("Caps", "history=100");
  type("Multiples", "history=8");
  expectToPrint("Gears");
}

}  // namespace
}  // namespace tilescope

#include <QStatusBar>

#include "window.h"

namespace tilescope {
namespace {

class Fixing : public Window {
 protected:
  Fixing() { press("Open", folder_.write("speech.onnx", contentOf(example("speech.onnx")))); }

  void previewCause(const char* name) {
    const auto isMeant = [&](const Table::Row& row) {
      return join(row.cells, " ").find(name) != std::string::npos;
    };
    const auto row = std::ranges::find_if(rows("Causes"), isMeant);
    ASSERT_NE(row, rows("Causes").end()) << name;
    find<TableView>("Causes").scrollTo(find<TableView>("Causes").model()->index(
        static_cast<int>(row - rows("Causes").begin()), 0));
    clickRow("Causes", static_cast<int>(row - rows("Causes").begin()));
  }
};

TEST_F(Fixing, EachCauseHasAButtonThatPreviewsItsRewriteAndCanBeUndone) {
  previewCause("dimension tokens");
  EXPECT_THAT(dynamicNodes(), Not(Contains("encoder/layer1/query")));
  previewCause("spline1/find");
  EXPECT_THAT(window_.statusBar()->currentMessage().toStdString(), HasSubstr("into Where"));
  EXPECT_THAT(dynamicNodes(), Not(Contains("duration/spline2/pick")));
  screenshot("fix_preview");
  previewCause("expand/frames");
  EXPECT_THAT(window_.statusBar()->currentMessage().toStdString(), HasSubstr("into 3 pieces"));
  EXPECT_THAT(dynamicNodes(), IsEmpty());
  press("Undo");
  press("Undo");
  EXPECT_THAT(dynamicNodes(), Contains("duration/spline2/pick"));
}

TEST_F(Fixing, WritesTheStaticModelAndTheSessionKeepsHow) {
  type("Dimension tokens", "24");
  showPage("Static model");
  type("Caps of nodes", "expand/frames=300");
  EXPECT_THAT(rows("Pieces"), testing::SizeIs(1));
  press("Undo");
  type("Values of inputs", "pace=1");
  press("Write the static model", folder_ / "static");
  screenshot("fix_written");
  EXPECT_THAT(rows("Pieces"), testing::SizeIs(3));
  EXPECT_TRUE(std::filesystem::exists(folder_ / "static/speech_3_npu.onnx"));
  EXPECT_THAT(label("Static model advice"), HasSubstr("atc --framework=5"));

  press("Save session", folder_ / "s.json");
  press("Open", example("recommender.onnx"));
  press("Open", folder_ / "s.json");
  EXPECT_EQ(find<QLineEdit>("Values of inputs").text(), "pace=1");
}

TEST_F(Fixing, TimesTheOriginalBesideWhatItWrote) {
  type("Dimension tokens", "24");
  showPage("Static model");
  press("Write", folder_ / "static");
  press("Time both");
  screenshot("model_runs");
  ASSERT_THAT(rows("Model runs"), testing::SizeIs(2));
  for (const Table::Row& row : rows("Model runs")) EXPECT_THAT(row.cells, Contains("ok"));
}

TEST_F(Fixing, MeasuringACutOnTheCpuIsRefusedAndLeavesThePresentCut) {
  type("Dimension tokens", "24");
  const auto before = dynamicNodes();
  showPage("Sweep");
  clickRow("Sweep", static_cast<int>(rows("Sweep").size()) - 1);
  screenshot("sweep_measure");
  EXPECT_THAT(label("Error"), HasSubstr("only on an NPU"));
  EXPECT_EQ(dynamicNodes(), before);
}

}  // namespace
}  // namespace tilescope

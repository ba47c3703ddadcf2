// A user's kernel in the window: its verdict, its source and its timeline.

#include <QCheckBox>

#include "gui/widgets/source_view.h"
#include "gui/widgets/timeline_view.h"
#include "window.h"

namespace tilescope {
namespace {

void clickCall(TimelineView& view, size_t track, const char* name) {
  const auto& patches = view.drawings()[track].patches;
  const auto call = std::ranges::find(patches, name, &Drawing::Patch::label);
  ASSERT_NE(call, patches.end());
  const QRectF plot = view.plotOf(track);
  QTest::mouseClick(&view, Qt::LeftButton, {},
                    QPointF(plot.x() + (call->x + call->width / 2) * plot.width(),
                            plot.bottom() - (call->y + call->height / 2) * plot.height())
                        .toPoint());
}

class KernelJob : public Window {
 protected:
  KernelJob() {
    usesOnlyWhatShows_ = true;
    std::filesystem::copy(sourceFolder() / "resources/examples/scale", folder_.path());
    edit("for (int64_t i = 0; i < count; ++i) out.SetValue(i, 2 * in.GetValue(i));",
         "Muls(out, in, 2.0F, count);");
    press("Add a kernel", folder_ / "scale.toml");
    pick("Device", "ascend_emu");
    type("Typed workload", "scale --shape 16384");
  }

  void edit(const std::string& from, const std::string& to) {
    std::string source = contentOf(folder_ / "scale.asc");
    folder_.write("scale.asc", source.replace(source.find(from), from.size(), to));
  }
  SourceView& source(const char* name) { return dynamic_cast<SourceView&>(find<QWidget>(name)); }
};

TEST_F(KernelJob, FindsARaceMendsItAndReadsTheTimeline) {
  press("Run");
  EXPECT_THAT(label("Verdict"), testing::ContainsRegex("Passed on ascend_emu.* µs, estimated"));
  EXPECT_THAT(label("Verdict details"),
              testing::ContainsRegex("128 KiB in and out at .* GB/s, estimated. That is [0-9]+% of "
                                     "the 1.41 TB/s"));
  EXPECT_THAT(label("Advice"), HasSubstr("scale.asc:"));
  EXPECT_THAT(titlesIn("Counts"), Not(IsEmpty()));
  screenshot("verdict_passed");

  const std::string wait = "input.EnQue(in);\n    in = input.DeQue<float>();";
  edit(wait, "// no wait\n");
  press("Run");
  EXPECT_EQ(label("Verdict"), "Failed on ascend_emu");
  EXPECT_THAT(label("Verdict details"), HasSubstr("MTE2"));
  EXPECT_EQ(source("Source of the verdict").markedLine(), "Muls(out, in, 2.0F, count);");
  EXPECT_THAT(titlesIn("Counts"), IsEmpty());
  EXPECT_THAT(rows("Problems").at(0).cells[0], HasSubstr("missing flag"));
  screenshot("verdict_failed");
  showPage("Timeline");
  auto& view = find<TimelineView>("Timeline");
  EXPECT_THAT(view.drawings().front().dots, testing::SizeIs(1));
  screenshot("timeline_finding");

  edit("// no wait\n", wait);
  press("Run");
  EXPECT_THAT(view.drawings().front().dots, IsEmpty());
  press("Pin to compare");
  type("buffers", "2");
  EXPECT_EQ(find<QComboBox>("SoC").currentText(), "Ascend910B1");
  EXPECT_EQ(label("Tiling summary"), "Computed for Ascend910B1.");
  press("Run");
  EXPECT_THAT(titlesIn("Timeline"), ElementsAre(HasSubstr("buffers=1"), HasSubstr("buffers=2")));

  const double whole = view.shown().to;
  for (int step = 0; step < 5; ++step) QTest::keyClick(&view, Qt::Key_Plus);
  QTest::keyClick(&view, Qt::Key_Left);
  EXPECT_LT(view.shown().to - view.shown().from, whole / 5);
  clickCall(view, 1, "Muls");
  EXPECT_EQ(source("Source of the call").markedLine(), "Muls(out, in, 2.0F, count);");
  screenshot("timeline");

  press("Save session", folder_ / "s.json");
  press("Open", folder_ / "s.json");
  showPage("Timeline");
  EXPECT_THAT(titlesIn("Timeline"), ElementsAre(HasSubstr("buffers=2")));
  // The run that had the race is repeated too, with the mended source.
  const CommandResult replay =
      command({"replay", folder_ / "s.json", "--trust", "--db", folder_ / "t.db", "--json"});
  EXPECT_EQ(replay.status, 0) << replay.err;
  EXPECT_EQ(replay.json()["trials"].size(), 4);
}

TEST_F(KernelJob, ShowsTheLineThatDoesNotCompile) {
  edit("TPipe pipe;", "TPipe pipe = nothing;");
  press("Run");
  EXPECT_EQ(label("Verdict"), "Failed on ascend_emu");
  EXPECT_EQ(source("Source of the verdict").markedLine(), "TPipe pipe = nothing;");
  type("cores", "4");
  EXPECT_FALSE(find<QWidget>("Verdict card").isVisible());
}

TEST_F(Window, ShowsAMatMulAndTheSourceOfItsCalls) {
  showPage("Tiling");
  pick("Device", "ascend_emu");
  type("Typed workload", "matmul --m 512 --n 768 --k 256 --dtype float16");
  EXPECT_THAT(titlesIn("Edited tiling"), testing::SizeIs(testing::Ge(3)));
  screenshot("matmul");
  press("Run");
  showPage("Timeline");
  clickCall(find<TimelineView>("Timeline"), 0, "Mmad");
  EXPECT_THAT(
      dynamic_cast<SourceView&>(find<QWidget>("Source of the call")).markedLine().toStdString(),
      HasSubstr("Mmad("));
  screenshot("matmul_timeline");
}

}  // namespace
}  // namespace tilescope

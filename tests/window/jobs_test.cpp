// Whole jobs, each of which is saved, opened again and replayed in batch.

#include "gui/widgets/source_view.h"
#include "window.h"

namespace tilescope {
namespace {

class WholeJob : public Window {
 protected:
  WholeJob() { usesOnlyWhatShows_ = true; }

  void saveAndReopen() {
    press("Save session", folder_ / "work");
    press("Open", example("recommender.onnx"));
    press("Open", folder_ / "work.json");
    EXPECT_THAT(controller_.session().notes, IsEmpty());
  }

  nlohmann::json replay() const {
    const CommandResult result = command({"replay", folder_ / "work.json", "--db", folder_ / "t.db",
                                          "--json", kAnySlowdown, "--output", folder_ / "r.html"});
    EXPECT_EQ(result.status, 0) << result.err;
    return result.json();
  }
};

TEST_F(WholeJob, AppliesTheRemediesWritesTheModelAndTimesIt) {
  press("Open", folder_.write("speech.onnx", contentOf(example("speech.onnx"))));
  EXPECT_THAT(label("Main causes"), HasSubstr("tokens is free"));
  press("Try the best remedy");
  EXPECT_THAT(dynamicNodes(), IsEmpty());
  press("Write the static model", folder_ / "static");
  EXPECT_THAT(label("Static model advice"), HasSubstr("atc --framework=5"));
  const std::string cut = label("Summary");
  const size_t pieces = rows("Pieces").size();
  EXPECT_TRUE(std::filesystem::exists(folder_ / "static/speech_3_npu.onnx"));
  press("Time both");
  const std::vector<Table::Row> timed = rows("Model runs");
  ASSERT_THAT(timed, testing::SizeIs(2));
  for (const Table::Row& row : timed) EXPECT_THAT(row.cells, Contains("ok"));

  saveAndReopen();
  EXPECT_EQ(label("Summary"), cut);
  showPage("Static model");
  EXPECT_EQ(rows("Pieces").size(), pieces);
  showPage("Model runs");
  EXPECT_EQ(rows("Model runs").at(1).cells, timed[1].cells);
  EXPECT_EQ(replay()["model_runs"].size(), 2);
  EXPECT_THAT(contentOf(folder_ / "r.html"),
              testing::AllOf(HasSubstr("A static model was written"), HasSubstr("Whole models")));
}

TEST_F(WholeJob, TriesTheRemediesUntilAllIsStatic) {
  press("Open", example("recommender.onnx"));
  EXPECT_THAT(label("Static share"), HasSubstr("static by nodes"));
  EXPECT_THAT(label("Main causes"), HasSubstr("the input dimension batch is free"));
  const auto strip = find<DrawingView>("Cut strip").drawings().at(0);
  EXPECT_EQ(strip.patches.size(), 3);
  EXPECT_THAT(strip.x.ticks.back().label, HasSubstr("batch"));
  const auto before = dynamicNodes();
  press("Try the best remedy");
  EXPECT_LT(dynamicNodes().size(), before.size());
  press("Undo");
  EXPECT_EQ(dynamicNodes(), before);

  showPage("Causes");
  clickRow("Remedies", 0);
  EXPECT_THAT(dynamicNodes(), IsEmpty());
  EXPECT_EQ(label("No causes"), "The whole model is static.");
  EXPECT_THAT(label("Removed causes"), HasSubstr("select/find"));
  press("Restore the causes");
  EXPECT_THAT(dynamicNodes(), Contains("select/find"));
  type("Threshold", "-1");
  saveAndReopen();
  EXPECT_EQ(replay()["partition"]["options"]["static_ops_lower_limit"], -1);
}

TEST_F(WholeJob, OffersNoSampleSizeThatTheModelRefuses) {
  press("Open",
        folder_.write(
            "m.onnx",
            onnxBytes(
                R"(g (float[n] x) => (float y) <int64[2] s = {-1, 7919}> { y = Reshape(x, s) })")));
  EXPECT_THAT(label("Best remedy"), testing::StartsWith("Set a size for n:"));
  press("Try the best remedy");
  EXPECT_EQ(label("Removed causes"), "n taken as fixed");
}

TEST_F(WholeJob, KeepsARefusedSizeAndOffersOneThatWorks) {
  press("Open", folder_.write("m.onnx", onnxBytes(R"(
      g (float[1,1,h,8] x) => (float y) <float[4] twice = {1, 1, 32, 1}> {
        small = MaxPool <kernel_shape = [32, 1], strides = [32, 1]> (x)
        large = Resize(small, _, twice)
        y = Add(x, large) })")));
  type("Dimension h", "100");
  EXPECT_THAT(label("Error"), HasSubstr("(Add)"));
  EXPECT_EQ(find<QLineEdit>("Dimension h").text(), "100");
  screenshot("refused_size");
  press("Show the node");
  EXPECT_THAT(label("Placement"), testing::StartsWith("Add"));
  press("Try the nearest size");
  EXPECT_EQ(find<QLineEdit>("Dimension h").text(), "96");
  EXPECT_THAT(dynamicNodes(), IsEmpty());
  EXPECT_FALSE(find<QLabel>("Error").isVisible());
}

TEST_F(WholeJob, TheSavedExampleHasAFixATunedMatMulAndATimeline) {
  press("Open", example("speech.session.json"));
  EXPECT_THAT(controller_.session().notes, IsEmpty());
  EXPECT_THAT(label("Best remedy"), HasSubstr("expand/frames"));
  screenshot("example");
  showPage("Static model");
  EXPECT_THAT(rows("Pieces"), Not(IsEmpty()));
  showPage("Tuning");
  EXPECT_THAT(label("Search summary"), HasSubstr("matmul"));
  showPage("Timeline");
  EXPECT_THAT(titlesIn("Timeline"), ElementsAre(HasSubstr("matmul")));
  const CommandResult replayed = command({"replay", example("speech.session.json"), "--db",
                                          folder_ / "t.db", "--output", folder_ / "batch.html"});
  EXPECT_EQ(replayed.status, 0) << replayed.err;
  press("Export report", folder_ / "window.html");
  for (const char* report : {"batch.html", "window.html"}) {
    EXPECT_THAT(contentOf(folder_ / report),
                testing::AllOf(HasSubstr("A static model was written"),
                               HasSubstr("Each default against its best"),
                               HasSubstr("When the pipes of core 0 work")));
  }
}

TEST_F(WholeJob, KeepsTheProfileTheGearsAndThePinnedCut) {
  press("Open", example("recommender.onnx"));
  showPage("Profile");
  press("Import a profile", example("made_up_profile.csv"));
  EXPECT_TRUE(controller_.hasUnsavedWork());
  showPage("Gears");
  press("Open requests", example("requests.csv"));
  type("Budget", "3");
  const std::string gears = label("Gear advice");
  showPage("Compare");
  press("Pin this cut");
  type("Threshold", "2");
  const std::string comparison = label("Comparison");
  EXPECT_THAT(comparison, testing::ContainsRegex("% → .*% static, with Threshold: 2"));

  saveAndReopen();
  EXPECT_TRUE(find<GraphView>("Graph").isVisible());
  showPage("Profile");
  EXPECT_EQ(rows("Profiled clusters").size(), 3);
  showPage("Compare");
  EXPECT_EQ(label("Comparison"), comparison);
  showPage("Gears");
  EXPECT_EQ(find<QSpinBox>("Budget").value(), 3);
  EXPECT_EQ(label("Gear advice").substr(0, 60), gears.substr(0, 60));
  EXPECT_FALSE(controller_.hasUnsavedWork());
  replay();
  EXPECT_THAT(contentOf(folder_ / "r.html"),
              testing::AllOf(HasSubstr("--dynamic_dims"), HasSubstr("Where the time goes"),
                             HasSubstr("with Threshold: 2")));
}

TEST_F(WholeJob, BreaksAKnobOfAMatMulMendsItAndTunesIt) {
  press("Open", example("recommender.onnx"));
  clickNode("items/project");
  press("Tile this node");
  pick("Device", "ascend_emu");
  type("base_k", "2048");
  EXPECT_THAT(label("Plan notes"), HasSubstr("must fit in L0"));
  EXPECT_THAT(titlesIn("Edited tiling"), Not(IsEmpty()));
  screenshot("refused");
  press("Try the nearest value");
  EXPECT_EQ(label("Tiling summary"), "Computed for Ascend910B3.");
  press("Reset to defaults");
  showPage("Tuning");
  type("Trial budget", "6");
  press("Tune");
  press("Adopt");
  press("Run");
  const Config config = controller_.tiling().current()->config;
  const std::string verdict = label("Verdict");

  saveAndReopen();
  showPage("Tiling");
  EXPECT_EQ(controller_.tiling().current()->config, config);
  EXPECT_EQ(label("Verdict"), verdict);
  EXPECT_TRUE(find<QLabel>("Verdict").isVisible());
  showPage("Tuning");
  EXPECT_THAT(titlesIn("Search plots"), ElementsAre("Screening, estimated by ascend_emu"));
  showPage("Timeline");
  EXPECT_THAT(titlesIn("Timeline"), ElementsAre(HasSubstr("matmul")));
  EXPECT_FALSE(controller_.hasUnsavedWork());
  EXPECT_THAT(replay()["trials"], Not(IsEmpty()));
}

}  // namespace
}  // namespace tilescope

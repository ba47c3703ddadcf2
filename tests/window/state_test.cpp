// The window asks for what the command line does, and never waits on its own thread.

#include "gui/state/comparison_controller.h"
#include "support/shell.h"
#include "window.h"

namespace tilescope {
namespace {

TEST_F(Window, TunesOnTheCpuForTheCpuUnlessASocIsChosen) {
  showPage("Tiling");
  type("Typed workload", "mean --shape 64,300");
  type("Trial budget", "2");
  press("Tune");
  pick("SoC", "Ascend910B1");
  press("Tune");
  EXPECT_EQ(controller_.session().tunings.at(0).spec.run.soc, "host");
  EXPECT_EQ(controller_.session().tunings.at(1).spec.run.soc, "Ascend910B1");
}

TEST_F(Window, ASearchKeepsTheKnobsThatWereSetByHandButNotAdoptedOnes) {
  showPage("Tiling");
  type("Typed workload", "mean --shape 64,300");
  type("cores", "3");
  type("Trial budget", "4");
  press("Tune");
  for (const ScreeningResult& each : controller_.session().tunings.at(0).tuning.screened)
    EXPECT_EQ(each.config.choice("cores"), "3");
  press("Adopt");
  press("Tune");
  EXPECT_THAT(controller_.session().tunings.at(1).spec.run.config.values, IsEmpty());
}

TEST_F(Window, TuningAWholeGraphReadsAManifestAgain) {
  writeDoublingKernel(folder_, "twice", "for (int i = 0; i < n; ++i) y[i] = 2 * x[i];");
  folder_.write("twice/k.toml", "serves = ['Relu']\n" + contentOf(folder_ / "twice/k.toml"));
  press("Open", folder_.write("m.onnx", onnxBytes("g (float[8] x) => (float y) { y = Relu(x) }")));
  press("Add a kernel", folder_ / "twice/k.toml");
  must(shell(folder_, "sed -i 's/1, 2, 3/1, 2/' twice/k.toml"));
  press("Tune all workloads");
  EXPECT_EQ(controller_.session().tunings.at(0).tuning.plans, 2);
}

TEST_F(Window, StaysLiveWhileATilerCommandWorks) {
  // The tiler ends only once the GUI thread has gone on to write the file.
  const std::string go = folder_ / "go";
  folder_.write("k/tiler.sh", "until [ -e " + shellWord(go) + " ]; do sleep 0.02; done\n" +
                                  R"(echo '{"blocks": 7, "tiling": {"n": 1}}')");
  folder_.write("k/k.cpp", "");
  window_.open(
      folder_.write("k/k.toml",
                    "name = 'slow'\nsources.cpp = 'k.cpp'\ninputs.x = 'elements'\noutputs.y = "
                    "'elements'\ntiler.command = ['sh', 'tiler.sh']\n"));
  EXPECT_TRUE(controller_.isBusy());
  folder_.write("go", "");
  settle();
  EXPECT_EQ(must(must(controller_.tiling().current()).plan).blockDim, 7);
}

TEST_F(Window, SavingDoesNotReadTheModelAgain) {
  const std::string model = folder_.write("m.onnx", contentOf(example("recommender.onnx")));
  press("Open", model);
  std::filesystem::remove(model);
  press("Save session", folder_ / "s.json");
  EXPECT_THAT(contentOf(folder_ / "s.json"),
              HasSubstr(must(hashFile(example("recommender.onnx")))));
}

TEST_F(Window, AnEditDoesNotDropAFileThatIsBeingOpenedForComparison) {
  press("Open", example("recommender.onnx"));
  showPage("Compare");
  press("Pin this cut");
  controller_.comparison().compareWith(example("recommender.session.json"));
  emit controller_.analysisChanged();
  settle();
  EXPECT_THAT(label("Comparison"), HasSubstr("recommender.session.json"));
}

}  // namespace
}  // namespace tilescope

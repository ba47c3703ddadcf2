// From a model to a tuned kernel.

#include "window.h"

namespace tilescope {
namespace {

TEST_F(Window, GoesFromAModelToAReplay) {
  screenshot("empty");
  press("Open", example("recommender.onnx"));
  EXPECT_THAT(label("Summary"), HasSubstr("2 static, 1 dynamic"));
  showPage("Causes");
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
  EXPECT_EQ(label("Workload"), "mean [64, 50, 64] float32, axes 1");
  press("Run");
  type("cores", "4");
  press("Run");
  ASSERT_EQ(rows("Trials").size(), 2);
  EXPECT_THAT(rows("Trials")[1].cells,
              testing::AllOf(Contains("ok"), Contains(HasSubstr("cores=4"))));
  EXPECT_EQ(rows("History").size(), 2);
  screenshot("trials");

  press("Save session", folder_ / "s.json");
  press("Export report", folder_ / "r.html");
  EXPECT_THAT(contentOf(folder_ / "r.html"), HasSubstr("cores=4"));
  const CommandResult replay =
      command({"replay", folder_ / "s.json", "--db", folder_ / "t.db", "--json", kAnySlowdown});
  EXPECT_EQ(replay.status, 0) << replay.err;
  EXPECT_EQ(replay.json()["trials"].size(), 2);
  EXPECT_EQ(replay.json()["partition"]["options"]["static_ops_lower_limit"], 6);
}

TEST_F(Window, NoExportReplacesTheGraph) {
  const std::string model = contentOf(example("recommender.onnx"));
  const std::string path = folder_.write("model.html", model);
  press("Open", path);
  for (const char* action : {"Export report", "Export view", "Save session"}) {
    press(action, path);
    EXPECT_EQ(contentOf(path), model) << action;
    EXPECT_THAT(label("Error"), HasSubstr("model.html")) << action;
  }
}

TEST_F(Window, RedrawsATilingAsAKnobMoves) {
  press("Open", example("recommender.onnx"));
  showPage("Tiling");
  clickRow("Workloads", 0);
  EXPECT_THAT(label("Workload"), HasSubstr("split [512, 16, 256]"));
  const auto before = titlesIn("Edited tiling");
  press("Pin the default");
  type("rows_per_tile", "7");
  EXPECT_EQ(titlesIn("Pinned tiling"), before);
  EXPECT_THAT(titlesIn("Edited tiling"),
              ElementsAre("UB of one core: 28 KiB of 248 KiB", "Work per core",
                          "The input in tiles", HasSubstr("copied together")));
  EXPECT_EQ(find<DrawingView>("Edited tiling").tipAt({5, 35}), "input: 7168 B at 0");
  screenshot("tiling");
  press("Export tiling", folder_ / "t.h");
  EXPECT_THAT(contentOf(folder_ / "t.h"), HasSubstr("/*rows_per_tile=*/7"));

  press("Pin the default");
  type("Typed workload", "bincount --shape 100000 --bins 300000");
  EXPECT_THAT(titlesIn("Edited tiling"), Contains("The schedule that auto picks"));
  screenshot("regions");
  pick("schedule", "full_load");
  EXPECT_THAT(label("Tiling summary"), HasSubstr("Refused: UB holds 55296"));

  type("Typed workload", "broadcast --shape n,1 --to n,32 --dtype uint8");
  EXPECT_THAT(label("Tiling summary"), HasSubstr("up to n = 1266"));
  type("buffers", "1");
  EXPECT_THAT(label("Tiling summary"), HasSubstr("up to n = 1890"));
  screenshot("symbolic");
  type("Typed workload", "mean 4,50");
  EXPECT_THAT(label("Error"), HasSubstr("type a workload as"));
}

TEST_F(Window, OffersExamplesUntilAWorkloadIsChosen) {
  showPage("Tiling");
  const std::vector<Table::Row> examples = rows("Examples");
  ASSERT_THAT(examples, testing::SizeIs(5));
  for (int row = 0; row < std::ssize(examples); ++row) {
    clickRow("Examples", row);
    EXPECT_EQ(find<QLineEdit>("Typed workload").text().toStdString(), examples[row].cells.back());
    EXPECT_TRUE(controller_.runs().canRun());
    EXPECT_FALSE(find<TableView>("Examples").isVisible());
    press("Undo");
  }
}

TEST_F(Window, DrawsByHowMuchARefusedTilingOverflows) {
  showPage("Tiling");
  type("Typed workload", "split --shape 8192,256 --axis 1 --sizes 64,192");
  type("cores", "8");
  type("rows_per_tile", "100");
  screenshot("overflow");
  const Drawing ub = find<DrawingView>("Edited tiling").drawings().at(0);
  EXPECT_EQ(ub.title.text(), "UB of one core: 400 KiB of 248 KiB");
  EXPECT_EQ(ub.patches.back().tone, Drawing::Tone::Alert);
  EXPECT_EQ(ub.patches.back().label, "152 KiB too much");
  EXPECT_NEAR(ub.patches.back().x, 248.0 / 400, 1e-9);
  EXPECT_THAT(titlesIn("Nearest tiling"), Contains("UB of one core: 248 KiB of 248 KiB"));
  press("Try the nearest value");
  EXPECT_EQ(find<QSpinBox>("rows_per_tile").value(), 62);
  EXPECT_THAT(titlesIn("Nearest tiling"), IsEmpty());
}

TEST_F(Window, RunsOnAChosenDeviceAndShowsItsCounts) {
  showPage("Tiling");
  type("Typed workload", "mean --shape 1000,3000 --dtype float16");
  pick("Device", "Devices…");
  auto& dialog = *window_.findChild<DevicesDialog*>();
  clickRow("Devices", 1);
  press("Self-test");
  EXPECT_THAT(find<QPlainTextEdit>("Device log").toPlainText().toStdString(),
              HasSubstr("right; estimated at"));
  EXPECT_TRUE(dialog.grab().save("devices.png"));
  press("Use this device");
  EXPECT_EQ(find<QComboBox>("Device").currentText(), "ascend_emu");

  pick("SoC", "Platform file…",
       folder_.write("mine.ini",
                     "[version]\nSoC_version=Mine\nNpuArch=2201\n[SoCInfo]\nai_core_cnt=6\n["
                     "AICoreSpec]\nub_size=196608\n"));
  EXPECT_EQ(label("Tiling summary"), "Computed for Mine.");
  EXPECT_THAT(titlesIn("Counts"), IsEmpty());
  press("Run");
  EXPECT_THAT(titlesIn("Counts"), ElementsAre("Bytes copied, counted by ascend_emu"));
  screenshot("counts");
  type("cores", "5");
  EXPECT_THAT(titlesIn("Counts"), IsEmpty());
}

TEST_F(Window, TunesShowsTheSearchAndAdoptsAConfig) {
  press("Open", example("recommender.onnx"));
  clickNode("items/split");
  pick("SoC", "host");
  showPage("Tuning");
  type("Trial budget", "25");
  bool sawLivePlot = false;
  QObject::connect(&controller_.runs(), &RunController::tuningChanged, &window_,
                   [&] { sawLivePlot |= titlesIn("Search plots").size() == 1; });
  press("Tune");
  EXPECT_TRUE(sawLivePlot);
  EXPECT_THAT(label("Search summary"), HasSubstr("Screened 25 of"));
  EXPECT_EQ(titlesIn("Search plots").size(), 2);
  EXPECT_EQ(titlesIn("Heat map").size(), 1);
  screenshot("tuning");
  EXPECT_TRUE(find<DrawingView>("Heat map").grab().save("heat_map.png"));

  const Tuning tuning = controller_.session().tunings.at(0).tuning;
  clickRow("Finalists", 3);
  EXPECT_EQ(controller_.tiling().current()->config, tuning.finals[3].config);
  press("Adopt");
  EXPECT_EQ(controller_.tiling().current()->config,
            tuning.comparisons().front().recommended().config);
  EXPECT_EQ(rows("History").size(), 31);

  pick("Device", "ascend_emu");
  type("Trial budget", "2");
  press("Tune all workloads");
  EXPECT_EQ(rows("Tunings").size(), 1 + rows("Workloads").size());
  press("Export report", folder_ / "r.html");
  std::filesystem::copy_file(folder_ / "r.html", "tuning.html",
                             std::filesystem::copy_options::overwrite_existing);
}

TEST_F(Window, StoppingASearchKeepsItsTrials) {
  showPage("Tiling");
  type("Typed workload", "mean --shape 2048,1024");
  pick("Strategy", "Exhaustive");
  find<QAction>("Tune").trigger();
  ASSERT_TRUE(
      QTest::qWaitFor([&] { return controller_.runs().liveTuning().has_value(); }, 120'000));
  press("Stop");
  EXPECT_THAT(controller_.session().tunings, IsEmpty());
  EXPECT_THAT(label("Search summary"), HasSubstr("Stopped after"));
  EXPECT_THAT(titlesIn("Search plots"), Not(IsEmpty()));
  EXPECT_THAT(rows("History"), Not(IsEmpty()));
  EXPECT_TRUE(find<QAction>("Run").isEnabled());
}

TEST_F(Window, ColoursTheGraphByAProfile) {
  press("Open", example("recommender.onnx"));
  showPage("Profile");
  press("Import a profile", example("made_up_profile.csv"));
  EXPECT_THAT(label("Profile summary"), HasSubstr("1 of them match no node"));
  EXPECT_EQ(rows("Profiled clusters").size(), 3);
  clickRow("Profiled workloads", 0);
  EXPECT_THAT(label("Workload"), HasSubstr("split [512, 16, 256]"));
  screenshot("profile");
  showPage("Graph");
  EXPECT_THAT(label("Graph legend"), HasSubstr("imported"));
  screenshot("times");
  answerWith(QMessageBox::Discard);
  press("Open", example("recommender.onnx"));
  EXPECT_THAT(label("Graph legend"), Not(HasSubstr("imported")));
}

TEST_F(Window, KeepsWhatWasOpenAfterAnError) {
  press("Open", example("recommender.session.json"));
  const std::string summary = label("Summary");
  const std::string foreign = folder_.write("poem.onnx", "Roses are red");
  press("Open", foreign);
  EXPECT_EQ("tilescope: " + label("Error") + "\n", command({"inspect", foreign}).err);
  EXPECT_TRUE(find<QLabel>("Error").isVisible());
  press("Dismiss");
  EXPECT_FALSE(find<QLabel>("Error").isVisible());
  screenshot("error");
  type("Dimension batch", "many");
  EXPECT_THAT(label("Error"), HasSubstr("'many' is not a size"));
  EXPECT_EQ(label("Summary"), summary);
  EXPECT_NE(controller_.navigator().picture(), nullptr);
}

TEST_F(Window, AsksBeforeLosingWork) {
  press("Open", example("recommender.onnx"));
  type("Threshold", "2");
  answerWith(QMessageBox::Cancel);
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
  const auto shown = controller_.navigator().picture()->outline->nodesOf({kNone, Outline::kTop});
  EXPECT_THAT(namesOf(controller_.analysis()->graph(), {shown.begin(), shown.end()}),
              ElementsAre("items/gate", "items/pool", "items/split", "items/spread"));
}

TEST_F(Window, ExplainsSweepsAndCompares) {
  press("Open", example("recommender.onnx"));
  showPage("Causes");
  clickRow("Remedies", 0, 1);
  EXPECT_EQ(namesOf(controller_.analysis()->graph(), controller_.selection()), dynamicNodes());
  showPage("Compare");
  press("Pin this cut");
  showPage("Sweep");
  auto& chart = find<DrawingView>("Sweep chart");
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

TEST_F(Window, AsksWhichColumnGivesADimension) {
  press("Open",
        folder_.write("m.onnx", onnxBytes("g (float[d0,d1] x) => (float y) { y = Relu(x) }")));
  showPage("Gears");
  press("Open requests", folder_.write("requests.csv", "d0,width\n1,32\n2,64\n"));
  EXPECT_THAT(label("Gear advice"), HasSubstr("Choose the column"));
  EXPECT_EQ(find<QComboBox>("x[0]").currentText(), "d0");
  pick("x[1]", "width");
  EXPECT_THAT(label("Gear advice"), HasSubstr("--dynamic_dims=\"1,32;2,64\""));
  const Drawing& scatter = find<DrawingView>("Waste chart").drawings().at(1);
  ASSERT_EQ(scatter.dots.size(), 2);
  // Each request is the corner of its own gear.
  EXPECT_EQ(scatter.dots[1].at.x, scatter.lines[1].points[1].x);
  EXPECT_DOUBLE_EQ(scatter.dots[1].at.y, 2 * scatter.dots[0].at.y);
}

TEST_F(Window, FollowsDumpStagesAndChecksAgainstGe) {
  folder_.write("dumps/ge_proto_00001_AfterInfershape.txt", geDump("x Data | a Op x | b Op a"));
  const std::string before = folder_.write("dumps/ge_proto_00002_Before_DSP.txt",
                                           geDump("x Data | a Op x ? | b Op a | c Op b"));
  const std::string after =
      folder_.write("dumps/ge_proto_00003_After_DSP.txt",
                    must(makeGeDump(analyseFile(before, withOptions({{kThresholdOption, "1"}})))));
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

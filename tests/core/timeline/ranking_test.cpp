// Estimates as a user meets them: in trials, searches, the database, replay and traces.

#include "store/store.h"
#include "support/kernel_folder.h"
#include "support/shell.h"

namespace tilescope {
namespace {

class Estimates : public KernelFolder {
 protected:
  Estimates() : KernelFolder("resources/examples") {}

  nlohmann::json jsonOf(const std::string& line) const {
    return nlohmann::json::parse(
        must(shell(folder_, "tilescope " + line + " --json 2>/dev/null || true")));
  }
  nlohmann::json comparisonOf(const std::string& workload) const {
    return jsonOf("tune " + workload + " --device ascend_emu")["tunings"][0]["comparisons"][0];
  }
  void useAVectorCall() const {
    edit("scale/scale.asc",
         "for (int64_t i = 0; i < count; ++i) out.SetValue(i, 2 * in.GetValue(i));",
         "Muls(out, in, 2.0F, count);");
  }
};

TEST_F(Estimates, AreNeverCalledMeasurements) {
  const auto trial = jsonOf(
      "run mean --shape 96,1024 --device ascend_emu --warm --db t.db --session s.json")["trials"]
                                                                                       [0];
  EXPECT_EQ(trial["label"], "estimated");
  EXPECT_FALSE(trial.contains("median_us"));
  EXPECT_GT(trial["estimated_us"], 1.7);
  EXPECT_EQ(trial["estimate"]["cache"], "warm");
  EXPECT_EQ(trial["estimate"]["error"]["median"], 0.13);
  EXPECT_EQ(trial["estimate"]["borrowed"], nlohmann::json{"ReduceSum"});
  EXPECT_EQ(jsonOf("db list --db t.db")["trials"][0], trial);
  Database database = must(Database::open(folder_ / "t.db"));
  EXPECT_EQ(must(database.number("SELECT count(*) FROM estimates WHERE median_us IS NULL AND cache "
                                 "= 'warm' AND median_error = 0.13")),
            1);
  EXPECT_EQ(must(database.number("SELECT count(*) FROM best_results")), 0);
  for (const char* report : {"r.md", "r.csv", "r.html"}) {
    must(shell(folder_, std::string("tilescope report s.json --db t.db --output ") + report));
    EXPECT_THAT(contentOf(folder_ / report),
                testing::AllOf(HasSubstr("±13%"), HasSubstr("warm cache")));
  }
}

TEST_F(Estimates, RankOnlyGapsOfMoreThanATenth) {
  useAVectorCall();
  const auto slow = comparisonOf("scale/scale.toml --shape 262144 --trials 12");
  EXPECT_EQ(slow["ranking"], "faster");
  EXPECT_EQ(slow["recommended"], slow["best"]["config"]);
  EXPECT_LT(slow["best"]["estimated_us"].get<double>() * 1.1, slow["default"]["estimated_us"]);
  const auto close = comparisonOf(
      "mean --shape 4096,1024 --try rows_per_tile=8,16,20 --try cols_per_tile=1024 --try cores=48 "
      "--try buffers=2");
  EXPECT_EQ(close["ranking"], "tie");
  EXPECT_NE(close["best"]["config"], close["default"]["config"]);
  EXPECT_EQ(close["recommended"], close["default"]["config"]);
}

TEST_F(Estimates, DeclineToRankWhereTheModelIsBlind) {
  for (const auto& [workload, spot] :
       {std::pair("bincount --shape 5000 --bins 64", "atomics"),
        {"bincount --shape 5000 --bins 64 --soc Ascend950PR_9599", "simt"},
        {"mean --shape 960,50 --dtype float16", "ragged_rows"}}) {
    const auto comparison = comparisonOf(std::string(workload) + " --trials 5");
    EXPECT_EQ(comparison["ranking"], "declined");
    EXPECT_THAT(comparison["blind_spots"], Contains(spot));
    EXPECT_EQ(comparison["recommended"], comparison["default"]["config"]);
  }
}

TEST_F(Estimates, OrderTheSearchOfAnNpuAndJudgeItsSelfTest) {
  const std::string npu =
      " --device ascend:0 --db t.db --worker-command " + shellWord(join(workerOnFakeCann(), " "));
  const auto screened = jsonOf("tune mean --shape 96,256 --try cores=1,2,8,48 --trials 4" +
                               npu)["tunings"][0]["screened"];
  std::map<std::string, double> estimates;
  for (const Trial& trial :
       must(must(Store::open(folder_ / "t.db")).trials({.device = "ascend_emu"})))
    estimates[nlohmann::json::parse(compactJson(trial.config)).dump()] =
        trial.outcome.estimate->microseconds;
  ASSERT_GT(estimates.size(), 20);
  EXPECT_LE(estimates.at(screened[1]["config"].dump()), estimates.at(screened[2]["config"].dump()));
  const double slowest = estimates.at(screened[3]["config"].dump());
  EXPECT_GT(
      std::ranges::count_if(estimates, [&](const auto& each) { return each.second > slowest; }),
      std::ssize(estimates) / 2);
  EXPECT_THAT(must(shell(folder_, "tilescope devices --self-test" + npu)),
              testing::ContainsRegex("the model of mean.*estimated at"));
}

TEST_F(Estimates, FailAReplayWhenTheyRise) {
  const std::string slow = contentOf(folder_ / "scale/scale.asc");
  useAVectorCall();
  jsonOf("run scale/scale.toml --shape 65536 --device ascend_emu --session s.json");
  EXPECT_THAT(outcomeOf(folder_, "tilescope replay s.json --trust"), HasSubstr("status 0"));
  folder_.write("scale/scale.asc", slow);
  EXPECT_THAT(outcomeOf(folder_, "tilescope replay s.json --trust"),
              testing::AllOf(HasSubstr("its estimate has risen"), HasSubstr("status 1")));
}

TEST_F(Estimates, ATraceHasNestedSlicesWithTheirLinesAndArrows) {
  useAVectorCall();
  jsonOf("run scale/scale.toml --shape 8192 --knob buffers=2 --device ascend_emu --trace t.json");
  const std::string text = contentOf(folder_ / "t.json");
  EXPECT_LT(text.find("\"profilingType\":\"op\""), text.find('['));
  const auto trace = nlohmann::json::parse(text);
  EXPECT_EQ(trace["otherData"]["label"], "estimated");
  std::map<std::string, int64_t> counts;
  std::map<std::string, double> ends;
  double flagStart = 0;
  for (const auto& event : trace["traceEvents"]) {
    const std::string phase = event["ph"];
    ++counts[phase == "X"
                 ? event["name"].get<std::string>() + " " + event["args"]["code"].get<std::string>()
                 : phase];
    if (phase == "B") flagStart = event["ts"];
    if (phase == "E") {
      EXPECT_GT(event["ts"], flagStart) << event;
    }
    if (phase != "X") continue;
    double& end = ends[event["pid"].get<std::string>() + event["tid"].get<std::string>()];
    EXPECT_GE(event["ts"].get<double>(), end - 1e-6) << event;
    end = event["ts"].get<double>() + event["dur"].get<double>();
  }
  EXPECT_EQ(counts["Muls scale.asc:30"], 8192 / 128);
  EXPECT_TRUE(ends.contains("core3.veccore1MTE3"));
  EXPECT_GT(counts["s"], 64);
  EXPECT_EQ(counts["s"], counts["t"]);
  EXPECT_EQ(counts["B"], counts["E"]);
  EXPECT_THAT(outcomeOf(folder_, "tilescope run mean --shape 4,8 --trace t.json"),
              HasSubstr("only the emulator makes a timeline"));
}

TEST_F(Estimates, AKernelThatFailsHasNoneButItsTraceShowsWhere) {
  useAVectorCall();
  edit("scale/scale.asc", "input.EnQue(in);", "");
  edit("scale/scale.asc", "in = input.DeQue<float>();", "");
  EXPECT_FALSE(
      jsonOf("run scale/scale.toml --shape 8192 --device ascend_emu --trace t.json")["trials"][0]
          .contains("estimated_us"));
  EXPECT_THAT(contentOf(folder_ / "t.json"),
              testing::ContainsRegex("FINDING[^\n]*scale.asc:30[^\n]*VECTOR"));
}

TEST_F(Estimates, TheTutorialFollowsTheAdviceToAFasterKernel) {
  std::vector<double> times;
  std::vector<std::string> advice;
  for (const std::string& line : commandsIn(sourceFolder() / "docs/faster-kernel.md")) {
    if (!line.starts_with("tilescope run")) {
      must(shell(folder_, line));
      continue;
    }
    const auto trial = jsonOf(line.substr(line.find(' ') + 1))["trials"][0];
    if (!times.empty()) {
      EXPECT_LT(trial["estimated_us"].get<double>() * 1.1, times.back()) << line;
    }
    times.push_back(trial["estimated_us"]);
    EXPECT_THAT(contentOf(sourceFolder() / "docs/faster-kernel.md"),
                HasSubstr(fmt::format("{:.1f} µs", times.back())));
    advice.push_back(trial["estimate"]["advice"].empty() ? ""
                                                         : trial["estimate"]["advice"][0]["kind"]);
  }
  advice.pop_back();
  EXPECT_THAT(advice, ElementsAre("scalar_loop", "small_copies", "idle_cores"));
}

}  // namespace
}  // namespace tilescope

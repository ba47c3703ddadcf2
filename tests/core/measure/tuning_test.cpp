// Tuning, storing and replaying, through the command line. Nothing here depends on a time.

#include <set>
#include <thread>

#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "store/store.h"
#include "support/command.h"
#include "support/devices.h"
#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using Words = std::vector<std::string>;

constexpr const char* kOnOneCore = " --warm --knob cores=1 ";
constexpr const char* kEmulated = " --device ascend_emu --soc Ascend910B1 ";

class Tune : public testing::Test {
 protected:
  Words wordsOf(const std::string& line) const {
    return must(shellWords(line + " --json --db " + database_));
  }
  CommandResult run(const std::string& line) const { return command(wordsOf(line)); }

  json document(const std::string& line) const {
    const CommandResult result = run(line);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.json();
  }

  std::vector<Trial> stored(const std::string& phase = {}) const {
    return must(must(Store::open(database_)).trials({.phase = phase}));
  }

  void editSession(const std::function<void(json&)>& change) const {
    json session = json::parse(contentOf(session_));
    change(session);
    folder_.write("s.json", session.dump());
  }

  TempFolder folder_;
  std::string database_ = folder_ / "t.db";
  std::string session_ = folder_ / "s.json";
  std::string model_ = example("recommender.onnx");
};

const std::string kSmallSearch = std::string("tune mean --shape 64,300") + kOnOneCore;

TEST_F(Tune, ScreensAndThenMeasuresTheBestAfresh) {
  const json first = document(kSmallSearch + "--trials 8");
  const json& tuning = first["tunings"][0];
  EXPECT_EQ(first["trials"].size(), 8 + 6);
  EXPECT_EQ(first["trials"][0]["soc"], "host");
  EXPECT_EQ(tuning["stop_reason"], "trial_budget");
  EXPECT_EQ(tuning["finals"][0]["config"], tuning["screened"][0]["config"]);
  EXPECT_EQ(tuning["finals"][0]["batch"], tuning["finals"][5]["batch"]);
  const json& speedup = tuning["comparisons"][0]["speedup"];
  EXPECT_TRUE(speedup["low"] <= speedup["ratio"] && speedup["ratio"] >= 1) << speedup;
}

TEST_F(Tune, RunsOnlyWhatIsNew) {
  const json finals = document(kSmallSearch + "--trials 8")["tunings"][0]["finals"];
  EXPECT_EQ(document(kSmallSearch + "--trials 8")["tunings"][0]["finals"], finals);
  EXPECT_EQ(stored().size(), 14);
  EXPECT_EQ(document(kSmallSearch + "--trials 11")["tunings"][0]["reused"], 8);
  EXPECT_EQ(stored("screen").size(), 11);
}

TEST_F(Tune, RunsEverythingAgainWhenAsked) {
  document(kSmallSearch + "--trials 3");
  EXPECT_EQ(document(kSmallSearch + "--trials 3 --fresh")["tunings"][0]["reused"], 0);
}

TEST_F(Tune, AnExhaustiveSearchScreensEveryPlan) {
  const json all = document(kSmallSearch + "--strategy exhaustive")["tunings"][0];
  EXPECT_EQ(all["screened"].size(), all["plans"]);
  EXPECT_EQ(all["stop_reason"], "complete");
}

TEST_F(Tune, StopsWhenItsTimeIsUp) {
  EXPECT_EQ(document(kSmallSearch + "--seconds 0.000001")["tunings"][0]["stop_reason"],
            "time_budget");
}

TEST_F(Tune, NeverReusesAStaleResult) {
  const std::string line = std::string("tune mean --shape 64,300 --trials 4") + kEmulated;
  for (const std::string column : {"device", "model", "driver", "toolchain", "kernel_hash"}) {
    fs::remove(database_);
    document(line);
    must(must(Database::open(database_)).query("UPDATE environments SET " + column + " = 'other'"));
    const json again = document(line)["tunings"][0];
    EXPECT_EQ(again["reused"], 0) << column;
    EXPECT_EQ(again["stale"], column == "device" || column == "model" ? 0 : 4) << column;
  }
}

TEST_F(Tune, StartsFromTheBestOfANearbyShape) {
  const std::string flags = std::string(kOnOneCore) + "--strategy random --trials 2 ";
  document("tune mean --shape 64,512" + flags);
  // Whatever was measured, make a config that is not the default the winner.
  must(
      must(Database::open(database_))
          .query(
              R"(UPDATE trials SET config = '{"cols_per_tile":128,"rows_per_tile":4}' WHERE phase = 'final')"));
  const json second =
      document("tune mean --shape 70,600" + flags)["tunings"][0]["screened"][1]["config"];
  EXPECT_EQ(second["cols_per_tile"], 128);
  EXPECT_EQ(second["rows_per_tile"], 4);
}

TEST_F(Tune, SeveralDevicesShareASearchAndEachHasItsOwnDefault) {
  const json tuning = document(
      "tune mean --shape 640,300 --trials 30 --device ascend:0 --device ascend:1 --worker-command "
      "'" +
      join(workerOnFakeCann({"FAKE_CANN_DEVICES=2"}), " ") + "'")["tunings"][0];
  std::multiset<std::string> configs;
  for (const json& probe : tuning["screened"]) configs.insert(probe["config"].dump());
  EXPECT_EQ(configs.size(), 31);
  EXPECT_EQ(std::set(configs.begin(), configs.end()).size(), 30);
  ASSERT_EQ(tuning["comparisons"].size(), 2);
  EXPECT_NE(tuning["comparisons"][0]["device"], tuning["comparisons"][1]["device"]);
  for (const json& each : tuning["comparisons"]) {
    EXPECT_EQ(configs.count(each["default"]["config"].dump()), 2);
    EXPECT_EQ(each["vendor"]["verdict"], "ok");
    EXPECT_FALSE(each.contains("speedup"));
  }
}

TEST_F(Tune, TakesAModelsWorkloadsHeaviestFirst) {
  const std::string line = "tune " + model_ + " --trials 2" + kEmulated;
  const CommandResult free =
      run(line + "--top 2 --knob mode=whole --session " + session_ + " -o " + folder_ / "r.html");
  EXPECT_THAT(free.err, HasSubstr("bind batch, history first"));
  const json tunings = free.json()["tunings"];
  ASSERT_EQ(tunings.size(), 2);
  EXPECT_EQ(tunings[0]["workload"]["op"], "split");
  EXPECT_EQ(tunings[0]["finals"][0]["config"]["mode"], "whole");
  EXPECT_EQ(json::parse(contentOf(session_))["tunings"][0]["node"], "items/split");
  EXPECT_THAT(contentOf(folder_ / "r.html"), HasSubstr("no speed-up of the model"));
  EXPECT_THAT(run(line + "--knob speed=1").err, HasSubstr("no workload here has a knob 'speed'"));

  const std::string profile = folder_.write(
      "p.csv", "Op Name,OP Type,Task Duration(us)\nuser/pool,ReduceMeanD,30\nuser/relu,Relu,70\n");
  const json ranked = document(line + "--top 1 --dim batch=2 --dim history=3 --profile " + profile);
  EXPECT_EQ(ranked["tunings"][0]["workload"]["shape"], json({2, 3, 64}));
  EXPECT_EQ(ranked["profiled_share"], 0.3);
}

TEST_F(Tune, DerivesThresholdsThatCompileAndChecksThemElsewhere) {
  const std::string line =
      std::string("tune mean --shape 2*n,256 --range n=1~256 --points 3 --trials 3 --within 0.2") +
      kOnOneCore;
  const json thresholds = document(line + "-o " + folder_ / "t.h")["thresholds"];
  EXPECT_EQ(thresholds["steps"].front()["from"], 1);
  EXPECT_EQ(thresholds["steps"].back()["to"], 256);
  for (const json& check : thresholds["tuned"]) EXPECT_EQ(check["within"], true) << check;
  EXPECT_THAT((std::array{thresholds["checked"][0]["size"], thresholds["checked"][1]["size"]}),
              ElementsAre(5, 65));

  std::string program = "#include \"t.h\"\n";
  for (const json& step : thresholds["steps"]) {
    for (const char* end : {"from", "to"}) {
      program += "static_assert(chooseMeanKnobs(" + step[end].dump() +
                 ").rows_per_tile == " + step["config"]["rows_per_tile"].dump() + ");\n";
    }
  }
  EXPECT_EQ(
      errorOf(runTool({"c++", "-std=c++17", "-fsyntax-only", folder_.write("check.cpp", program)},
                      Deadline::after(std::chrono::minutes(2)))),
      "ok");
  EXPECT_THAT(run("tune mean --shape m,n --range n=1~8").err, HasSubstr("n must be the one name"));
  EXPECT_EQ(document("tune " + model_ +
                     " --node user/pool --dim batch=2 --range history=2~4 --points 2 --trials 1" +
                     kOnOneCore)["tunings"][1]["workload"]["shape"],
            json({2, 4, 64}));
}

TEST_F(Tune, FiftyKillsAmongFourWritersLoseNothingAndDoubleNothing) {
  std::mutex mutex;
  std::set<std::string> committed;
  const auto commandFor = [&](int writer) {
    Words words = wordsOf("tune mean --strategy exhaustive --shape 2048," +
                          std::to_string(64 + writer) + kEmulated);
    words.insert(words.begin(), programFolder() / "tilescope");
    return words;
  };
  std::vector<std::jthread> writers;
  for (int writer = 0; writer < 4; ++writer) {
    writers.emplace_back([&, writer] {
      std::mt19937 random(writer);
      double slowness = 1;
      for (int kill = 0; kill < 13; ++kill) {
        Words words = commandFor(writer);
        words.insert(words.begin(), {"timeout", "--foreground", "--signal=KILL",
                                     std::to_string(slowness * (0.02 + random() % 200 * 0.001))});
        std::ignore = runTool(words, Deadline::after(std::chrono::minutes(2)));
        const std::scoped_lock lock(mutex);
        std::set<std::string> now;
        for (const Trial& trial : stored()) now.insert(trial.id);
        EXPECT_TRUE(std::ranges::includes(now, committed));
        committed = std::move(now);
        // On a slow machine every kill would come before the first trial.
        if (committed.empty()) slowness *= 2;
      }
    });
  }
  writers.clear();
  EXPECT_THAT(committed, Not(IsEmpty()));
  size_t plans = 0;
  for (int writer = 0; writer < 4; ++writer) {
    const Words words = commandFor(writer);
    plans += command({words.begin() + 1, words.end()}).json()["tunings"][0]["plans"].get<size_t>();
  }
  std::set<std::string> hashes;
  for (const Trial& trial : stored("screen")) hashes.insert(trial.planHash);
  EXPECT_EQ(stored("screen").size(), plans);
  EXPECT_EQ(hashes.size(), plans);
  EXPECT_EQ(document("db check")["ok"], true);
}

TEST_F(Tune, AFullDiskStopsTheSweepAndKeepsItsLastTrial) {
  const std::string line =
      std::string("tune mean --strategy exhaustive --shape 2048,64") + kEmulated;
  Words words = wordsOf(line);
  words.insert(words.begin(), {"bash", "-c", "trap '' XFSZ; ulimit -f 96; exec \"$@\"", "-", "env",
                               "TMPDIR=" + folder_.path().string(), programFolder() / "tilescope"});
  const std::string error = errorOf(runTool(words, Deadline::after(std::chrono::minutes(2))));
  ASSERT_THAT(error, HasSubstr("the last trial is kept in "));
  const size_t start = error.find(folder_ / "tilescope-");
  const size_t before = stored().size();
  EXPECT_GT(before, 0);
  EXPECT_EQ(document("db merge " + error.substr(start, error.find(',', start) - start))["added"],
            1);

  const json resumed = document(line)["tunings"][0];
  EXPECT_EQ(resumed["reused"], before + 1);
  EXPECT_EQ(stored("screen").size(), resumed["plans"]);
}

TEST_F(Tune, ReplayFailsOnASlowDownAndWritesJunit) {
  document("run mean --shape 256,1024 --soc host --session " + session_);
  const std::string replay = "replay " + session_ + " --junit " + folder_ / "j.xml";
  const auto saveTime = [&](double time) {
    editSession(
        [&](json& session) { session["runs"][0]["trial"]["samples_us"] = std::vector(10, time); });
  };
  saveTime(1e9);
  document(replay);
  EXPECT_THAT(contentOf(folder_ / "j.xml"), HasSubstr(R"(tests="2" failures="0")"));

  saveTime(0.01);
  const CommandResult slower = run(replay);
  EXPECT_EQ(slower.status, 1);
  EXPECT_THAT(slower.err, HasSubstr("has slowed down on cpu, from 0.01 to"));
  EXPECT_THAT(contentOf(folder_ / "j.xml"), HasSubstr(R"(<failure message="it has slowed down)"));
  document(replay + " --no-measure");

  editSession(
      [](json& session) { session["runs"][0]["trial"]["provenance"]["model"] = "another CPU"; });
  const CommandResult elsewhere = run(replay);
  EXPECT_EQ(elsewhere.status, 0);
  EXPECT_THAT(elsewhere.err, HasSubstr("so it is not compared"));
}

TEST_F(Tune, ReplayTakesAnotherGraphAndNoticesWhatChanged) {
  const auto model = [&](const char* name, const std::string& rows) {
    return folder_.write(
        name, onnxBytes("g (float[" + rows + ",8,3] x) => (float y) { y = GlobalAveragePool(x) }"));
  };
  document("run " + model("first.onnx", "4") + " --node GlobalAveragePool_y --session " + session_ +
           kEmulated);
  const std::string replay = "replay --no-measure " + session_ + " --graph ";
  EXPECT_EQ(document(replay + model("copy.onnx", "4"))["graph_changed"], false);
  const CommandResult free = run(replay + model("free.onnx", "n"));
  EXPECT_EQ(free.status, 1);
  EXPECT_EQ(free.json()["graph_changed"], true);
  EXPECT_EQ(free.json()["cut_changed"], true);
  EXPECT_THAT(run(replay + model("wider.onnx", "5")).err,
              HasSubstr("now gives mean --shape 5,8,3"));
}

TEST_F(Tune, MergedShardsHoldWhatOneReplayDoes) {
  for (const std::string shape : {"4,4", "8,8", "9,9"})
    document("run mean --shape " + shape + " --session " + session_ + kEmulated);
  document("tune split --shape 8 --sizes 3,5 --trials 3 --session " + session_ + kEmulated);
  const auto jobsIn = [&](const std::vector<std::string>& shards, const char* more) {
    fs::remove(database_);
    for (const std::string& shard : shards) {
      EXPECT_EQ(command({"replay", session_, "--shard", shard, "--db", folder_ / "shard.db", more})
                    .status,
                0);
      document("db merge " + folder_ / "shard.db");
      fs::remove(folder_ / "shard.db");
    }
    std::multiset<std::string> jobs;
    for (const Trial& trial : stored())
      jobs.insert(trial.workload.text() + trial.config.text() + trial.phase);
    return jobs;
  };
  EXPECT_EQ(jobsIn({"0/1"}, "--json").size(), 4);
  EXPECT_EQ(jobsIn({"0/3", "1/3", "2/3"}, "--json"), jobsIn({"0/1"}, "--json"));
  // The runs, the screening and the finals.
  EXPECT_EQ(jobsIn({"1/2", "2/2"}, "--retune").size(), 3 + 3 + 3);
  EXPECT_EQ(run("replay " + session_ + " --shard 4/3").status, 2);
}

TEST_F(Tune, EstimatesFromStoredTrialsAndSaysSo) {
  EXPECT_THAT(run("estimate --warm").err, HasSubstr("a fit needs 10"));
  for (int rows = 1; rows <= 512; rows *= 2)
    document("run mean --soc host --shape " + std::to_string(rows) + ",256" + kOnOneCore);
  const json estimate = document("estimate mean --shape 100,256 --warm");
  EXPECT_EQ(estimate["label"], "estimated");
  EXPECT_EQ(estimate["model"]["samples"], 10);
  EXPECT_EQ(estimate["bytes"], 4 * 100 * 257);
}

}  // namespace
}  // namespace tilescope

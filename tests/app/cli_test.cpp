#include <algorithm>

#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

class Cli : public testing::Test {
 protected:
  Cli() { fs::copy(example("recommender.onnx"), model_); }

  /// With the test's own database.
  CommandResult run(std::vector<std::string> words) const {
    words.insert(words.end(), {"--db", folder_ / "t.db"});
    return command(words);
  }

  json document(std::vector<std::string> words) const {
    words.emplace_back("--json");
    const CommandResult result = run(words);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.json();
  }

  void editSession(const std::function<void(json&)>& change) const {
    json session = json::parse(contentOf(session_));
    change(session);
    folder_.write("s.json", session.dump());
  }

  TempFolder folder_;
  std::string model_ = folder_ / "m.onnx";
  std::string session_ = folder_ / "s.json";
};

TEST_F(Cli, TheThresholdMovesTheExamplesSmallClusters) {
  const json cut = document({"partition", model_});
  EXPECT_EQ(cut["static_clusters"], 2);
  EXPECT_EQ(cut["dynamic_clusters"], 1);
  EXPECT_EQ(cut["fidelity"], "estimated");
  const json raised = document({"diff", model_, "--after-static-ops-lower-limit", "6"});
  EXPECT_THAT(raised["turned_dynamic"],
              ElementsAre("popularity/count", "popularity/smooth", "popularity/log",
                          "popularity/scale", "popularity/squash"));
  EXPECT_THAT(raised["turned_static"], IsEmpty());
  EXPECT_THAT(document({"diff", model_, "--after-static-ops-lower-limit", "2"})["turned_static"],
              ElementsAre("price/negate", "price/prior"));
}

TEST_F(Cli, InspectGivesNumbersExpressionsAndNulls) {
  const json shapes = document({"inspect", "--dim", "history=5", model_, "--shapes"})["shapes"];
  EXPECT_EQ(shapes["user/embed.out"], json::parse(R"(["batch", 5, 64])"));
  const std::string dump = folder_.write("d.txt", geDump("a Data [-1,2] | b Data [-2]"));
  EXPECT_EQ(document({"inspect", dump, "--shapes"})["shapes"],
            json::parse(R"({"a:0": [null, 2], "b:0": null})"));
}

TEST_F(Cli, BadInputGetsOneLineAndStatus2) {
  const std::string bytes = contentOf(model_);
  for (const std::string& file :
       {folder_ / "absent.onnx", folder_.write("cut.onnx", bytes.substr(0, bytes.size() / 2)),
        folder_.write("poem.txt", "Roses are red\n"), folder_.write("other.json", "{\"a\": 1}")}) {
    for (const char* name : {"inspect", "partition", "explain", "sweep", "diff", "replay"}) {
      const CommandResult result = run({name, file});
      EXPECT_EQ(result.status, 2);
      EXPECT_EQ(result.out, "");
      EXPECT_THAT(result.err, HasSubstr(file + ": "));
      EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
    }
  }
  EXPECT_EQ(run({"inspect", folder_ / "absent", "--json"}).json()["error"], "unreadable_file");
  EXPECT_THAT(command({"partitoin"}).err, HasSubstr("no command 'partitoin'"));
  EXPECT_EQ(command({"partition", model_, "--topo-sort", "sideways"}).status, 2);
  EXPECT_EQ(command({"run", "--help"}).status, 0);
}

TEST_F(Cli, ChecksFailWithStatus1) {
  EXPECT_EQ(run({"partition", model_, "--min-static-share", "0.5"}).status, 0);
  EXPECT_EQ(run({"partition", model_, "--min-static-share", "0.51"}).status, 1);
  EXPECT_EQ(run({"diff", model_, model_, "--exit-code"}).status, 0);
  EXPECT_EQ(run({"diff", model_, "--after-dim", "batch=1", "--exit-code"}).status, 1);
  const CommandResult failing = run(
      {"partition", folder_.write("d.txt", geDump("a MemcpyAsync ? _op_max_shape=1,2")), "--json"});
  EXPECT_EQ(failing.status, 1);
  EXPECT_EQ(failing.json()["error"], "max_shape");

  const std::string before =
      folder_.write("before.txt", geDump("x Data | a Op x ? | b Op a | c Op b"));
  document({"partition", before, "-o", folder_ / "after.txt"});
  EXPECT_EQ(run({"partition", before, "--check-against", folder_ / "after.txt"}).status, 0);
  EXPECT_EQ(run({"partition", before, "--check-against", folder_ / "after.txt",
                 "--static-ops-lower-limit", "1"})
                .status,
            1);
}

TEST_F(Cli, RequestsKeepTheirPlacesAroundABadLine) {
  const std::string mean = R"({"op":"mean","inputs":{"n":0,"src_type_size":4,"acc_type_size":4}})";
  const CommandResult result =
      run({"tile", "--requests",
           folder_.write("r", "\xEF\xBB\xBF" + mean + "\r\n\r\n{oops\r\n" + mean)});
  const auto lines = splitAt(trim(result.out), "\n");
  EXPECT_THAT(lines, ElementsAre(R"({"refuse":"empty_row"})", HasSubstr("bad_json"),
                                 R"({"refuse":"empty_row"})"));
  EXPECT_THAT(result.err, HasSubstr("line 3"));
  EXPECT_EQ(result.status, 2);
}

TEST_F(Cli, RunsAreStoredReportedAndReplayedFromAnotherPlace) {
  for (const char* knob : {"cores=72", "cores=3"}) {
    const json trial = document({"run", model_, "--dim", "batch=8", "--dim", "history=20", "--node",
                                 "user/pool", "--knob", knob, "--session", session_})["trials"][0];
    EXPECT_EQ(trial["verdict"], "ok");
    EXPECT_EQ(trial["device"], "cpu");
    EXPECT_GT(trial["median_us"], 0);
  }
  document({"run", "split", "--shape", "64,256", "--axis", "1", "--sizes", "64,192", "--session",
            session_});
  document({"report", session_, "--output", folder_ / "r.html"});
  EXPECT_THAT(contentOf(folder_ / "r.html"), testing::AllOf(HasSubstr("cores=3"), HasSubstr("<svg"),
                                                            HasSubstr("tilescope replay s.json")));

  const TempFolder elsewhere;
  for (const std::string& file : {model_, session_})
    fs::rename(file, elsewhere.path() / fs::path(file).filename());
  EXPECT_EQ(document({"replay", elsewhere / "s.json", kAnySlowdown})["trials"].size(), 3);
  EXPECT_EQ(document({"db"})["trials"].size(), 6);
}

TEST_F(Cli, ReplayNoticesWhatChanged) {
  document({"run", model_, "--node", "items/pool", "--session", session_});
  editSession([](json& session) { session["runs"][0]["plan"]["block_dim"] = 5; });
  EXPECT_THAT(run({"replay", session_, "--no-measure"}).err,
              HasSubstr("block_dim was 5, but is now 72"));
  editSession([](json& session) { session["runs"].clear(); });
  folder_.write("m.onnx", onnxBytes("g (float[n] x) => (float y) { y = Relu(x) }"));
  const CommandResult result = run({"replay", session_, "--json", kAnySlowdown});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.json()["graph_changed"], true);
  EXPECT_EQ(result.json()["cut_changed"], true);
  editSession([](json& session) { session["version"] = 99; });
  EXPECT_THAT(run({"replay", session_}).err, HasSubstr("version 99"));
}

TEST_F(Cli, ReplaysTheBundledSessionAndEveryReleasedVersion) {
  EXPECT_EQ(document({"replay", example("recommender.session.json")})["trials"].size(), 5);
  const json replay =
      document({"replay", sourceFolder() / "tests/fixtures/session_v1.json", kAnySlowdown});
  EXPECT_EQ(replay["graph_changed"], false);
  EXPECT_EQ(replay["partition"]["options"]["static_ops_lower_limit"], 1);
  EXPECT_EQ(replay["trials"][0]["config"]["cores"], 3);
  const json second =
      document({"replay", sourceFolder() / "tests/fixtures/session_v2.json", kAnySlowdown});
  EXPECT_EQ(second["trials"][0]["device"], "ascend_emu");
  EXPECT_EQ(second["trials"].back()["phase"], "final");
  const json third =
      document({"replay", sourceFolder() / "tests/fixtures/session_v3.json", kAnySlowdown});
  EXPECT_EQ(third["ok"], true);
  EXPECT_EQ(third["model_runs"][0]["inputs"], "ids:8;mask:8;pace:1; seeded values");
  const json withViews =
      document({"replay", sourceFolder() / "tests/fixtures/session_v2_views.json", kAnySlowdown,
                "--output", folder_ / "r.md"});
  EXPECT_EQ(withViews["trials"][0]["label"], "estimated");
  EXPECT_THAT(contentOf(folder_ / "r.md"),
              testing::AllOf(HasSubstr("With 3 gears"), HasSubstr("## Profile"),
                             HasSubstr("with Threshold: 2")));
}

TEST_F(Cli, NeverOverwritesAnInputOrAnotherSession) {
  const std::string dump = folder_.write("d.txt", geDump("x Data ? | a Op x"));
  const std::string notes = folder_.write("notes.json", "{\"mine\": true}");
  document({"partition", model_, "--session", session_});
  for (const auto& [flag, target] : {std::pair("-o", dump),
                                     {"--session", dump},
                                     {"--session", notes},
                                     {"--session", session_}}) {
    const std::string before = contentOf(target);
    EXPECT_EQ(run({"partition", dump, flag, target}).status, 2) << target;
    EXPECT_EQ(contentOf(target), before);
  }
}

TEST_F(Cli, NamesStayTextInEveryExport) {
  const std::string dump = folder_.write(
      "d.txt",
      R"(graph { name: "<g>" op { name: "</svg><script>\"&lt;\\N\n中\377" type: "<b>" output_desc { shape { dim: -1 } } } })");
  document({"report", dump, "-o", folder_ / "r.html"});
  EXPECT_THAT(contentOf(folder_ / "r.html"),
              testing::AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<b>")),
                             HasSubstr("中\xEF\xBF\xBD")));
  for (const char* name : {"c.dot", "c.json", "c.txt"})
    document({"partition", dump, "-o", folder_ / name});
  const auto dot = must(Subprocess::start({"dot", "-Tsvg", folder_ / "c.dot"}));
  EXPECT_THAT(must(dot->finish(Deadline::after(std::chrono::minutes(1)))),
              HasSubstr("&lt;/svg&gt;&lt;script&gt;&quot;&amp;lt;\\N 中"));
  EXPECT_EQ(json::parse(contentOf(folder_ / "c.json"))["frames"][0]["subgraph"],
            "<g>_sub_0_unknow");
  EXPECT_EQ(document({"partition", folder_ / "c.txt"})["clusters"],
            document({"partition", dump})["clusters"]);
}

TEST_F(Cli, FollowsANodeThroughADumpFolder) {
  folder_.write("dumps/ge_proto_00001_PreRunBegin.txt", geDump("x Const | a Op x [-2] | gone Op"));
  folder_.write("dumps/ge_proto_00002_AfterInfershape.txt", geDump("x Data | a Op x"));
  folder_.write("dumps/ge_proto_00003_Broken.txt", "graph {");
  const std::string last = folder_.write("dumps/ge_proto_00004_Before_DSP.txt",
                                         geDump("x Data | a Op x ? | new Cast a"));
  EXPECT_EQ(document({"stages", folder_ / "dumps", "a"})["turned_dynamic_at"], "Before_DSP");
  EXPECT_EQ(document({"partition", folder_ / "dumps"})["fidelity"], "exact");
  const json diff = document({"diff", folder_ / "dumps/ge_proto_00001_PreRunBegin.txt", last});
  EXPECT_THAT(diff["added"], ElementsAre("new"));
  EXPECT_THAT(diff["retyped"], ElementsAre("x"));
  EXPECT_THAT(diff["removed"], ElementsAre("gone"));
  EXPECT_EQ(diff["reshaped"][0]["after"], "float32[?]");
}

TEST_F(Cli, SweepsBindingsAndPrintsTheirFlags) {
  const json sweep = document({"sweep", model_, "--also", "batch=4,history=8"});
  EXPECT_THAT(sweep["outcomes"][sweep["recommended"].get<size_t>()]["atc_flags"],
              HasSubstr("--input_shape='history_ids:4,8;catalog:512,16,256;"));
  EXPECT_EQ(sweep["outcomes"][sweep["current"].get<size_t>()]["static_share"], 0.5);
}

}  // namespace
}  // namespace tilescope

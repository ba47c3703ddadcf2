#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/text.h"
#include "import/csv.h"
#include "profile/profile_reader.h"
#include "profile/profile_report.h"
#include "profile/profile_summary.h"
#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

using nlohmann::json;

// The times are made up.
constexpr std::string_view kTasks =
    "Model ID,Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us),Task Wait "
    "Time(us),Block Dim,Input Shapes,"
    "Input Data Types,Output Shapes,Output Data Types\n"
    R"(7,pool,ReduceMeanD,AI_VECTOR_CORE,1778059616768656.843	,1200.5,0.25,8,"""4,6""",DT_BF16,"""4""",DT_BF16)"
    "\n"
    R"(7,pool,ReduceMeanD,AI_VECTOR_CORE,1778059616768666.843	,2.125,1,8,"""4,6""",DT_BF16,"""4""",DT_BF16)"
    "\n"
    R"(7,grow,BroadcastTo,AI_CORE,1778059616768676.843	,3,0,1,"""1,32;2""",INT64;INT64,"""5,32""",INT64)"
    "\n"
    R"(7,cut,SplitVD,AI_CORE,1778059616768686.843	,4,0,1,"""2,9""",FLOAT,"""2,4;2,5""",FLOAT;FLOAT)"
    "\n"
    R"(7,square,ReduceMean,AI_CORE,1778059616768696.843	,5,0,1,"""6,6;1""",FLOAT;INT32,"""6""",FLOAT)"
    "\n"
    "N/A,hcom_0,hcom_allReduce_,HCCL,1778059616768706.843,10,N/A,0,N/A,N/A,N/A,N/A\n";

json profileOf(const std::string& path, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"profile", path, "--json"});
  return command(more).json();
}

/// As a spreadsheet saves it: with a byte-order mark, CRLF, a title, and start times rounded.
std::string savedAgain(const std::string& text, char separator, char decimalMark) {
  const std::string padding(3, separator);
  std::string saved = "\xEF\xBB\xBFMy profile" + padding + "\r\n" + padding + "\r\n";
  CsvCursor rows(text, ',');
  for (Cells cells = rows.next(); !cells.empty(); cells = rows.next()) {
    for (std::string& cell : cells) {
      if (const auto number = parseDecimal(cell)) {
        if (*number > 1e15) cell = "1.77806E+15";
        std::ranges::replace(cell, '.', decimalMark);
      }
      if (cell.find_first_of({separator, '"'}) != std::string::npos) {
        cell = fmt::format("\"{}\"", std::regex_replace(cell, std::regex("\""), "\"\""));
      }
    }
    saved += join(cells, std::string(1, separator)) + "\r\n";
  }
  return saved + padding + "\r\n";
}

void expectTheSameWhenSavedAgain(const std::string& text, const json& expected) {
  const TempFolder folder;
  for (const auto& [separator, mark] :
       {std::pair(',', '.'), {';', ','}, {'\t', '.'}, {'\t', ','}}) {
    EXPECT_EQ(profileOf(folder.write("saved.txt", savedAgain(text, separator, mark))), expected)
        << separator << mark;
  }
}

TEST(Profile, LeavesOutASpreadsheetsRowOfSums) {
  const TempFolder folder;
  const std::string table = "Op Name,OP Type,Task Duration(us)\nSum,ReduceSum,2\nb,Add,3\n";
  for (const char* sums :
       {"Total,,5", ",,5", "合计,,5", "SUM,,5", "Total:,,5", "Average,,2.5", "Mean,,2.5"})
    EXPECT_EQ(profileOf(folder.write("p.csv", table + sums))["time_sum_us"], 5) << sums;
  for (const char* doubtful : {"Everything,,5", "\xBA\xCF\xBC\xC6,,5"})
    EXPECT_THAT(profileOf(folder.write("p.csv", table + doubtful))["message"], HasSubstr("line 4"))
        << doubtful;
}

TEST(Profile, CountsARunThatWasExportedTwiceOnce) {
  const TempFolder folder;
  folder.write("op_summary_20260101100000.csv", "Name,Duration(us)\na,1\n");
  const std::string newest =
      folder.write("op_summary_20260101113000.csv", "Name,Duration(us)\na,2\n");
  EXPECT_EQ(profileOf(folder.path(), {newest})["time_sum_us"], 2);
}

TEST(Profile, RanksOperatorsAndMakesWorkloadsWithNoGraph) {
  const TempFolder folder;
  const json report = profileOf(folder.write("p.csv", kTasks));
  EXPECT_EQ(report["rows"], 6);
  EXPECT_EQ(report["time_sum_us"], 1224.625);
  EXPECT_EQ(report["operators"][0], json({{"type", "ReduceMeanD"},
                                          {"core", "AI_VECTOR_CORE"},
                                          {"count", 2},
                                          {"time_us", 1202.625},
                                          {"wait_us", 1.25}}));
  std::vector<std::string> workloads;
  for (const json& job : report["workloads"])
    workloads.push_back(must(workloadFromJson(job["workload"])).text());
  EXPECT_THAT(workloads, ElementsAre("mean --shape 4,6 --axes 1 --dtype bfloat16",
                                     "split --shape 2,9 --axis 1 --sizes 4,5 --dtype float32",
                                     "broadcast --shape 1,32 --to 5,32 --dtype int64"));
  EXPECT_EQ(report["unusable"][0]["name"], "square");
  expectTheSameWhenSavedAgain(std::string(kTasks), report);

  std::filesystem::create_directory(folder / "PROF_1");
  folder.write("PROF_1/op_summary_slice_0_1.csv", kTasks);
  folder.write("PROF_1/op_summary_slice_1_1.csv.gz", gzipped(kTasks));
  EXPECT_EQ(profileOf(folder / "PROF_1")["rows"], 12);
  EXPECT_EQ(command({"tune", "--profile", folder / "p.csv", "--trials", "1", "--device",
                     "ascend_emu", "--db", folder / "t.db", "--json"})
                .json()["tunings"]
                .size(),
            3);
}

TEST(Profile, ReadsGroupedDigitsAndNamesWhatIsWrong) {
  const TempFolder folder;
  const auto read = [&](const std::string& text) {
    const json report = profileOf(folder.write("p.csv", text));
    return report.contains("error") ? report["message"].get<std::string>()
                                    : report["time_sum_us"].dump();
  };
  EXPECT_EQ(read("Name,Duration(us)\na,\"1,234.5\"\nb,\"2,000\"\n"), "3234.5");
  EXPECT_EQ(read("NAME;DURATION (US)\na;1.234,5\nb;2.000\n"), "3234.5");
  EXPECT_EQ(read("Op Name,Op Type,Task Duration(us),Block Dim,\nk,vector,7.5,NA,\n"), "7.5");
  EXPECT_THAT(read("Name,Duration(us)\na,1\nb,soon\n"),
              HasSubstr("line 3: Duration(us) is 'soon'"));
  EXPECT_THAT(read("Name,Duration(us)\na,1,5\n"), HasSubstr("3 cells for 2 columns"));
  EXPECT_THAT(read("Name,Type,Duration(us)\na,Add,1\nb,Ad"),
              HasSubstr("line 3: the row ends before its time"));
  EXPECT_THAT(read("batch,seq\n1,2\n"), HasSubstr("no header of op_summary"));
}

TEST(Profile, JoinsRowsToTheNodesOfTheirOwnGraph) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    const Analysis analysis = analyse(geDump(randomDump(random, {.hasOddities = false})));
    const Graph& graph = analysis.graph();
    // Each cluster runs as a model of its own. Model 900 is another graph with some of these names.
    std::string rows = "Model ID,Name,Type,Duration(us),Wait Time(us)\n";
    std::vector<double> times(graph.nodes.size());
    std::map<std::string, std::pair<double, double>> clusters;
    for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
      const Node& node = graph.nodes[id];
      const int32_t cluster = analysis.partition().clusterOf[id];
      if (analysis.partition().placements[id] == Placement::Neither) continue;
      for (uint32_t step = 0; step <= id % 2U; ++step) {
        const int64_t time = 1 + random() % 99;
        rows += Message("{},{},{}D,{},2\n", cluster, node.name, node.type, time).text();
        times[id] += time;
        auto& [total, waiting] = clusters[cluster != kNone ? std::to_string(cluster) : ""];
        total += time;
        waiting += 2;
      }
      if (id % 4 == 0) rows += Message("900,{},{},1000,0\n", node.name, node.type).text();
      rows += Message("900,only_there_{},Add,1000,0\n", id).text();
    }
    rows += "0,trans_TransData_1,TransData,5,0\n";
    const TempFolder folder;
    const ProfileReport report = summariseProfile(
        std::make_shared<const Profile>(must(readProfile({folder.write("p.csv", rows)}))),
        &analysis, builtinOperators());
    ASSERT_EQ(report.timesUs, times) << seed;
    for (const auto& cluster : report.clusters)
      EXPECT_EQ(std::pair(cluster.timeUs, cluster.waitUs), clusters[cluster.name]);
    EXPECT_EQ(report.clusters.size(), clusters.size());
    EXPECT_EQ(report.unmatched.back().name, "trans_TransData_1");
    EXPECT_EQ(report.unmatched.front().note, "model 900 is another graph");
  }
}

TEST(Profile, SaysWhenItIsOfAnotherGraphAndDrawsItsOwn) {
  const TempFolder folder;
  const std::string profile = folder.write("p.csv", kTasks);
  EXPECT_THAT(command({"profile", profile, "--graph", example("recommender.onnx")}).err,
              HasSubstr("of another graph"));
  const std::string dump =
      folder.write("g.txt", geDump("x Data [4,6] | pool ReduceMean x | grow Relu pool"));
  const json report = profileOf(profile, {"--graph", dump, "-o", folder / "g.svg"});
  EXPECT_EQ(report["nodes"], json::parse(R"([{"node": "pool", "time_us": 1202.625}])"));
  EXPECT_THAT(report["unmatched"].dump(), HasSubstr("is a Relu, not a BroadcastTo"));
  EXPECT_THAT(contentOf(folder / "g.svg"), HasSubstr("1.20 ms, imported"));
}

TEST(Profile, EveryRealFileHasItsRowsAndItsTime) {
  TS_NEED_SHARED();
  const auto corpus = sharedFolder() / "corpus/msprof";
  const std::string expected = contentOf(corpus / "expected.csv");
  CsvCursor rows(expected, ',');
  rows.next();
  int files = 0;
  for (Cells row = rows.next(); !row.empty(); row = rows.next(), ++files) {
    SCOPED_TRACE(row[0]);
    const json report = profileOf(corpus / row[0]);
    ASSERT_FALSE(report.contains("error")) << report;
    EXPECT_THAT((std::array{report["rows"].dump(), report["columns"].dump(),
                            report["time_column"].get<std::string>()}),
                ElementsAre(row[1], row[2], row[3]));
    EXPECT_NEAR(report["time_sum_us"], std::stod(row[4]), 0.001);
    expectTheSameWhenSavedAgain(contentOf(corpus / row[0]), report);
  }
  EXPECT_EQ(files, 18);
}

}  // namespace
}  // namespace tilescope

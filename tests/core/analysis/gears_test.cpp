
#include <algorithm>

#include "analysis/gear_advice.h"
#include "analysis/geared_model.h"
#include "analysis/gears.h"
#include "import/csv.h"
#include "import/request_table.h"
#include "support/support.h"

namespace tilescope {
namespace {

Result<Requests> read(const std::string& csv, const std::vector<std::string>& columns = {}) {
  const TempFolder folder;
  return readRequestTable(folder.write("requests.csv", csv), columns);
}

TEST(RequestTable, ReadsFilesAsPeopleSaveThem) {
  const std::map<std::vector<int64_t>, int64_t> expected = {{{1, 32}, 2}, {{8, 128}, 1}};
  for (const char* csv : {
           "batch,seq\n1,32\n8,128\n1,32\n",
           "\uFEFFBatch;SEQ\r\n1;32\r\n\r\n;\r\n8;128\r\n1;32",
           "Requests, last week\n\nbatch\tseq\tCount\n1\t32\t2\n8\t128\t1\n4\t4\t0\n",
           "\"batch\", \"seq\",\n\"1\", 32.0,\n 8 ,128,\n1,32,\n",
           ",id,user,batch,seq\n0,7,ann,1,32\n1,8,\"b,c\",8,128\n2,9,d,1,32\n",
           "# logged on Monday\nbatch,seq\n-,(tokens)\n1,3.2E+01\n8,128\n1,32\n",
           "batch  seq\n1  32\nbatch  seq\n8  128\n1  32\n",
       }) {
    const auto requests = read(csv);
    ASSERT_EQ(errorOf(requests), "ok") << csv;
    EXPECT_THAT(requests->dims, ElementsAre("batch", "seq")) << csv;
    EXPECT_EQ(requests->counts, expected) << csv;
  }
  EXPECT_EQ(must(read("1,32\n8,128\n1,32\n")).counts, expected);
  EXPECT_EQ(must(read("shape,count\n1x32,2\n\"8,128\",1\n")).counts, expected);
}

TEST(RequestTable, NamesTheLineAndTheCause) {
  EXPECT_THAT(errorOf(read("batch\n1\nmany\n")), HasSubstr("line 3: batch is 'many'"));
  EXPECT_THAT(errorOf(read("batch,seq\n1,2\n3,-1\n")), HasSubstr("line 3: seq is '-1'"));
  EXPECT_THAT(errorOf(read("batch,seq\n1,2.5\n3,4\n")), HasSubstr("line 2: seq is '2.5'"));
  EXPECT_THAT(errorOf(read("batch,seq\n1,\n3,4\n")), HasSubstr("line 2: seq is ''"));
  EXPECT_THAT(errorOf(read("batch;seq\n1;1,024\n3;2,048\n")), HasSubstr("seq is '1,024'"));
  EXPECT_THAT(errorOf(read("batch,seq\nNaN,2\n3,4\n")), HasSubstr("line 2: batch is 'NaN'"));
  EXPECT_THAT(errorOf(read("batch,seq\n1,2\n#N/A,4\n")), HasSubstr("line 3: batch is '#N/A'"));
  EXPECT_THAT(errorOf(read("batch\n")), HasSubstr("no row holds sizes"));
  EXPECT_THAT(errorOf(read("batch\n1\n", {"seq"})), HasSubstr("the columns are batch, but seq"));
}

TEST(RequestTable, TellsCountsAndLabelsFromSizes) {
  const std::map<std::vector<int64_t>, int64_t> expected = {{{128}, 900}, {{256}, 90}};
  for (const char* csv : {"seq,num_requests\n128,900\n256,90\n", "序列长度,次数\n128,900\n256,90\n",
                          "req_id,seq,Hits,latency (ms)\n1,128,900,5\n2,256,90,7\n",
                          "token_count,count\n128,900\n256,90\n"}) {
    EXPECT_EQ(must(read(csv)).counts, expected) << csv;
  }
  EXPECT_THAT(must(read("seq,gpu\n128,1\n256,2\n")).warnings.at(0).text(), HasSubstr("--columns"));
  EXPECT_THAT(errorOf(read("seq,\xB4\xCE\xCA\xFD\n128,9\n")), HasSubstr("save the file as UTF-8"));
}

TEST(RequestTable, ReadsGroupedDigitsOnlyWhereTheColumnIsClear) {
  const std::map<std::vector<int64_t>, int64_t> expected = {{{128}, 300}, {{1500}, 12'000}};
  EXPECT_EQ(must(read("seq,count\n128,300\n\"1,500\",\"12,000\"\n")).counts, expected);
  EXPECT_EQ(must(read("seq;count\n128;300\n1.500;12.000\n")).counts, expected);
  EXPECT_EQ(must(read("seq,count\n128.000,300.000\n1500.000,12000.000\n")).counts, expected);
  EXPECT_THAT(errorOf(read("seq\n\"1,500\"\n\"2,500\"\n")), HasSubstr("two ways"));
}

TEST(RequestTable, QuotesAsRfc4180Does) {
  for (const char* text : {"a 27\" screen", "\"a; b\"", "\"two\nlines\"", "\"say \"\"hi\"\"\""}) {
    EXPECT_EQ(
        must(read(std::string("seq,prompt\n1,") + text + "\n2,x\n3," + text + "\n")).counts.size(),
        3)
        << text;
  }
  EXPECT_THAT(errorOf(read("seq,prompt\n1,a\n2,\"open\n3,b\n")),
              HasSubstr("line 3: a quote is opened"));
  EXPECT_THAT(errorOf(read("seq,prompt\n1,\"big\" one\n2,\"b\"\n")),
              HasSubstr("line 2: text follows"));
  EXPECT_THAT(CsvCursor(R"("a""b",c)", ',').next(), ElementsAre("a\"b", "c"));
}

double wasteOf(const Requests& requests, const std::vector<int64_t>& sortedGears) {
  double real = 0;
  double padded = 0;
  for (const auto& [sizes, count] : requests.counts) {
    real += static_cast<double>(sizes[0] * count);
    padded += static_cast<double>(*std::ranges::lower_bound(sortedGears, sizes[0]) * count);
  }
  return 1 - real / padded;
}

TEST(Gears, AreOptimalForOneDimension) {
  std::mt19937 random(3);
  for (int round = 0; round < 100; ++round) {
    Requests requests{{"seq"}};
    while (requests.counts.size() < 9)
      requests.counts[{1 + static_cast<int64_t>(random() % 200)}] += 1 + random() % 50;
    const size_t budget = 1 + random() % 6;
    double best = 1;
    for (unsigned subset = 256; subset < 512; ++subset) {
      std::vector<int64_t> gears;
      unsigned bit = 1;
      for (const auto& [sizes, count] : requests.counts) {
        if ((subset & std::exchange(bit, bit * 2)) != 0) gears.push_back(sizes[0]);
      }
      if (gears.size() <= budget) best = std::min(best, wasteOf(requests, gears));
    }
    const GearPlan plan = must(planGears(requests, static_cast<int64_t>(budget)));
    EXPECT_NEAR(plan.waste(), best, 1e-12);
    EXPECT_EQ(plan.gears.size(), budget);
    EXPECT_TRUE(plan.isOptimal);
  }
}

TEST(Gears, CoverEveryRequestUnderTheCaps) {
  const Requests requests = must(readRequestTable(example("requests.csv")));
  const GearPlan plan = must(planGears(requests, 8, {.caps = {{"History", 60}}}));
  EXPECT_EQ(plan.gears.size(), 8);
  EXPECT_TRUE(std::ranges::is_sorted(plan.wasteByBudget, std::greater()));
  for (const auto& entry : requests.counts) {
    const auto& sizes = entry.first;
    const auto fits = [&](const Gear& gear) { return gear[0] >= sizes[0] && gear[1] >= sizes[1]; };
    EXPECT_EQ(std::ranges::any_of(plan.gears, fits), sizes[1] <= 60);
    EXPECT_EQ(plan.uncovered.contains(sizes), sizes[1] > 60);
  }
  EXPECT_THAT(errorOf(planGears(requests, 101)), HasSubstr("from 1 to 100"));
}

TEST(Gears, UseTheFlagThatFitsTheDimensions) {
  const auto plan = [](const char* csv) { return must(planGears(must(read(csv)), 2)); };
  EXPECT_EQ(gearFlags(plan("batch\n1\n8\n")), "--dynamic_batch_size=\"1,8\"");
  EXPECT_EQ(gearFlags(plan("width,height\n640,480\n320,240\n")),
            "--dynamic_image_size=\"240,320;480,640\"");
  EXPECT_EQ(gearFlags(plan("seq\n16\n64\n")), "--dynamic_dims=\"16;64\" --input_format=ND");
}

Result<GearAdvice> advise(const std::string& graph, const std::string& csv,
                          GearOptions order = {}) {
  const TempFolder folder;
  order.requests = folder.write("requests.csv", csv);
  return adviseGears(order, analyse(onnxBytes(graph)), {"m.onnx"});
}

std::string warningsOf(const GearAdvice& advice) {
  std::string text;
  for (const Message& warning : advice.plan.warnings) text += warning.text() + "\n";
  return text;
}

TEST(Gears, UseAFlagThatAtcAcceptsForTheInputs) {
  const auto flags = [](const std::string& inputs, const char* csv) {
    return must(advise("g (" + inputs + ") => (float y) { y = Relu(x) }", csv)).atcFlags;
  };
  constexpr const char* kSides = "height,width\n32,64\n64,96\n";
  EXPECT_EQ(flags("float[b,s] x, float[s,4] z", "s,b\n16,1\n64,2\n"),
            R"(--input_shape='x:-1,-1;z:-1,4' --dynamic_dims="1,16,16;2,64,64" --input_format=ND)");
  EXPECT_EQ(flags("float[1,3,width,height] x", kSides),
            R"(--input_shape=x:1,3,-1,-1 --dynamic_image_size="64,32;96,64")");
  EXPECT_THAT(flags("float[1,height,width,3] x", kSides), HasSubstr("--dynamic_dims"));
  EXPECT_THAT(flags("float[3,height,width] x", kSides), HasSubstr("--dynamic_dims"));
  EXPECT_THAT(flags("float[batch,8] x, float[batch] z", "batch\n1\n4\n"),
              HasSubstr(R"(--dynamic_batch_size="1,4")"));
  EXPECT_THAT(flags("float[batch,8] x, float s", "batch\n1\n4\n"),
              HasSubstr(R"(;s:' --dynamic_dims="1;4")"));
}

TEST(Gears, StopAtTheLargestSizeThatTheModelRuns) {
  const GearAdvice table = must(
      advise(R"(g (float[seq] x) => (float y) <float[4] table = {1, 2, 3, 4}, int64[1] zero = {0}> {
      n = Shape(x) p = Slice(table, zero, n) y = Add(x, p) })",
             "seq\n2\n3\n9\n12\n"));
  EXPECT_THAT(table.plan.gears, ElementsAre(Gear{2}, Gear{3}));
  EXPECT_EQ(table.plan.uncovered.size(), 2);
  EXPECT_THAT(warningsOf(table), HasSubstr("Add_y"));

  const GearAdvice flat =
      must(advise("g (float[batch,4] x) => (float y) <int64[2] to = {1, 4}> { y = Reshape(x, to) }",
                  "batch\n1\n2\n4\n"));
  EXPECT_THAT(warningsOf(flat),
              testing::AllOf(HasSubstr("allows only batch 1"), HasSubstr("Reshape_y")));
  EXPECT_THAT(flat.command.text, testing::EndsWith(" --input_shape=x:1,4"));
}

TEST(Gears, AreAlignedAsTheModelOrTheUserAsks) {
  const GearAdvice patches =
      must(advise("g (float[1,3,h,w] x) => (float y) { y = SpaceToDepth<blocksize = 32>(x) }",
                  "h,w\n33,64\n70,96\n96,130\n"));
  EXPECT_THAT(patches.plan.gears, ElementsAre(Gear{64, 64}, Gear{96, 96}, Gear{96, 160}));
  EXPECT_THAT(warningsOf(patches), HasSubstr("multiples of 32"));
  for (const char* multiple : {"16", "SEQ=16"}) {
    const GearAdvice asked = must(advise("g (float[batch,seq] x) => (float y) { y = Relu(x) }",
                                         "batch,seq\n1,8\n2,24\n", {.multiples = {multiple}}));
    EXPECT_THAT(asked.plan.gears, ElementsAre(Gear{1, 16}, Gear{2, 32}));
    EXPECT_DOUBLE_EQ(asked.plan.waste(), 0.3);
  }
}

TEST(Gears, KeepASumOfDimensionsASum) {
  const GearAdvice cache =
      must(advise("g (float[seq] x, float[past] p, float[total] m) => (float y) { k = Concat<axis "
                  "= 0>(p, x) y = Mul(k, m) }",
                  "seq,past,total\n1,64,65\n8,40,48\n5,0,5\n", {.budget = 1}));
  EXPECT_THAT(cache.plan.gears, ElementsAre(Gear{8, 64, 72}));
  EXPECT_THAT(cache.plan.served, ElementsAre(3));
}

TEST(Gears, SayWhatStaysDynamic) {
  const GearAdvice advice =
      must(advise("g (float[seq] x) => (float y) { y = NonZero(x) }", "seq\n2\n3\n"));
  EXPECT_THAT(advice.plan.staticShares, ElementsAre(0, 0));
  EXPECT_THAT(warningsOf(advice), HasSubstr("NonZero_y"));
}

TEST(Gears, PairColumnsWithDimensionsOfOtherNames) {
  const TempFolder folder;
  const Analysis model = analyse(onnxBytes("g (float[d0,3,d1,d2] x) => (float y) { y = Relu(x) }"));
  GearOptions order{folder.write("requests.csv", "Batch,Side,Note\n1,320,a\n4,640,b\n"), 2};
  EXPECT_THAT(errorOf(adviseGears(order, model)),
              HasSubstr("is named as x[0]; say which it is with --columns d0=COLUMN"));
  order.columns = {"d0=batch", "d1=side", "d2 = SIDE"};
  EXPECT_EQ(must(adviseGears(order, model)).atcFlags,
            "--input_shape=x:-1,3,-1,-1 --dynamic_dims=\"1,320,320;4,640,640\" --input_format=ND");
  EXPECT_THAT(errorOf(adviseGears(order, std::nullopt)), HasSubstr("only with --model"));
  order.columns = {"d0=size"};
  EXPECT_THAT(errorOf(adviseGears(order, model)), HasSubstr("no column 'size'"));
  order.columns = {"rows=batch"};
  EXPECT_THAT(errorOf(adviseGears(order, model)), HasSubstr("no free dimension 'rows'"));
}

}  // namespace
}  // namespace tilescope

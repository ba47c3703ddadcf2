// What a Plan teaches: its warnings, its remedies, its drawings and its exports.

#include <fmt/format.h>

#include "base/subprocess.h"
#include "base/text.h"
#include "op/plan_drawings.h"
#include "support/command.h"
#include "support/random_workloads.h"
#include "support/support.h"

namespace tilescope {
namespace {

using Words = std::vector<std::string>;

CommandResult tile(const std::string& words) {
  Words all = must(shellWords(words));
  all.insert(all.begin(), "tile");
  return command(all);
}

TEST(Plan, WarnsOfEachOddityAndOnlyThen) {
  const struct {
    const char* warning;
    const char* odd;
    const char* plain;
  } cases[] = {{"1 of 4 cores are idle", "mean --shape 9,64 --knob cores=4",
                "mean --shape 8,64 --knob cores=4"},
               {"last core has 1 rows, and the others 3", "mean --shape 10,64 --knob cores=4",
                "mean --shape 12,64 --knob cores=4"},
               {"last tile has 1 of 8 rows; rows_per_tile=5 is even",
                "mean --shape 9,64 --knob cores=1 --knob rows_per_tile=8",
                "mean --shape 9,64 --knob cores=1"},
               {"rows of 100 B are not aligned", "mean --shape 4,50 --dtype float16",
                "mean --shape 4,48 --dtype float16"},
               {"are small", "mean --shape 72,4095", "mean --shape 72,4096"},
               {"asks for 32 B of scratch, but its kernel writes 36 B",
                "mean --shape 1,513 --soc Ascend910B1", "mean --shape 1,512 --soc Ascend910B1"},
               {"overflow past 65504", "mean --shape 4,50 --dtype half --knob acc_type=float16",
                "mean --shape 4,50 --dtype half"},
               {"would transpose", "mean --shape 4,50 --axes 0", "mean --shape 4,50,1 --axes 1"},
               {"read 9 times", "bincount --shape 999999 --bins 442369",
                "bincount --shape 999999 --bins 442368"},
               {"writes out of bounds", "bincount --shape 99 --bins 9",
                "bincount --shape 99 --bins 9 --deterministic 1"},
               {"clears the bins from 72 cores, not 9",
                "bincount --shape 7200 --bins 9 --knob schedule=batch_load",
                "bincount --shape 7200 --bins 72 --knob schedule=batch_load"},
               {"no NPU kernel", "bincount --shape 99 --bins 9 --dtype int32",
                "bincount --shape 99 --bins 9"},
               {"uses the AI CPU", "bincount --shape 99 --bins 9 --soc Ascend910B1",
                "bincount --shape 99 --bins 9"},
               {"with 3 repeated runs", "broadcast --shape 1,2,1,2,1 --to 2,2,2,2,2",
                "broadcast --shape 1,2,1 --to 2,2,2"},
               {"last axis is 1 on both sides", "broadcast --shape 1,1 --to 4,1 --dtype int8",
                "broadcast --shape 1,1 --to 4,2 --dtype int8"},
               {"2201 only", "broadcast --shape 4,1 --to 4,2 --dtype int8",
                "broadcast --shape 4,1 --to 4,2 --dtype int8 --soc Ascend910B1"},
               {"3510 and 5102", "split --shape 4 --sizes 2,2 --soc Ascend910B1",
                "split --shape 4 --sizes 2,2"},
               {"does not offer mode=whole", "split --shape 4 --sizes 2,2 --knob mode=whole",
                "split --shape 2,4 --axis 1 --sizes 2,2 --knob mode=whole"},
               {"outputs 0 to 1 share a group", "split --shape 16 --sizes 8,8",
                "split --shape 16 --sizes 8,8 --knob max_outputs_per_group=2"},
               {"UB blocks of 16 bytes", "mean --shape 4,4 --soc Ascend035", "mean --shape 4,4"},
               {"nothing is launched", "mean --shape 0,4", "mean --shape 1,4"}};
  for (const auto& [warning, odd, plain] : cases) {
    EXPECT_THAT(tile(odd).err, HasSubstr(warning)) << odd;
    EXPECT_EQ(tile(plain).status, 0) << plain;
    EXPECT_THAT(tile(plain).err, Not(HasSubstr(warning))) << plain;
  }
}

TEST(Plan, ARefusalNamesTheRuleAndTheNearestLegalValue) {
  const std::pair<const char*, const char*> cases[] = {
      {"mean --shape 9,1000 --knob cols_per_tile=300", "one of 64, 128, 256, 512, 1000; try 256"},
      {"mean --shape 9,65536 --knob cols_per_tile=65536", "has 253952 B; try cols_per_tile=16384"},
      {"bincount --shape 9 --bins 9 --knob threads=120", "try 128"},
      {"bincount --shape 9 --bins 99999 --knob schedule=full_load",
       "UB holds 55296 of the 99999 bins; try schedule="},
      {"bincount --shape 9 --bins 9 --soc Ascend035A --knob dcache_bytes=131072",
       "try dcache_bytes=131040"},
      {"broadcast --shape 9,1 --to 9,200000 --dtype int8 --knob tile_rank=2",
       "extra scratch has no cap"},
      {"broadcast --shape 9,1 --to 9,200000 --dtype int8 --knob tile_rank=2", "try tile_rank=1"}};
  for (const auto& [words, remedy] : cases) EXPECT_THAT(tile(words).err, HasSubstr(remedy));
}

TEST(Plan, KeepsBroadcastsScratchSymbolicAndFindsTheLargestBinding) {
  const nlohmann::json result =
      tile("broadcast --shape n,1 --to n,32 --dtype uint8 --json").json()["symbolic"];
  const Expr scratch = must(parseExpr(result["fields"][0]["value"].get<std::string>()));
  EXPECT_EQ(scratch.substitute([](const std::string&) { return Expr(20); }).constant(), 9536);
  // 2 * (32 n + 32 n) + 2 * align(n, 16) + 64 n + 8192 <= 253952
  EXPECT_EQ(result["largest_bindings"][0]["size"], 1266);
  const std::string whole = " --dtype uint8 --knob cores=1 --knob rows_per_tile=";
  EXPECT_EQ(tile("broadcast --shape 1266,1 --to 1266,32" + whole + "1266").status, 0);
  EXPECT_THAT(tile("broadcast --shape 1267,1 --to 1267,32" + whole + "1267").err,
              HasSubstr("must fit in UB"));
  EXPECT_THAT(tile("mean --shape n,4").err, HasSubstr("mean needs fixed sizes"));
}

TEST(Plan, EveryRecordIsDescribedWholeAndEveryDrawingStaysInItsFrame) {
  const OperatorSet operators = builtinOperators();
  RandomWorkloads random(3);
  for (int round = 0; round < 200; ++round) {
    const Tiling tiling = random.tile(operators, random.make(operators.all()[round % 4].name),
                                      must(findSoc(round % 3 == 0 ? "host" : "Ascend910B1")));
    if (!tiling.plan) continue;
    SCOPED_TRACE(tiling.workload.text() + " " + tiling.config.text());
    int64_t bytes = 0;
    for (const RecordField& field : tiling.plan->record)
      bytes += std::max<int64_t>(field.count, 1) * bytesOf(field.type);
    ASSERT_EQ(bytes, std::ssize(tiling.plan->launch.tiling));
    const std::vector<Drawing> drawings = drawTiling(operators, tiling);
    ASSERT_GE(drawings.size(), 3);
    for (const Drawing& drawing : drawings) {
      for (const Drawing::Patch& patch : drawing.patches) {
        ASSERT_TRUE(std::min({patch.x, patch.y, patch.width, patch.height}) > -1e-9 &&
                    std::max(patch.x + patch.width, patch.y + patch.height) < 1 + 1e-9)
            << drawing.title.text();
      }
    }
  }
}

TEST(Plan, DrawsBincountsRegionsWhereTheScheduleChanges) {
  const OperatorSet operators = builtinOperators();
  const Workload work{"bincount", {1000}, DataType::Float32, {{"bins", {60'000}}}};
  const Drawing regions =
      drawTiling(operators, must(operators.tile(work, must(findSoc(kDefaultSoc)), {}))).back();
  EXPECT_EQ(regions.dots.at(0).label, "batch_load");
  std::vector<std::string> tips;
  for (const Drawing::Patch& patch : regions.patches) tips.push_back(patch.tip.text());
  EXPECT_THAT(tips, testing::IsSupersetOf({"full_load at 1116 values: 1 to 55295 bins",
                                           "batch_load at 1116 values: 55296 to 111599 bins",
                                           "global at 1116 values: 111600 to 2147483647 bins"}));
}

TEST(Plan, ExportsOneRecordAsBytesJsonAndCpp) {
  for (const std::string work :
       {"mean --shape 7,9,3 --axes 1", "split --shape 4,9 --axis 1 --sizes 2,0,7",
        "bincount --shape 99 --bins 9"}) {
    const TempFolder folder;
    for (const char* name : {"t.bin", "t.json", "t.h", "t.svg"})
      ASSERT_EQ(tile(work + " -o " + folder / name).status, 0);
    const Json record = Json::parse(contentOf(folder / "t.json"))["record"];
    EXPECT_EQ(record["hex"].get<std::string>().size(), 2 * contentOf(folder / "t.bin").size());
    EXPECT_TRUE(record["members"].value("offset_bytes", Json({0, 8, 8, 36})) ==
                Json({0, 8, 8, 36}));
    EXPECT_EQ(record["members"].value("array_size", 99), 99);

    const std::string name =
        "k" + std::string(1, work[0] - 'a' + 'A') + work.substr(1, work.find(' ') - 1) + "Tiling";
    folder.write("main.cpp", fmt::format("#include <cstdio>\n#include \"t.h\"\n"
                                         "int main() {{ fwrite(&{0}, sizeof {0}, 1, stdout); }}\n",
                                         name));
    must(runTool(
        {"c++", "-std=c++11", "-Wall", "-Werror", folder / "main.cpp", "-o", folder / "main"},
        Deadline::after(std::chrono::minutes(2))));
    EXPECT_EQ(must(must(Subprocess::start({folder / "main"}))
                       ->finish(Deadline::after(std::chrono::minutes(1)))),
              contentOf(folder / "t.bin"));
  }
}

TEST(Workloads, AreListedOnceWithACountOrAReason) {
  const TempFolder folder;
  const std::string model = folder.write("m.onnx", onnxBytes(R"(
      g (float[6,1] a, float[1,8] b, float[n,8] c, double[2,8] d) => (float y) {
        sum = Add(a, b)
        same = Mul(sum, sum)
        again = Sub(same, a)
        axes = Constant<value = int64[1] {-2}>()
        first = ReduceMean(again, axes)
        sizes = Constant<value = int64[3] {5, 0, 3}>()
        p, q, r = Split<axis = -1>(sum, sizes)
        free = Mul(c, b)
        y = ReduceMean(d, axes) })"));
  const nlohmann::json found = command({"workloads", model, "--json"}).json();
  std::vector<std::string> listed;
  for (const auto& entry : found["workloads"]) {
    listed.push_back(entry["count"].dump() + " " +
                     must(workloadFromJson(entry["workload"])).text());
  }
  EXPECT_THAT(listed, ElementsAre("2 broadcast --shape 6,1 --to 6,8 --dtype float32",
                                  "1 split --shape 6,8 --axis 1 --sizes 5,0,3 --dtype float32",
                                  "1 broadcast --shape 1,8 --to 6,8 --dtype float32",
                                  "1 mean --shape 6,8 --axes 0 --dtype float32"));
  EXPECT_THAT(found["not_tunable"].dump(),
              testing::AllOf(HasSubstr("bind n first"), HasSubstr("not float64")));
  EXPECT_THAT(tile(model + " --node Add_sum --operand 1").out, HasSubstr("--shape 1,8 --to 6,8"));
  EXPECT_THAT(tile(model + " --node Mul_free --symbolic").out, HasSubstr("up to n = 3839"));
  EXPECT_EQ(command({"workloads", model, "--dim", "n=6", "--also", "n=7", "--json"})
                .json()["workloads"]
                .size(),
            5);
}

TEST(Workloads, TakeADumpsAxesFromItsShapesWhereThoseTell) {
  const TempFolder folder;
  const std::string dump =
      folder.write("d.txt", geDump("x Data [4,6,6] | k Data [1] | kept ReduceMean x k [4,1,6] | "
                                   "gone ReduceMean x k [6,6] | either ReduceMean x k [4,6]"));
  EXPECT_THAT(tile(dump + " --node kept").out, HasSubstr("--axes 1 "));
  EXPECT_THAT(tile(dump + " --node gone").out, HasSubstr("--axes 0 "));
  EXPECT_THAT(tile(dump + " --node either").err,
              HasSubstr("neither the file nor the shapes tell the axes"));
}

}  // namespace
}  // namespace tilescope

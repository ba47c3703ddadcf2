// The tilers' rules, with values worked out by hand.

#include "analysis/node_workload.h"
#include "measure/trial_runner.h"
#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

using Arguments = std::map<std::string, std::vector<int64_t>>;
using testing::IsSupersetOf;
using testing::Pair;
using enum DataType;

Tiling tile(const Workload& work, const std::vector<std::string>& knobs = {},
            const char* soc = "Ascend950PR_9599") {
  return must(builtinOperators().tile(work, must(findSoc(soc)), must(parseConfig(knobs))));
}

std::map<std::string, int64_t> fields(const Workload& work,
                                      const std::vector<std::string>& knobs = {},
                                      const char* soc = "Ascend950PR_9599") {
  return planFieldsOf(must(tile(work, knobs, soc).plan));
}

Workload bincount(int64_t values, int64_t bins, DataType type = Float32, Arguments more = {}) {
  more["bins"] = {bins};
  return {"bincount", {values}, type, more};
}

std::string answer(const std::string& request) {
  const auto result = builtinOperators().answer(Json::parse(request), must(findSoc(kDefaultSoc)));
  return result ? result->dump() : std::string(nameOf(result.error().code));
}

TEST(Bincount, ChoosesItsSchedule) {
  // UB holds (253952 - 32768) / 4 = 55296 bins.
  EXPECT_EQ(fields(bincount(1000, 55295))["schedule"], 0);
  EXPECT_EQ(fields(bincount(553, 55296))["schedule"], 1);
  EXPECT_EQ(fields(bincount(552, 55296))["schedule"], 2);
  EXPECT_EQ(fields(bincount(277, 55296, Float32, {{"weighted", {1}}}))["tiling_key"], 65537);
  EXPECT_EQ(fields(bincount(1'000'000, 9 * 55296), {"max_batch_loops=8"})["schedule"], 2);
  EXPECT_EQ(fields(bincount(1000, 8, Int64))["tiling_key"], 514);
  EXPECT_THAT(fields(bincount(0, 100, Int32, {{"deterministic", {1}}})),
              IsSupersetOf({Pair("schedule", 3), Pair("bins_former_length", 2),
                            Pair("block_dim", 50), Pair("former_length", 0)}));
  EXPECT_THAT(fields(bincount(9, 3), {"cores=4"}),
              IsSupersetOf({Pair("former_length", 3), Pair("need_x_core_num", 3),
                            Pair("clear_y_factor", 1)}));
}

TEST(Mean, ShowsCannsScratchButAllocatesEnough) {
  const Workload work{"mean", {1, 513}};
  const Plan plan = must(tile(work, {}, "Ascend910B1").plan);
  EXPECT_EQ(planFieldsOf(plan)["tmp_bytes"], 32);
  EXPECT_EQ(plan.buffers.back().bytes, 64);
  EXPECT_EQ(planFieldsOf(plan)["safe_tmp_bytes"], 64);
  EXPECT_EQ(fields({"mean", {1, 100}, Float16})["tmp_bytes"], 32 + 4 * 112);
  EXPECT_EQ(tile({"mean", {1, 1'000'000}}).config.number("cols_per_tile"), 16384);
}

TEST(Broadcast, TakesTheExtraPathForBytesAndForTwoRuns) {
  EXPECT_EQ(fields({"broadcast", {3, 1}, Float32, {{"to", {3, 8}}}})["tmp_bytes"], 8192);
  EXPECT_EQ(fields({"broadcast", {3, 1}, Int8, {{"to", {3, 8}}}}, {"cores=1"})["tmp_bytes"],
            2 * 16 + 2 * 96 + 8192);
  EXPECT_EQ(fields({"broadcast", {5, 1}, Float32, {{"to", {2, 5, 3}}}}, {"cores=1"})["tmp_bytes"],
            4 * 2 * 5 * 8 + 8192);
  EXPECT_EQ(
      answer(
          R"({"op":"broadcast","bindings":[{"n":20}],"inputs":{"dtype":"uint8","in_repeats":["n",1],"out_repeats":["n",2],
                       "axis_sizes":["n",2],"in_strides":[1,0],"out_strides":[2,1]}})"),
      R"({"path":"extra","tmp_bytes_by_binding":[9536]})");
  EXPECT_EQ(answer(R"({"op":"sym_eq","inputs":{"lhs":"s+1","rhs":"s"}})"),
            R"({"equal":"unknown"})");
}

TEST(Split, GroupsOutputs) {
  EXPECT_THAT(
      answer(
          R"({"op":"split","inputs":{"dtype":"float32","shape":[2,-1],"axis":1,"sizes":[8,16,2000,2,3,-1,5]}})"),
      HasSubstr(
          R"([[0,2,"aligned",24],[2,3,"none",-1],[3,5,"small_tail",5],[5,6,"none",-1],[6,7,"default",5]])"));
  const Workload work{"split", {4, 11}, Float32, {{"axis", {-1}}, {"sizes", {8, 3}}}};
  EXPECT_EQ(fields(work, {"mode=whole"})["ub_bytes"], 2 * (64 + 64) + 1024);
  EXPECT_EQ(fields(work, {"mode=per_output"})["ub_bytes"], 0);
}

TEST(Tilers, RefuseWithTheRuleAndAWayOut) {
  EXPECT_THAT(errorOf(tile(bincount(9, 0)).plan), HasSubstr("empty_bins"));
  EXPECT_THAT(
      errorOf(tile(bincount(9, 0), {"threads=100"}).plan),
      HasSubstr(
          "bad_knob: threads cannot be 100: it must be a multiple of 32 from 32 to 2048; try 96"));
  EXPECT_THAT(errorOf(tile(bincount(9, 9, Int64), {"Schedule=FULL_LOAD"}).plan),
              HasSubstr("bad_schedule"));
  EXPECT_THAT(errorOf(tile(bincount(9, 9), {"speed=9"}).plan), HasSubstr("no knob 'speed'"));
  EXPECT_THAT(errorOf(tile({"mean", {9, 0}}).plan), HasSubstr("empty_row"));
  EXPECT_THAT(errorOf(tile({"mean", {100, 8192}}, {"cores=1", "rows_per_tile=50"}).plan),
              HasSubstr("try rows_per_tile=3"));
  EXPECT_THAT(command({"tile", "split", "--shape", "4,5", "--axis", "1", "--sizes", "2,2"}).err,
              HasSubstr("add up to 4, but axis 1 has 5"));
  EXPECT_THAT(command({"tile", "broadcast", "--shape", "3,2", "--to", "3,8"}).err,
              HasSubstr("cannot be broadcast"));
  EXPECT_THAT(command({"tile", "mean", "--shape", "4000000000,4000000000"}).err,
              HasSubstr("too many elements"));
}

TEST(Tilers, MakeWorkloadsOfNodes) {
  const auto workload = [](const Analysis& analysis, const char* node) {
    const auto work =
        workloadOf(analysis, must(analysis.graph().findNode(node)), builtinOperators());
    return work ? work->text() : errorOf(work);
  };
  const Analysis onnx = analyseFile(example("recommender.onnx"));
  EXPECT_EQ(workload(onnx, "items/split"),
            "split --shape 512,16,256 --axis 2 --sizes 64,192 --dtype float32");
  EXPECT_EQ(workload(onnx, "items/spread"),
            "broadcast --shape 512,16,1 --to 512,16,64 --dtype float32");
  EXPECT_EQ(workload(onnx, "popularity/count"),
            "bincount --shape 100000 --bins 512 --deterministic 0 --weighted 1 --dtype float32");
  EXPECT_THAT(workload(onnx, "user/pool"), HasSubstr("bind batch, history first"));
  EXPECT_EQ(workload(must(onnx.with(withDims({"batch=2", "history=9"}))), "user/pool"),
            "mean --shape 2,9,64 --axes 1 --dtype float32");
  EXPECT_THAT(workload(onnx, "user/relu"), HasSubstr("no kernel for Relu"));
  const Analysis pools = analyse(
      onnxBytes("g (float16[1,8,5,5] x) => (float y) { y = GlobalAveragePool(x) z = Mean(x, x) }"));
  EXPECT_EQ(workload(pools, "GlobalAveragePool_y"),
            "mean --shape 1,8,5,5 --axes 2,3 --dtype float16");
  EXPECT_THAT(workload(pools, "Mean_z"), HasSubstr("no_kernel"));
  EXPECT_EQ(workload(analyse(geDump("x Data [4,6] | m ReduceMeanD x axes={-1}")), "m"),
            "mean --shape 4,6 --axes 1 --dtype float32");
}

}  // namespace
}  // namespace tilescope

// MatMul: CANN's tiler, our knobs, the nodes that it serves, and its kernels' hard cases.

#include <fmt/format.h>

#include "base/subprocess.h"
#include "kernels/matmul/cost.h"
#include "kernels/matmul/formulas.h"
#include "op/typed_workload.h"
#include "run/runner.h"
#include "support/command.h"
#include "support/devices.h"
#include "support/random_workloads.h"
#include "support/shell.h"
#include "support/support.h"
#include "tune/search_space.h"

namespace tilescope {
namespace {

CommandResult withProduct(const std::string& verb, const std::string& words) {
  return command(must(shellWords(verb + " matmul " + words + " --json")));
}

std::map<std::string, int64_t> membersIn(const Plan& plan) {
  matmul::CubeTiling tiling{};
  std::memcpy(&tiling, plan.launch.tiling.data(), sizeof tiling);
  const auto members = matmul::membersOf(tiling);
  return {members.begin(), members.end()};
}

TEST(MatMulTiler, KeepsSmallMatricesWholeInL1) {
  // 4 × 4 × 4 fractals are too few to share, and fit L0 as one block.
  const matmul::CubeTiling tiling = must(matmul::tileAsCann({64, 64, 64, DataType::Float16}, 20));
  EXPECT_THAT((std::array{tiling.usedCoreNum, tiling.baseM, tiling.baseN, tiling.baseK,
                          tiling.depthA1, tiling.depthB1, tiling.shareL1Size, tiling.shareL0CSize}),
              ElementsAre(1, 64, 64, 64, 1, 1, 2 * 64 * 64 * 2, 64 * 64 * 4));
}

TEST(MatMulTiler, RefusesAFixedSplitInCannsOrder) {
  matmul::Problem problem{512, 4096, 512, DataType::Float16};
  problem.biasType = DataType::Float32;
  const std::vector<std::pair<matmul::FixedSplit, std::string>> cases = {
      {{24, 512, 4096}, "bad_base"},          {{256, 512, 256}, "l0a_overflow"},
      {{16, 512, 128}, "l0b_overflow"},       {{128, 512, {}}, "l0c_overflow"},
      {{16, 512, {}}, "bias_table_overflow"}, {{4096, {}, {}}, "base_too_large"},
      {{1024, 16, {}}, "no_base_block"}};
  for (const auto& [split, code] : cases)
    EXPECT_THAT(errorOf(matmul::tileAsCann(problem, 20, split)), testing::StartsWith(code));
  problem.k = 0;
  EXPECT_THAT(errorOf(matmul::tileAsCann(problem, 20)), testing::StartsWith("empty"));
}

TEST(MatMulKnobs, TheDefaultIsCannsAndEveryOtherCandidateMeetsTheEightRules) {
  const OperatorSet operators = builtinOperators();
  const Soc soc = must(findSoc(kCubeSoc));
  RandomWorkloads random(3);
  for (int round = 0; round < 12; ++round) {
    Workload work = random.make("matmul");
    work.arguments = {{"m", {1 + random.below(3000)}},
                      {"n", {1 + random.below(3000)}},
                      {"k", {1 + random.below(5000)}}};
    const matmul::Problem problem = matmul::Problem::of(work);
    const SearchSpace space = must(enumerateConfigs(operators, work, soc, {}, {}));
    const auto canns = matmul::membersOf(must(matmul::tileAsCann(problem, 20)));
    EXPECT_EQ(membersIn(must(must(operators.tile(work, soc, {})).plan)),
              (std::map<std::string, int64_t>(canns.begin(), canns.end())));
    ASSERT_GT(space.points.size(), 20);
    for (size_t point = 1; point < space.points.size(); point += 7) {
      auto t = membersIn(must(must(operators.tile(work, soc, space.points[point].config)).plan));
      const int64_t e = bytesOf(work.type);
      const int64_t c0 = 32 / e;
      const int64_t tilesA = ceilDiv(problem.k, t["stepKa"] * t["baseK"]);
      const int64_t tilesB = ceilDiv(problem.k, t["stepKb"] * t["baseK"]);
      const auto isOneOrTwo = [](int64_t depth, int64_t tile) {
        return depth == tile || depth == 2 * tile;
      };
      const std::array rules = {
          t["usedCoreNum"] ==
                  ceilDiv(problem.m, t["singleCoreM"]) * ceilDiv(problem.n, t["singleCoreN"]) &&
              t["usedCoreNum"] <= 20,
          t["baseM"] % 16 == 0 && t["baseN"] % 16 == 0 && t["baseK"] % c0 == 0,
          t["baseK"] % 16 == 0 || (problem.transposesB && !problem.transposesA),
          t["baseM"] * t["baseK"] * e * t["dbL0A"] <= 65536 &&
              t["baseN"] * t["baseK"] * e * t["dbL0B"] <= 65536 &&
              t["baseM"] * t["baseN"] * 4 * t["dbL0C"] <= 131072,
          t["isBias"] == 0 || t["baseN"] <= 256,
          isOneOrTwo(t["depthA1"], t["stepM"] * t["stepKa"]) &&
              isOneOrTwo(t["depthB1"], t["stepN"] * t["stepKb"]),
          (t["depthA1"] * alignUp(t["baseM"], problem.transposesA ? c0 : 1) +
           t["depthB1"] * alignUp(t["baseN"], problem.transposesB ? 1 : c0)) *
                      t["baseK"] * e +
                  t["baseN"] * problem.biasBytes() <=
              524032,
          (t["stepM"] == 1 || tilesA == 1) && (t["stepN"] == 1 || tilesB == 1) &&
              (tilesA % tilesB == 0 || tilesB % tilesA == 0)};
      ASSERT_THAT(rules, testing::Each(true))
          << work.text() << " " << space.points[point].config.text();
    }
  }
}

TEST(MatMulKnobs, ARefusalNamesTheBufferAndTheNearestValue) {
  const std::string product = "--m 4096 --n 4096 --k 4096 --dtype float16 --knob base_m=128 ";
  const std::vector<std::array<std::string, 3>> cases = {
      {"--knob base_n=512", "fit in L0C", "try base_n=256"},
      {"--knob base_n=64 --knob base_k=256", "fit in L0A", "try base_k=128"},
      {"--knob base_n=256 --knob base_k=128", "fit in L0B", "try base_k=64"},
      {"--knob base_n=256 --knob base_k=64 --knob step_ka=9", "fit in L1", "try step_ka=8"},
      {"--knob base_n=256 --knob base_k=64 --knob step_ka=16", "fit in L1", "try step_ka=8"},
      {"--knob single_m=1024 --knob single_n=128", "4 × 32 parts and 20 cores",
       "try single_n=820"}};
  for (const auto& [words, cause, remedy] : cases) {
    const std::string error = withProduct("tile", product + words).err;
    EXPECT_THAT(error, HasSubstr(cause));
    EXPECT_THAT(error, HasSubstr(remedy));
  }
  // 112 rows of float32 fit twice with 73 columns, and only a multiple of 16 is legal.
  EXPECT_THAT(
      withProduct("tile", "--m 512 --n 64 --k 1024 --knob base_m=112 --knob base_k=2048").err,
      HasSubstr("try base_k=64"));
  EXPECT_THAT(withProduct("tile", "--m 64 --n 64 --k 64 --soc Ascend950PR_9599").err,
              HasSubstr("that of Ascend950PR_9599 differs; try --soc Ascend910B3"));
  EXPECT_THAT(
      withProduct("tile", "--m 16 --n 4096 --k 64 --bias --knob cores=1 --knob base_n=512").err,
      HasSubstr("fit in the bias table"));
}

TEST(MatMulWorkload, IsTypedBySizesAndSwitchesAndReadsBack) {
  const auto tiled =
      withProduct("tile", "--k 3 --n 2 --m 5 --batch 4 --trans-a --bias --dtype int8").json();
  EXPECT_EQ(tiled["soc"], "Ascend910B3");
  EXPECT_EQ(tiled["workload"]["operands"], R"([{"name": "a", "shape": [4, 3, 5], "dtype": "int8"},
      {"name": "b", "shape": [4, 3, 2], "dtype": "int8"}, {"name": "bias", "shape": [2], "dtype": "int32"}])"_json);
  const Workload work = must(workloadFromJson(must(parseJson(tiled["workload"].dump()))));
  EXPECT_EQ(work.text(), "matmul --m 5 --n 2 --k 3 --batch 4 --dtype int8 --bias --trans-a");
  const auto [op, typed] = must(parseWorkloadText(work.text()));
  EXPECT_EQ(must(builtinOperators().normalise(must(typedWorkload(builtinOperators(), op, typed)))),
            work);
  EXPECT_THAT(withProduct("tile", "--m 5 --n 2").err, HasSubstr("needs --k"));
  EXPECT_THAT(withProduct("tile", "--m 5 --n 2 --k 1 --shape 4").err,
              HasSubstr("takes no --shape"));
  EXPECT_THAT(withProduct("tile", "--m 5 --n 2 --k 1 --dtype int64").err, HasSubstr("not int64"));
  EXPECT_THAT(withProduct("tile", "--m 5 --n 2 --k 3000000000").err, HasSubstr("sizes up to"));
  EXPECT_THAT(command({"tile", "mean", "--shape", "4", "--bias"}).err,
              HasSubstr("mean takes no --bias"));
}

TEST(MatMulWorkload, AUsersKernelKeepsTheNamesThatWereFree) {
  const TempFolder folder;
  writeDoublingKernel(folder, "matmul", "for (int64_t i = 0; i < n; ++i) y[i] = 2 * x[i];", true,
                      "[arguments.bias]\ndefault = 0\n[arguments.trace]\ndefault = 0\n");
  const auto ran = nlohmann::json::parse(must(shell(
      folder, "tilescope run matmul --kernel matmul/k.toml --shape 8 --bias 3 --trace 4 --json")));
  EXPECT_EQ(ran["trials"][0]["verdict"], "ok");
  EXPECT_EQ(ran["trials"][0]["workload"]["arguments"], R"({"bias": [3], "trace": [4]})"_json);
}

TEST(MatMulWorkload, ComesFromEachKindOfNode) {
  using Shape = std::vector<int64_t>;
  const auto textOf = [](const char* type, bool isOnnx, const std::vector<Shape>& inputs,
                         const Shape& output, const char* attribute = "") {
    NodeView node{.isOnnx = isOnnx,
                  .type = type,
                  .outputs = {{DataType::Float32, output}},
                  .attributes = {{attribute, {1}}}};
    for (const Shape& shape : inputs) node.inputs.push_back({DataType::Float32, shape});
    const auto matches = builtinOperators().match(node);
    std::string text = matches ? matches->front().workload.text() : errorOf(matches);
    return matches ? text.erase(text.find(" --dtype"), 16).substr(7) : text;
  };
  EXPECT_EQ(textOf("MatMul", true, {{2, 7, 8}, {8, 5}}, {2, 7, 5}), "--m 14 --n 5 --k 8");
  EXPECT_EQ(textOf("MatMul", true, {{2, 3, 7, 8}, {2, 3, 8, 5}}, {2, 3, 7, 5}),
            "--m 7 --n 5 --k 8 --batch 6");
  EXPECT_EQ(textOf("MatMul", true, {{2, 3, 7, 8}, {2, 1, 8, 5}}, {2, 3, 7, 5}),
            "--m 21 --n 5 --k 8 --batch 2");
  EXPECT_EQ(textOf("MatMul", true, {{8}, {4, 8, 5}}, {4, 5}), "--m 1 --n 5 --k 8 --batch 4");
  EXPECT_EQ(textOf("MatMul", true, {{7, 8}, {8}}, {7}), "--m 7 --n 1 --k 8");
  EXPECT_EQ(textOf("Gemm", true, {{7, 8}, {5, 8}, {1, 5}}, {7, 5}, "transB"),
            "--m 7 --n 5 --k 8 --bias --trans-b");
  EXPECT_EQ(textOf("Gemm", true, {{8, 7}, {8, 5}, {7, 5}}, {7, 5}, "transA"),
            "--m 7 --n 5 --k 8 --trans-a");
  EXPECT_EQ(textOf("BatchMatMulV2", false, {{3, 8, 8}, {3, 8, 8}}, {3, 8, 8}, "adj_x2"),
            "--m 8 --n 8 --k 8 --batch 3 --trans-b");
  // A profile says nothing of transposes.
  EXPECT_EQ(textOf("MatMulV2", false, {{32, 10}, {32, 40}}, {10, 40}),
            "--m 10 --n 40 --k 32 --trans-a");
  EXPECT_THAT(textOf("MatMulV2", false, {{31, 10}, {32, 40}}, {10, 40}),
              HasSubstr("give no product"));
}

TEST(MatMulWorkload, ComesFromAProfileInFractals) {
  const TempFolder folder;
  const std::string profile =
      folder.write("kernel_details.csv",
                   "Name,Type,Accelerator Core,Duration(us),Input Shapes,Input Data Types,Input "
                   "Formats,Output Shapes,Output Data Types,Output Formats\n"
                   "p,MatMul,AI_CORE,9,\"6,2,16,16;6,5,16,16\",FLOAT16;FLOAT16,FRACTAL_NZ;FRACTAL_"
                   "NZ,\"5,2,16,16\",FLOAT16,FRACTAL_NZ\n");
  EXPECT_THAT(command({"profile", profile}).out,
              HasSubstr("matmul --m 32 --n 80 --k 96 --dtype float16 --trans-b"));
}

TEST(MatMulCost, FollowsItsFormulas) {
  // 256³ fractals on 20 cores at 1800 MHz are 466 us of arithmetic, and 100.7 MB are 77 us of
  // memory.
  const Forecast large = matmul::forecastOf({4096, 4096, 4096, DataType::Float16}, 20, 1800);
  EXPECT_NEAR(large.microseconds, 5.53 + std::hypot(466.03 / 0.857, 77.26), 0.05);
  EXPECT_FALSE(large.isBoundByMemory);
  EXPECT_NEAR(large.peakShare, 466.03 / large.microseconds, 1e-3);
  EXPECT_TRUE(matmul::forecastOf({1, 4096, 4096, DataType::Float16}, 20, 1800).isBoundByMemory);
  // One block of 128 × 256 × 6144: 49,152 cycles of arithmetic, 68,582 of loads and 1,024 to write.
  const matmul::Problem deep{1024, 256, 6144, DataType::Float16};
  EXPECT_NEAR(matmul::estimateUs(deep, {20, 128, 256, 128, 256, 256, 256, true, 2}, 1800),
              5 + 69606.4 / 1800, 1e-6);
  EXPECT_NEAR(matmul::estimateUs(deep, {20, 128, 256, 128, 256, 256, 256, false, 2}, 1800),
              5 + 118758.4 / 1800, 1e-6);
}

TEST(MatMulCost, ListsTheTilingsWorthMeasuringAndOrdersAnNpusSearch) {
  const TempFolder folder;
  const std::string product = "--m 256 --n 64 --k 1536 --dtype float16 --soc Ascend910B1";
  const auto outlook = withProduct("estimate", product).json();
  EXPECT_EQ(outlook["label"], "estimated");
  EXPECT_LT(outlook["short_list"][0]["estimated_us"], outlook["default"]["estimated_us"]);
  EXPECT_LT(outlook["short_list"][0]["estimated_us"], outlook["short_list"][1]["estimated_us"]);
  const auto tuned =
      withProduct("tune",
                  fmt::format("{} --trials 3 --device ascend:0 --db {} --worker-command {}",
                              product, folder / "t.db", shellWord(join(workerOnFakeCann(), " "))))
          .json();
  EXPECT_EQ(tuned["tunings"][0]["screened"][1]["config"], outlook["short_list"][0]["config"]);
  EXPECT_EQ(tuned["tunings"][0]["comparisons"][0]["vendor"]["verdict"], "ok");
}

TEST(MatMulExport, FillsBothFormsOfTCubeTiling) {
  const TempFolder folder;
  folder.write("main.cpp", R"(#include "tiling.h"
    #include "ts_emu/tilings.h"
    #include <cstring>
    int main() {
      TCubeTiling plain;
      FillTCubeTiling(plain);
      return plain.M == 1024 && std::memcmp(&plain, &kMatmulTiling, 200) == 0 ? 0 : 1;
    })");
  EXPECT_EQ(errorOf(shell(folder,
                          "tilescope tile matmul --m 1024 --n 576 --k 6144 --dtype float16 "
                          "--output tiling.h\ngrep -q 'tiling.set_usedCoreNum(20);' tiling.h\n"
                          "c++ main.cpp -I " +
                              shellWord((sourceFolder() / "plugins/ascend_emu/include").string()) +
                              "\n./a.out")),
            "ok");
}

class MatMulKernels : public testing::TestWithParam<const char*> {
 protected:
  Outcome run(const Workload& work) {
    Soc soc = must(findSoc(GetParam() == std::string("cpu") ? "host" : kCubeSoc));
    soc.runsAscendC = soc.kind == Soc::Kind::Ascend;
    const Tiling tiling = must(builtinOperators().tile(work, soc, {}));
    must(tiling.plan);
    return must(runner_.run(requestFor(GetParam(), tiling))).front().outcome;
  }

  static Workload product(int64_t m, int64_t n, int64_t k, DataType type,
                          std::set<std::string> switches = {}) {
    return {.op = "matmul",
            .type = type,
            .arguments = {{"m", {m}}, {"n", {n}}, {"k", {k}}},
            .switches = std::move(switches)};
  }

  Runner runner_{workerWith()};
};

TEST_P(MatMulKernels, AreRightForEachTypeAndTransposeAtTheEdges) {
  for (const DataType type :
       {DataType::Float16, DataType::BFloat16, DataType::Float32, DataType::Int8}) {
    for (const std::set<std::string>& switches : std::vector<std::set<std::string>>{
             {"bias"}, {"trans-a"}, {"trans-b", "bias"}, {"trans-a", "trans-b"}}) {
      for (const auto& [m, n, k] :
           {std::array<int64_t, 3>{1, 300, 1100}, {133, 77, 291}, {2, 65'600, 3}, {2, 3, 65'600}}) {
        const Workload work = product(m, n, k, type, switches);
        const Outcome outcome = run(work);
        EXPECT_EQ(nameOf(outcome.verdict), "ok") << work.text();
        EXPECT_EQ(outcome.detail, "") << work.text();
      }
    }
  }
}

TEST_P(MatMulKernels, KeepEveryBitOfAUsersInputs) {
  const TempFolder folder;
  Workload work = product(9, 20, 33, DataType::Float32);
  for (const auto& [name, shape, count] :
       {std::tuple("a", "(9, 33)", 9 * 33), {"b", "(33, 20)", 33 * 20}}) {
    std::vector<float> values(count);
    for (int i = 0; i < count; ++i) values[i] = std::sin(static_cast<float>(i));
    work.inputs[name] =
        inputFile(folder, std::string(name) + ".npy", npyBytes("<f4", shape, bytesIn(values)));
  }
  EXPECT_EQ(run(work).detail, "");
}

INSTANTIATE_TEST_SUITE_P(Devices, MatMulKernels, testing::Values("cpu", "ascend_emu"),
                         [](const auto& each) { return each.param; });

TEST(MatMulReference, WorksOutEveryElementOfALargeProductFromFewLines) {
  const OperatorSet operators = builtinOperators();
  const Workload work =
      must(operators.normalise({.op = "matmul",
                                .arguments = {{"m", {700}}, {"n", {600}}, {"k", {500}}},
                                .switches = {"bias", "trans-a"}}));
  std::vector<HostTensor> tensors;
  for (const TensorSpec& spec :
       must(must(operators.tile(work, must(findSoc("host")), {})).plan).launch.tensors)
    tensors.emplace_back(spec);
  const auto reference = must(operators.find("matmul")).reference;
  reference->makeInputs(work, tensors);
  reference->computeOutputs(work, {}, tensors);
  // The smallest product of two eighths is 1/64, so a missing one shows.
  EXPECT_LT(std::ranges::max(reference->tolerance(work, {}, tensors, 3, false)), 1.0 / 64);
  for (int64_t index = 0; index < int64_t{700} * 600; index += 997) {
    double sum = tensors[2].at(index % 600);
    for (int64_t k = 0; k < 500; ++k)
      sum += tensors[0].at(k * 700 + index / 600) * tensors[1].at(k * 600 + index % 600);
    ASSERT_EQ(tensors[3].at(index), sum);
  }
}

}  // namespace
}  // namespace tilescope

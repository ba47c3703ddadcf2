#include <algorithm>
#include <nlohmann/json.hpp>

#include "kernels/common/baseline.h"
#include "kernels/common/launch.h"
#include "kernels/matmul/cost.h"
#include "kernels/matmul/drawings.h"
#include "kernels/matmul/formulas.h"
#include "kernels/matmul/host_blocks.h"
#include "kernels/matmul/knobs.h"
#include "kernels/matmul/match.h"
#include "kernels/matmul/rules.h"

namespace tilescope::matmul {
namespace {

bool hasOurCube(const Soc& soc) {
  return soc.architecture == kArchitecture910B && soc.cube.cores > 0;
}

Result<Choice> choose(const Problem& problem, const Soc& soc, KnobSet& knobs) {
  if (soc.kind == Soc::Kind::Gpu)
    return fail(Errc::Unsupported,
                "MatMul has no CUDA kernel; run it on the CPU, the emulator or a 910B");
  if (soc.kind == Soc::Kind::Ascend && !hasOurCube(soc)) {
    return fail(Errc::Unsupported,
                "MatMul is planned for the cube unit of a 910B, and that of {} differs; try {} {}",
                soc.name, RequestField{"soc"}, kCubeSoc);
  }
  if (std::min({problem.m, problem.n, problem.k, problem.batch}) == 0)
    return fail(Errc::Empty, "a size of MatMul is 0");
  return soc.kind == Soc::Kind::Host ? chooseForHost(problem, soc, knobs)
                                     : chooseForCube(problem, soc, knobs);
}

Record recordOf(const Problem& problem, const CubeTiling& tiling) {
  return {tiling, static_cast<int32_t>(problem.batch), sourceTypeOf(problem.type),
          problem.transposesA ? 1 : 0, problem.transposesB ? 1 : 0};
}

std::vector<PlanField> explain(const Choice& choice, bool isForCube) {
  const CubeTiling& tiling = choice.tiling;
  std::vector<PlanField> fields;
  const auto add = [&](const char* name, int64_t value, const Choice::Reason& step,
                       const Message& own = {}) {
    fields.push_back({name, value, own.empty() ? step.text : own, step.origin});
  };
  add("singleCoreM", tiling.singleCoreM, choice.part);
  add("singleCoreN", tiling.singleCoreN, choice.part, "chosen with singleCoreM");
  add("usedCoreNum", tiling.usedCoreNum, choice.part,
      {"ceil({} / {}) * ceil({} / {})", tiling.M, tiling.singleCoreM, tiling.N,
       tiling.singleCoreN});
  add("baseM", tiling.baseM, choice.block);
  add("baseN", tiling.baseN, choice.block, "chosen with baseM");
  add("baseK", tiling.baseK, choice.block, "chosen with baseM");
  if (!isForCube) return fields;
  const auto along = [&](int64_t steps) {
    return Message("{} of the {} elements of K in one copy",
                   std::min<int64_t>(steps * tiling.baseK, tiling.Ka), tiling.Ka);
  };
  const auto depth = [](int64_t total, int64_t steps, int64_t stepsOfK) {
    return total % (steps * stepsOfK) == 0
               ? Message("{} buffers * {} * {} steps", total / (steps * stepsOfK), steps, stepsOfK)
               : Message("lowered, since float32 is padded in L1");
  };
  add("stepM", tiling.stepM, choice.steps);
  add("stepN", tiling.stepN, choice.steps, "chosen with stepM");
  add("stepKa", tiling.stepKa, choice.steps, along(tiling.stepKa));
  add("stepKb", tiling.stepKb, choice.steps, along(tiling.stepKb));
  add("depthA1", tiling.depthA1, choice.steps, depth(tiling.depthA1, tiling.stepM, tiling.stepKa));
  add("depthB1", tiling.depthB1, choice.steps, depth(tiling.depthB1, tiling.stepN, tiling.stepKb));
  add("iterateOrder", tiling.iterateOrder, choice.steps,
      tiling.iterateOrder == 0 ? Message("down C first, which reuses what L1 holds of B")
                               : Message("across C first, which reuses what L1 holds of A"));
  add("shareL1Size", tiling.shareL1Size, choice.steps, "the tiles of A and B, and the bias");
  add("shareL0CSize", tiling.shareL0CSize, choice.steps,
      {"{} * {} * 4 B", tiling.baseM, tiling.baseN});
  return fields;
}

void planWork(const Record& record, int64_t cores, Plan& plan) {
  plan.blockDim = std::min(cores, record.parts());
  plan.workUnit = "elements of C";
  plan.workPerCore.resize(plan.blockDim);
  // The parts fall on the same cores again after so many matrices.
  for (int64_t index = 0;
       index < std::min<int64_t>(record.batch, plan.blockDim) * record.cube.usedCoreNum; ++index) {
    const Region part = record.part(index);
    plan.workPerCore[index % plan.blockDim] +=
        ceilDiv(record.batch - part.batch, plan.blockDim) * part.rows * part.columns;
  }
  if (plan.blockDim < cores)
    plan.warnings.emplace_back("{} of {} cores are idle", cores - plan.blockDim, cores);
}

void planLaunch(const Problem& problem, const Record& record, Plan& plan) {
  plan.appendTiling(record);
  for (const auto& [name, value] : membersOf(record.cube))
    plan.record.push_back({name, 0, DataType::Int32});
  if (plan.coreKind == CoreKind::Cube) {
    plan.vendorStruct = "TCubeTiling";
    plan.vendorMembers = plan.record.size();
  }
  for (const char* name : {"batch", "source_type", "trans_a", "trans_b"})
    plan.record.push_back({name, 0, DataType::Int32});
  plan.launch.tensors = {
      {"a", problem.type, problem.batch * problem.m * problem.k},
      {"b", problem.type, problem.batch * problem.k * problem.n},
      {"bias", biasTypeFor(problem.type), problem.biasBytes() > 0 ? problem.n : 0},
      {"c", problem.outputType(), problem.batch * problem.m * problem.n, TensorSpec::Role::Output}};
  plan.launch.steps = {{"matmul_block", plan.blockDim, HostBlocks(record).scratchBytes()}};
}

Status planHostCache(const Record& record, const Soc& soc, Plan& plan) {
  const HostBlocks blocks(record);
  plan.buffers = {{"B", 4 * blocks.depth * blocks.columns}};
  if (fits(plan.buffers, soc)) return {};
  return fail(Errc::UbOverflow,
              "a block of B must fit in the L2 cache, but it takes {} B, and {} has {} B",
              plan.ubBytes(), soc.name, soc.usableUbBytes());
}

class MatMulTiler final : public Tiler {
 public:
  std::vector<OperatorArgument> arguments() const override {
    return {{"m", "the rows of A and of C", true},
            {"n", "the columns of B and of C", true},
            {"k", "the length of each sum", true},
            {"batch", "how many products there are; 1 by default"},
            {.name = "trans-a", .help = "A is stored as K by M", .isSwitch = true},
            {.name = "trans-b", .help = "B is stored as N by K", .isSwitch = true},
            {.name = "bias", .help = "add a row of N values", .isSwitch = true}};
  }

  Workload example() const override {
    return {.op = "matmul",
            .type = DataType::Float16,
            .arguments = {{"m", {96}}, {"n", {320}}, {"k", {200}}}};
  }
  std::vector<OperatorInput> inputs() const override {
    return {{"a"}, {"b"}, {"bias", false, "bias"}};
  }
  bool takesShape() const override { return false; }
  std::string_view usualSoc() const override { return kCubeSoc; }

  Result<std::vector<Match>> match(const NodeView& node) const override {
    return matchProduct(node);
  }
  Result<Workload> normalise(Workload work) const override {
    return normaliseWorkload(std::move(work));
  }

  void declareKnobs(const Workload& work, const Soc& soc, KnobSet& knobs) const override {
    // `plan` meets the same error, and reports it.
    std::ignore = choose(Problem::of(work), soc, knobs);
  }

  Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const override {
    const Problem problem = Problem::of(work);
    KnobSet knobs(config);
    const Choice choice = TS_TRY(choose(problem, soc, knobs));
    TS_TRY(checkParts(choice.tiling, choice.cores));
    const Record record = recordOf(problem, choice.tiling);
    Plan plan{.fields = explain(choice, hasOurCube(soc))};
    planWork(record, choice.cores, plan);
    if (hasOurCube(soc)) {
      if (const Status legal = checkBlocks(problem, choice.tiling, soc); !legal) {
        if (!choice.isCanns()) return Failure(legal.error());
        plan.warnings.emplace_back("CANN's tiling breaks a rule of its own manual: {}",
                                   legal.error().message);
      }
      plan.coreKind = CoreKind::Cube;
      plan.buffers = cubeBuffersOf(problem, choice.tiling);
      plan.medianError = kRankingMedianError;
      plan.ninetiethError = kRankingNinetiethError;
      if (soc.mhz > 0)
        plan.estimatedUs = estimateUs(problem, scheduleOf(problem, choice.tiling, plan.blockDim),
                                      static_cast<double>(soc.mhz));
    } else {
      TS_TRY(planHostCache(record, soc, plan));
    }
    planLaunch(problem, record, plan);
    return plan;
  }

  std::vector<Drawing> draw(const Workload& work, const Soc& soc,
                            const Config& config) const override {
    const Problem problem = Problem::of(work);
    KnobSet knobs(config);
    const Result<Choice> choice = choose(problem, soc, knobs);
    if (!choice) return {};
    const Record record = recordOf(problem, choice->tiling);
    return {drawParts(record), drawBlocks(record)};
  }

  std::optional<Forecast> forecast(const Workload& work, const Soc& soc) const override {
    if (!hasOurCube(soc) || soc.mhz <= 0) return std::nullopt;
    return forecastOf(Problem::of(work), soc.cube.cores, static_cast<double>(soc.mhz));
  }

  std::optional<Baseline> baseline(const Workload& work, const Soc& /*soc*/,
                                   const Plan& plan) const override {
    const Problem problem = Problem::of(work);
    const bool hasBias = problem.biasBytes() > 0;
    // The vendor's calls take no int8, and a bias only of the matrices' type and with no batch.
    if (problem.isInt8() || (hasBias && (problem.biasType != problem.type || problem.batch > 1)))
      return std::nullopt;
    const auto matrix = [&](int64_t tensor, std::vector<int64_t> shape, bool isTransposed) {
      if (problem.batch > 1) shape.insert(shape.begin(), problem.batch);
      LibraryArgument argument = tensorArgument(plan, tensor, std::move(shape));
      argument.isTransposed = isTransposed;
      return argument;
    };
    const LibraryArgument a = matrix(0, {problem.m, problem.k}, problem.transposesA);
    const LibraryArgument b = matrix(1, {problem.k, problem.n}, problem.transposesB);
    const LibraryArgument c = matrix(3, {problem.m, problem.n}, false);
    const LibraryArgument keepsType = integerArgument(0);
    if (!hasBias) return baselineOf(plan, "aclnnMatmul", {a, b, c, keepsType});
    const LibraryArgument one{LibraryArgument::Kind::Scalar, {1}};
    return baselineOf(plan, "aclnnAddmm",
                      {tensorArgument(plan, 2, {problem.n}), a, b, one, one, c, keepsType});
  }

  std::optional<Result<Json>> answer(const Json& request, const Soc& /*soc*/) const override {
    if (request.at("op") != "matmul") return std::nullopt;
    return answerRequest(request);
  }
};

}  // namespace

std::shared_ptr<const Tiler> makeTiler() { return std::make_shared<MatMulTiler>(); }

}  // namespace tilescope::matmul

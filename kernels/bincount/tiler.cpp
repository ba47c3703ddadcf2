#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "kernels/bincount/formulas.h"
#include "kernels/bincount/regions.h"
#include "kernels/common/baseline.h"
#include "kernels/common/launch.h"

namespace tilescope::bincount {
namespace {

int64_t argument(const Workload& work, const char* name) { return work.arguments.at(name).front(); }

Inputs inputsOf(const Workload& work) {
  const int64_t bins = argument(work, "bins");
  const int64_t weights = argument(work, "weighted") != 0 ? work.shape.front() : 0;
  return {.array = {work.shape, DataType::Int32},
          .size = {{}, DataType::Int32},
          .weights = {{weights}, work.type},
          .bins = {{bins}, work.type},
          .sizeValue = bins,
          .deterministic = argument(work, "deterministic") != 0};
}

Result<Json> answerRequest(const Json& request, Soc soc) {
  if (request.contains("soc")) {
    soc.cores = integerOf(request["soc"].at("cores"));
    soc.ubBytes = integerOf(request["soc"].at("ub_bytes"));
    if (soc.cores < 1 || soc.ubBytes < 1) return fail(Errc::BadSoc, "a SoC needs cores and UB");
  }
  const Config config =
      TS_TRY(requestConfig(request, [&](KnobSet& knobs) { declareCannKnobs(soc, knobs); }));
  const Json& in = request.at("inputs");
  const auto operand = [&](const std::string& name) {
    return Operand{integersOf(in.at(name + "_shape")), requestType(in.at(name + "_dtype"))};
  };
  Inputs inputs{operand("array"), operand("size"), operand("weights"), operand("bins")};
  if (!in.at("size").is_null()) inputs.sizeValue = integerOf(in["size"]);
  inputs.deterministic = in.value("deterministic", false);
  const CannTiling tiling = TS_TRY(cannTiling(inputs, soc, config));
  Json result;
  for (const PlanField& field : tiling.fields) result[field.name] = field.value;
  return result;
}

void warnOfOddities(const Record& record, const Workload& work, const Soc& soc, Plan& plan) {
  const CannRecord& cann = record.cann;
  if (soc.kind != Soc::Kind::Ascend) return;
  if (!soc.hasSimtBincount) {
    plan.warnings.emplace_back("CANN has no SIMT Bincount for {}; it uses the AI CPU", soc.name);
  }
  if (work.type != DataType::Float32) {
    plan.warnings.emplace_back("CANN tiles {} bins but has no NPU kernel for them",
                               nameOf(work.type));
  }
  if (record.schedule == kFullLoad || record.schedule == kGlobal) {
    plan.warnings.emplace_back(
        "CANN's kernel writes out of bounds for a value outside [0, {}); ours skips and counts it",
        cann.size);
  }
  if (record.schedule != kBatchLoad) return;
  if (cann.ubLoopNum > kLaterBatchCap) {
    plan.warnings.emplace_back(
        "the array is read {} times, which can time out; later CANN acts as max_batch_loops={}",
        cann.ubLoopNum, kLaterBatchCap);
  }
  if (cann.needXCoreNum > cann.clearYCoreNum) {
    plan.warnings.emplace_back(
        "CANN's kernel clears the bins from {} cores, not {}, and so past their end; ours does not",
        cann.needXCoreNum, cann.clearYCoreNum);
  }
}

/// Chooses among our Ascend C programs, and finds room for what they need.
void planAscendC(const Record& record, const Soc& soc, int64_t binBytes, Plan& plan) {
  const bool hasSimt = soc.architecture == kArchitecture950;
  const bool needsWideAtomics = record.binType == kInt64Bins && record.schedule == kGlobal;
  if (hasSimt && record.schedule != kDeterministic) plan.launch.programs = {"bincount_simt"};
  if (!needsWideAtomics) plan.launch.programs.emplace_back("bincount");
  if (needsWideAtomics && !hasSimt) {
    plan.launch.unsupported =
        Message("{} has no int64 atomics; try schedule=deterministic", soc.name).text();
  }
  if (record.schedule == kDeterministic) {
    plan.buffers.push_back({"histogram", paddedBytes(record.windowBins(), binBytes)});
  }
  // Without SIMT there is no data cache, and its room holds these.
  if (!hasSimt || record.schedule == kDeterministic) {
    plan.buffers.front() = {"values", kValuesPerLoad * 4, 2};
    if (record.weighted != 0) plan.buffers.push_back({"weights", kValuesPerLoad * binBytes, 2});
    if (record.schedule == kGlobal) {
      plan.buffers.push_back({"addends", kAddendsPerStore * kUbBlockBytes, 2});
    }
    plan.buffers.push_back({"skipped", kUbBlockBytes});
  }
}

class BincountTiler final : public Tiler {
 public:
  std::vector<OperatorArgument> arguments() const override {
    return {{"bins", "the number of bins", true},
            {"weighted", "1 to add a weight for each value, not 1"},
            {"deterministic", "1 for CANN's deterministic mode"}};
  }

  std::vector<OperatorInput> inputs() const override {
    return {{"array", false}, {"weights", true, "weighted"}};
  }

  Workload example() const override {
    return {"bincount", {100'000}, DataType::Float32, {{"bins", {256}}}};
  }

  Result<std::vector<Match>> match(const NodeView& node) const override {
    if (node.type != "Bincount") return {};
    const NodeView::Port& bins = node.outputs.front();
    const bool weighted = node.inputs.size() > 2 && !node.inputs[2].shape.empty() &&
                          saturatingProduct(node.inputs[2].shape) > 0;
    const Workload work{.op = "bincount",
                        .shape = node.inputs.front().shape,
                        .type = bins.type,
                        .arguments = {{"bins", bins.shape}, {"weighted", {weighted ? 1 : 0}}}};
    return std::vector<Match>{{work}};
  }

  Result<Workload> normalise(Workload work) const override {
    if (work.shape.size() != 1) return fail(Errc::BadRank, "Bincount's array must have rank 1");
    for (const char* name : {"weighted", "deterministic"}) {
      const auto& flag = work.arguments.try_emplace(name, 1, 0).first->second;
      if (flag.size() != 1 || flag[0] < 0 || flag[0] > 1) {
        return fail(Errc::BadWorkload, "{} is 0 or 1", RequestField{name});
      }
    }
    const auto& bins = work.arguments.at("bins");
    if (bins.size() != 1 || bins[0] > INT32_MAX) {
      return fail(Errc::BadWorkload, "{} is one number, {} at most", RequestField{"bins"},
                  INT32_MAX);
    }
    return work;
  }

  void declareKnobs(const Workload& /*work*/, const Soc& soc, KnobSet& knobs) const override {
    declareCannKnobs(soc, knobs);
  }

  Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const override {
    const Inputs inputs = inputsOf(work);
    CannTiling tiling = TS_TRY(cannTiling(inputs, soc, config));
    const Record& record = tiling.record;
    const int64_t binBytes = bytesOf(work.type);
    const bool ownsBins = record.schedule == kDeterministic;
    Plan plan{.blockDim = tiling.blockDim, .fields = std::move(tiling.fields)};
    // The schedules differ in how many atomic writes meet in one line.
    plan.blindSpot = timeline::BlindSpot::Atomics;
    plan.buffers.push_back({"data cache", config.number("dcache_bytes")});
    int64_t histogramBytes = 0;
    if (record.schedule <= kBatchLoad) {
      histogramBytes = paddedBytes(record.windowBins(), binBytes);
      plan.buffers.push_back({"histogram", histogramBytes});
    }
    planShare(ownsBins ? record.ownedBins() : record.values(), config.number("cores"),
              ownsBins ? Message("bins") : Message("values"), plan);
    warnOfOddities(record, work, soc, plan);
    if (soc.runsAscendC) planAscendC(record, soc, binBytes, plan);

    using Role = TensorSpec::Role;
    plan.launch.tensors = {{"array", DataType::Int32, record.cann.arraySize},
                           {"weights", work.type, inputs.weights.shape.front()},
                           {"bins", work.type, record.cann.size, Role::Output},
                           {"skipped", DataType::Int64, 1, Role::Output}};
    plan.appendTiling(record);
    for (const char* name :
         {"size", "ub_num_can_use", "ub_loop_num", "need_x_core_num", "former_length",
          "tail_length", "clear_y_core_num", "clear_y_factor", "clear_y_tail", "bins_former_length",
          "need_bins_core_num", "bins_tail_length", "array_size", "schedule", "bin_type",
          "weighted", "threads"}) {
      plan.nameMembers({{name}});
    }
    // CANN clears inside the kernel, behind a barrier; here blocks never wait for each other.
    plan.launch.steps = {
        {.cleared = kBins},
        {.cleared = kSkipped},
        {.entry = "bincount_block",
         .blocks = plan.blockDim,
         .hostScratchBytes = ownsBins ? record.cann.binsFormerLength * binBytes : histogramBytes,
         .sharedBytes = histogramBytes,
         .threads = record.threads}};
    return plan;
  }

  std::vector<Drawing> draw(const Workload& work, const Soc& soc,
                            const Config& config) const override {
    return {drawRegions(inputsOf(work), soc, config)};
  }

  std::optional<Baseline> baseline(const Workload& work, const Soc& soc,
                                   const Plan& plan) const override {
    const bool weighted = argument(work, "weighted") != 0;
    const auto& bins = work.arguments.at("bins");
    Baseline baseline =
        baselineOf(plan, "aclnnBincount",
                   {tensorArgument(plan, kArray, work.shape),
                    weighted ? tensorArgument(plan, kWeights, work.shape) : integerArgument(0),
                    integerArgument(bins.front()), tensorArgument(plan, kBins, bins)});
    baseline.launch.steps.insert(baseline.launch.steps.begin(), {.cleared = kSkipped});
    if (!soc.hasSimtBincount || (weighted && work.type != DataType::Float32)) {
      baseline.name = "vendor_ai_cpu";
    }
    return baseline;
  }

  std::optional<Result<Json>> answer(const Json& request, const Soc& soc) const override {
    if (request.at("op") != "bincount") return std::nullopt;
    return answerRequest(request, soc);
  }
};

}  // namespace

std::shared_ptr<const Tiler> makeTiler() { return std::make_shared<BincountTiler>(); }

}  // namespace tilescope::bincount

#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "kernels/bincount/formulas.h"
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
    if (soc.cores < 1 || soc.ubBytes < 1) return fail("bad_soc", "a SoC needs cores and UB");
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

class BincountTiler final : public Tiler {
 public:
  std::vector<OperatorArgument> arguments() const override {
    return {{"bins", "the number of bins", true},
            {"weighted", "1 to add a weight for each value, not 1"},
            {"deterministic", "1 for CANN's deterministic mode"}};
  }

  std::optional<Result<Workload>> match(const NodeView& node) const override {
    if (node.type != "Bincount") return std::nullopt;
    const NodeView::Port& bins = node.outputs.front();
    const bool weighted = node.inputs.size() > 2 && !node.inputs[2].shape.empty() &&
                          saturatingProduct(node.inputs[2].shape) > 0;
    return Workload{.op = "bincount",
                    .shape = node.inputs.front().shape,
                    .type = bins.type,
                    .arguments = {{"bins", bins.shape}, {"weighted", {weighted ? 1 : 0}}}};
  }

  Result<Workload> normalise(Workload work) const override {
    if (work.shape.size() != 1) return fail("bad_rank", "Bincount's array must have rank 1");
    for (const char* name : {"weighted", "deterministic"}) {
      const auto& flag = work.arguments.try_emplace(name, 1, 0).first->second;
      if (flag.size() != 1 || flag[0] < 0 || flag[0] > 1) {
        return fail("bad_workload", "--{} is 0 or 1", name);
      }
    }
    const auto& bins = work.arguments.at("bins");
    if (bins.size() != 1 || bins[0] > INT32_MAX) {
      return fail("bad_workload", "--bins is one number, {} at most", INT32_MAX);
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
    Plan plan{.blockDim = tiling.blockDim, .fields = std::move(tiling.fields)};
    plan.buffers.push_back({"data cache", config.number("dcache_bytes")});
    int64_t histogramBytes = 0;
    if (record.schedule <= Schedule::BatchLoad) {
      histogramBytes =
          paddedBytes(std::min(record.cann.size, record.cann.ubNumCanUse), bytesOf(work.type));
      plan.buffers.push_back({"histogram", histogramBytes});
    }
    if (!soc.hasSimtBincount && soc.architecture != 0) {
      plan.warnings.emplace_back("CANN has no SIMT Bincount for {}; it uses the AI CPU", soc.name);
    }
    if (work.type != DataType::Float32) {
      plan.warnings.emplace_back("CANN tiles {} bins but has no NPU kernel for them",
                                 nameOf(work.type));
    }

    plan.launch.tensors = {{"array", DataType::Int32, record.cann.arraySize},
                           {"weights", work.type, inputs.weights.shape.front()},
                           {"bins", work.type, record.cann.size, true},
                           {"skipped", DataType::Int64, 1, true}};
    plan.launch.appendTiling(record);
    // CANN clears inside the kernel, behind a barrier; here blocks never wait for each other.
    plan.launch.steps = {{.cleared = kBins},
                         {.cleared = kSkipped},
                         {"bincount_block", plan.blockDim, histogramBytes}};
    return plan;
  }

  std::optional<Result<Json>> answer(const Json& request, const Soc& soc) const override {
    if (request.at("op") != "bincount") return std::nullopt;
    return answerRequest(request, soc);
  }
};

}  // namespace

std::shared_ptr<const Tiler> makeTiler() { return std::make_shared<BincountTiler>(); }

}  // namespace tilescope::bincount

#include "model/padding_probe.h"

#include <algorithm>

#include "model/onnx_runtime.h"
#include "model/test_copies.h"
#include "rewrite/static_model.h"

namespace tilescope {
namespace {

bool isWorthMeasuring(const PaddingRisk& risk) {
  return risk.verdict != PaddingRisk::Verdict::Safe && !risk.measuredError;
}

class PaddingProbe {
 public:
  PaddingProbe(const OnnxModel& model, const SampleInputs& samples, Analysis sized,
               OnnxRuntime& runtime, const std::stop_token& stop)
      : model_(model),
        samples_(samples),
        sized_(std::move(sized)),
        runtime_(runtime),
        stop_(stop),
        copies_(TestCopies::Noise::Silenced, stop) {}

  Result<double> measure(const PaddingRisk& risk) {
    TS_TRY(risk.origin.empty() ? padInputs(risk) : padDataSize(risk));
    double largest = 0;
    for (const auto& output : model_.proto.graph().output()) {
      const Array expected = TS_TRY(runtime_.get("true", output.name()));
      largest = std::max(
          largest,
          compareTensors(expected, TS_TRY(runtime_.get("padded", output.name())), {true}).error);
    }
    return largest;
  }

 private:
  Status padInputs(const PaddingRisk& risk) {
    const auto scaled = [&](int64_t times, int64_t over) {
      return bindEveryDimension(sized_, [&](const InputDim& dim) {
        return dim.name == risk.dimension ? std::max<int64_t>(1, dim.range.min * times / over)
                                          : dim.range.min;
      });
    };
    // A model may have a longest length, which the sample already has.
    const Result<Analysis> doubled = scaled(2, 1);
    if (!doubled && samples_.hasFiles()) return Failure(doubled.error());
    const Analysis shorter = doubled ? sized_ : TS_TRY(scaled(1, 2));
    const Analysis& longer = doubled ? *doubled : sized_;
    const Tensors inputs = TS_TRY(samples_.make(shorter, 0, trueValuesOf(sized_, {risk})));
    TS_TRY(runtime_.put("true", inputs));
    TS_TRY(runtime_.put("padded", padInputsTo(longer, inputs, {risk})));
    const std::filesystem::path file = TS_TRY(copies_.fileForOriginal(model_));
    return runtime_.run({file}, {"true", "padded"});
  }

  /// Finds the true size, and caps the node at half as much again.
  Status padDataSize(const PaddingRisk& risk) {
    const Graph& graph = sized_.graph();
    const TensorId output = graph.nodes[TS_TRY(graph.findNode(risk.origin))].outputs.front();
    if (output == kNone) return fail(Errc::Unsupported, "it has no output");
    const std::string& name = graph.tensors[output].name;
    const Tensors inputs = TS_TRY(samples_.make(sized_, 0));
    for (const char* set : {"true", "padded"}) TS_TRY(runtime_.put(set, inputs));
    const std::filesystem::path file = TS_TRY(copies_.fileForOriginal(model_, {name}));
    TS_TRY(runtime_.run({file}, {"true"}));
    const std::vector<int64_t> shape = TS_TRY(runtime_.get("true", name)).shape();
    const Dims dims = sized_.shapes().tensors[output].dims.value_or(Dims());
    const auto axis = std::ranges::find_if_not(dims, &Expr::isConstant);
    if (axis == dims.end() || dims.size() != shape.size())
      return fail(Errc::Unsupported, "its size is fixed");
    const int64_t cap = shape[axis - dims.begin()] * 3 / 2 + 1;
    const StaticModel capped = TS_TRY(makeStaticModel(
        model_, sized_, {.values = samples_.values(), .caps = {{risk.origin, cap}}}, stop_));
    std::vector<std::filesystem::path> files;
    for (const OnnxModel& piece : capped.models) files.push_back(TS_TRY(copies_.fileFor(piece)));
    return runtime_.run(files, {"padded"});
  }

  const OnnxModel& model_;
  const SampleInputs& samples_;
  Analysis sized_;
  OnnxRuntime& runtime_;
  std::stop_token stop_;
  TestCopies copies_;
};

Status measureEach(const OnnxModel& model, const SampleInputs& samples,
                   std::vector<PaddingRisk>& risks, const std::stop_token& stop) {
  const Analysis sized = TS_TRY(samples.sized(0));
  const auto runtime = TS_TRY(OnnxRuntime::start(stop));
  int left = kMaxMeasuredRisks;
  for (PaddingRisk& risk : risks) {
    if (!isWorthMeasuring(risk) || left-- <= 0) continue;
    if (const auto error = PaddingProbe(model, samples, sized, *runtime, stop).measure(risk))
      risk.measuredError = *error;
  }
  return {};
}

}  // namespace

Status measurePadding(const OnnxModel& model, const SampleInputs& samples,
                      std::vector<PaddingRisk>& risks, const std::stop_token& stop) {
  const bool canRun = model.weights->absentFiles().empty() &&
                      model.weights->totalBytes() <= kMaxMeasuredWeightBytes;
  // The verdicts stand without a measurement.
  if (canRun && std::ranges::any_of(risks, isWorthMeasuring))
    std::ignore = measureEach(model, samples, risks, stop);
  return stop.stop_requested() ? fail(Errc::Cancelled, "stopped") : Status();
}

Status measurePadding(const std::filesystem::path& file, const Analysis& model,
                      std::vector<PaddingRisk>& risks, const std::stop_token& stop) {
  std::error_code absent;
  if (std::ranges::none_of(risks, isWorthMeasuring) ||
      !std::filesystem::is_regular_file(file, absent) ||
      std::cmp_greater(std::filesystem::file_size(file, absent), kMaxMeasuredWeightBytes)) {
    return {};
  }
  const Result<OnnxModel> loaded = loadOnnxModel(file);
  return loaded ? measurePadding(*loaded, TS_TRY(SampleInputs::of(model, {}, {})), risks, stop)
                : Status();
}

}  // namespace tilescope

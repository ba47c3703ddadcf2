#include "model/timing/output_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/onnx_runtime.h"
#include "model/tensors.h"
#include "model/test_copies.h"

namespace tilescope {
namespace {

constexpr double kLeastHalfTolerance = 2e-2;

Result<OutputCheck::Outputs> runReference(const std::filesystem::path& file,
                                          const TimedCases& cases, const std::stop_token& stop) {
  const auto runtime = TS_TRY(OnnxRuntime::start(stop));
  const OnnxModel model = TS_TRY(loadOnnxModel(file));
  TestCopies copies(TestCopies::Noise::Silenced, stop);
  std::vector<std::string> sets;
  for (const TimedCase& each : cases.all)
    TS_TRY(runtime->put(sets.emplace_back(std::to_string(sets.size())), each.inputs));
  TS_TRY(runtime->run(std::vector(1, TS_TRY(copies.fileForOriginal(model))), sets));
  OutputCheck::Outputs outputs(sets.size());
  for (size_t i = 0; i < sets.size(); ++i) {
    for (const auto& output : model.proto.graph().output())
      outputs[i].push_back(TS_TRY(runtime->get(sets[i], output.name())));
  }
  return outputs;
}

}  // namespace

Status OutputCheck::askOnnxRuntime(const std::vector<Variant>& variants, const TimedCases& cases,
                                   const std::stop_token& stop) {
  const auto plain = std::ranges::find_if(variants, &Variant::isPlainOnnx);
  if (plain == variants.end()) return {};
  Result<Outputs> outputs = runReference(plain->files.front().path, cases, stop);
  if (stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
  if (outputs) {
    expected_ = std::move(*outputs);
    source_ = "ONNX Runtime";
  } else {
    obstacle_ = outputs.error().message;
  }
  return {};
}

Outcome OutputCheck::judge(const std::string& variant, Outputs outputs) {
  if (expected_.empty()) {
    expected_ = std::move(outputs);
    source_ = variant;
    return {Verdict::Ok, Message("its outputs were compared with nothing: {}", obstacle_).text()};
  }
  for (size_t i = 0; i < expected_.size(); ++i) {
    // A cap adds an output at the end.
    if (outputs[i].size() < expected_[i].size())
      return {Verdict::WrongResult, Message("it has {} outputs, and {} has {}", outputs[i].size(),
                                            source_, expected_[i].size())
                                        .text()};
    for (size_t port = 0; port < expected_[i].size(); ++port) {
      const Array& expected = expected_[i][port];
      const double tolerance = given_.value_or(
          bitsOf(expected.type()) <= 16 ? std::max(usual_, kLeastHalfTolerance) : usual_);
      const Difference difference = compareTensors(
          expected, outputs[i][port].convertedTo(expected.type()), {true, tolerance});
      if (difference.isSame) continue;
      return {
          Verdict::WrongResult,
          Message("output {} differs from that of {}: {}, and {} is {}", port, source_,
                  difference.description, RequestField{"tolerance"}, fmt::format("{:g}", tolerance))
              .text()};
    }
  }
  return {Verdict::Ok};
}

}  // namespace tilescope

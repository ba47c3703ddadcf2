#include "model/verifier.h"

#include <algorithm>

#include "base/text.h"
#include "model/onnx_runtime.h"
#include "model/test_copies.h"
#include "rewrite/normal_form.h"

namespace tilescope {
namespace {

class Verifier {
 public:
  Verifier(const OnnxModel& original, const StaticModel& fixed, const std::stop_token& stop)
      : original_(original),
        fixed_(fixed),
        stop_(stop),
        isPadded_(!std::ranges::all_of(fixed.plan.rewrites, &AppliedRewrite::isExact)),
        copies_(isPadded_ ? TestCopies::Noise::Silenced : TestCopies::Noise::Seeded, stop) {}

  /// An error means that nothing was compared.
  Result<Verification> verify(const SampleInputs& samples,
                              const std::vector<std::filesystem::path>& files) {
    if (const auto& absent = original_.weights->absentFiles(); !absent.empty())
      return fail(Errc::MissingFile,
                  "the weights are absent; put {} beside the model, and fix it again",
                  *absent.begin());
    runtime_ = TS_TRY(OnnxRuntime::start(stop_));
    Verification result{.verdict = Verification::Verdict::Different,
                        .runtimeVersion = runtime_->version()};
    if (const Status ran = runOriginal(samples); !ran) {
      return fail(ran.error().code,
                  "ONNX Runtime could not run the original; if it needs other inputs, give them "
                  "with {}: {}",
                  RequestField{"input"}, ran.error().message);
    }
    result.samples = std::ssize(expected_);
    if (const Status ran = runPieces(files, {}); !ran) {
      if (ran.error().code != Errc::Refused) return Failure(ran.error());
      result.reason = {"the pieces fail on inputs that it takes: {}", ran.error().message};
      return result;
    }
    for (const std::string& output : fixed_.plan.outputs) {
      const Difference difference = TS_TRY(compare(output));
      result.error = std::max(result.error, difference.error);
      if (!difference.isSame && result.tensor.empty()) blame(output, difference, result);
    }
    if (result.tensor.empty()) {
      result.verdict = Verification::Verdict::Same;
    } else {
      // If that fails, the output that differs is still named.
      std::ignore = traceDifference(result);
    }
    return result;
  }

 private:
  /// Keeps the samples that it takes.
  Status runOriginal(const SampleInputs& samples) {
    std::vector<std::string> names;
    for (size_t i = 0; i < samples.count(); ++i) {
      const Result<Analysis> sized = samples.sized(i);
      if (!sized && i == 0) return Failure(sized.error());
      if (!sized) continue;
      const Tensors inputs = TS_TRY(samples.make(*sized, i));
      names.push_back(std::to_string(i));
      TS_TRY(runtime_->put(names.back(), inputs));
      TS_TRY(runtime_->put(names.back() + " in pieces", inputs));
    }
    const std::filesystem::path file = TS_TRY(copies_.fileForOriginal(original_));
    const std::vector<std::string> errors = TS_TRY(runtime_->tryRun(file, names));
    for (size_t i = 0; i < names.size(); ++i) {
      if (!errors[i].empty()) continue;
      expected_.push_back(names[i]);
      actual_.push_back(names[i] + " in pieces");
    }
    if (expected_.empty()) return fail(Errc::Refused, "{}", plainLine(errors.front()));
    // A sample that fails still draws numbers, and the two models must start from the same ones.
    return expected_ == names ? Status() : runtime_->run({file}, expected_);
  }

  Status runPieces(const std::vector<std::filesystem::path>& files,
                   const std::set<std::string>& exposed) {
    std::vector<std::filesystem::path> runnable;
    for (size_t i = 0; i < fixed_.models.size(); ++i)
      runnable.push_back(TS_TRY(copies_.fileFor(
          fixed_.models[i], files.empty() ? std::filesystem::path() : files[i], exposed)));
    return runtime_->run(runnable, actual_);
  }

  /// For the sample in which the tensor differs most.
  Result<Difference> compare(const std::string& name) {
    Difference worst;
    for (size_t i = 0; i < expected_.size(); ++i) {
      const Array expected = TS_TRY(runtime_->get(expected_[i], name));
      const Difference found =
          compareTensors(expected, TS_TRY(runtime_->get(actual_[i], name)), {isPadded_});
      if (std::pair(!found.isSame, found.error) > std::pair(!worst.isSame, worst.error))
        worst = found;
    }
    return worst;
  }

  static void blame(const std::string& name, const Difference& difference, Verification& result) {
    result.tensor = name;
    result.reason = {"the first tensor that differs is {}: {}", name, difference.description};
  }

  /// Runs both again, with every tensor that they share as an output.
  Status traceDifference(Verification& result) {
    std::set<std::string> inPieces;
    for (const OnnxModel& piece : fixed_.models)
      std::ranges::move(computedTensorsOf(piece), std::inserter(inPieces, inPieces.end()));
    OnnxModel ordered = original_;
    TS_TRY(normalise(ordered.proto));
    std::vector<std::string> shared = computedTensorsOf(ordered);
    std::erase_if(shared, [&](const std::string& name) {
      return !inPieces.contains(name) || fixed_.changedTensors.contains(name);
    });
    const std::set<std::string> exposed(shared.begin(), shared.end());
    TS_TRY(runtime_->run(std::vector(1, TS_TRY(copies_.fileForOriginal(original_, exposed))),
                         expected_));
    TS_TRY(runPieces({}, exposed));
    for (const std::string& name : shared) {
      const Difference difference = TS_TRY(compare(name));
      if (difference.isSame) continue;
      blame(name, difference, result);
      break;
    }
    return {};
  }

  const OnnxModel& original_;
  const StaticModel& fixed_;
  std::stop_token stop_;
  bool isPadded_;
  TestCopies copies_;
  std::unique_ptr<OnnxRuntime> runtime_;
  /// The names of the runtime's sets of tensors, with one of each for every sample.
  std::vector<std::string> expected_, actual_;
};

}  // namespace

Result<Verification> verifyPieces(const OnnxModel& original, const SampleInputs& samples,
                                  const StaticModel& fixed,
                                  const std::vector<std::filesystem::path>& files,
                                  const std::stop_token& stop) {
  Result<Verification> result = Verifier(original, fixed, stop).verify(samples, files);
  if (stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
  return result ? *result : Verification{.reason = result.error().message};
}

}  // namespace tilescope

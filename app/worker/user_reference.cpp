#include "worker/user_reference.h"

#include <algorithm>
#include <cmath>

#include "op/tensor_file.h"
#include "run/file_cache.h"
#include "worker/operands.h"
#include "worker/script_reference.h"

namespace tilescope {
namespace {

using Role = TensorSpec::Role;

/// A few roundings in the type, or for a wide one, a long sum in another order.
double usualTolerance(DataType type) {
  return type == DataType::BFloat16  ? 2e-2
         : type == DataType::Float16 ? 2e-3
         : type == DataType::Float32 ? 1e-5
                                     : 1e-12;
}

}  // namespace

void UserReference::makeInputs(const Workload& work, std::span<HostTensor> tensors) const {
  constexpr int64_t kLevels = int64_t{1} << 24;
  ValueSource source(work);
  for (HostTensor& tensor : tensors) {
    const TensorSpec& spec = tensor.spec();
    if (spec.role != Role::Input) continue;
    if (!spec.content.empty()) {
      for (size_t i = 0; i < tensor.bytes().size(); ++i)
        tensor.bytes()[i] = std::byte{spec.content[i % spec.content.size()]};
      continue;
    }
    const bool isWhole = !isFloating(spec.type);
    UserKernel::Range range{isWhole ? 0.0 : -1.0,
                            isWhole && spec.type != DataType::Bool ? 9.0 : 1.0};
    if (kernel_.ranges.contains(spec.name)) range = kernel_.ranges.at(spec.name);
    const double width = range.high - range.low + (isWhole ? 1 : 0);
    // A wide range of integers would otherwise leave the low bits constant.
    const auto levels =
        isWhole ? static_cast<int64_t>(std::clamp<double>(width, kLevels, 0x1p53)) : kLevels;
    for (int64_t i = 0; i < spec.elements; ++i) {
      const double value = range.low + width / levels * source.draw(i, spec.elements, levels);
      tensor.set(i, isWhole ? std::floor(value) : value);
    }
  }
}

Status UserReference::runOnce(const Launch& launch, const LoadedLaunch::Code& code,
                              std::span<const HostTensor> tensors, Device& device) {
  const std::vector<DeviceTensor> memory = TS_TRY(
      DeviceTensor::allocateAll(device, std::span(launch.tensors).first(tensors.size()), true));
  for (size_t i = 0; i < tensors.size(); ++i) {
    if (tensors[i].spec().inPlaceOf >= 0) continue;
    HostTensor tensor = tensors[i];
    // The default config starts as it does in its own trial, so that the two are alike.
    const bool isDefaultsOutput =
        kernel_.oracle != UserKernel::Oracle::Reference && tensor.spec().role == Role::Output;
    if (isDefaultsOutput && isFloating(tensor.spec().type))
      std::ranges::fill(tensor.bytes(), kUnwritten);
    TS_TRY(memory[i].upload(tensor.bytes()));
  }
  TS_TRY(TS_TRY(LoadedLaunch::load(launch, code, memory, device)).run());
  // The default config's own trial reports its overrun.
  if (kernel_.oracle == UserKernel::Oracle::Reference) {
    for (const DeviceTensor& tensor : memory) TS_TRY(tensor.checkMargins());
  }
  for (auto& [index, output] : outputs_) TS_TRY(memory[index].download(output.bytes()));
  return {};
}

Status UserReference::learn(const WorkerRun& request, std::span<const HostTensor> tensors,
                            Device& device) {
  const auto& files = request.workload.inputs;
  std::vector<HostTensor*> unknown;
  for (size_t i = 0; i < tensors.size(); ++i) {
    if (tensors[i].spec().role != Role::Output) continue;
    HostTensor& output = outputs_.emplace(i, tensors[i].spec()).first->second;
    if (!files.contains(output.spec().name)) unknown.push_back(&output);
  }
  const bool needsRun = !unknown.empty();
  if (needsRun && kernel_.oracle == UserKernel::Oracle::Script) {
    const Status ran =
        runScriptReference(kernel_, request.defaultLaunch.scriptNames, tensors, unknown);
    if (!ran) return fail(Errc::BadReference, "the reference failed: {}", ran.error().message);
  } else if (needsRun && kernel_.oracle == UserKernel::Oracle::Reference) {
    Launch launch = request.defaultLaunch;
    launch.steps = {{kernel_.referenceEntry, 1}};
    const Status ran = runOnce(launch, {0, &kernel_.referenceSource}, tensors, device);
    if (!ran) return fail(Errc::BadReference, "the reference failed: {}", ran.error().message);
  } else if (needsRun) {
    TS_TRY(runOnce(request.defaultLaunch,
                   LoadedLaunch::Code::of(kernel_, request.architecture, device), tensors, device));
  }
  for (auto& [index, output] : outputs_) {
    const auto file = files.find(output.spec().name);
    if (file != files.end())
      TS_TRY(readTensorFile(file->second, TS_TRY(locate(file->second)), output));
  }
  return {};
}

void UserReference::computeOutputs(const Workload& /*work*/, const Config& /*config*/,
                                   std::span<HostTensor> tensors) const {
  for (const auto& [index, output] : outputs_) tensors[index] = output;
}

std::vector<double> UserReference::tolerance(const Workload& /*work*/, const Config& /*config*/,
                                             std::span<const HostTensor> tensors, size_t output,
                                             bool /*keepsOrder*/) const {
  const HostTensor& expected = tensors[output];
  if (!isFloating(expected.spec().type)) return {};
  const auto orUsual = [&](double given) {
    return given >= 0 ? given : usualTolerance(expected.spec().type);
  };
  std::vector<double> limits(expected.spec().elements);
  for (int64_t i = 0; i < std::ssize(limits); ++i) {
    if (!std::isfinite(expected.at(i))) continue;
    limits[i] = orUsual(kernel_.absoluteTolerance) +
                orUsual(kernel_.relativeTolerance) * std::abs(expected.at(i));
  }
  return limits;
}

}  // namespace tilescope

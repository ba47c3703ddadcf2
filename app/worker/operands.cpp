#include "worker/operands.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/arithmetic.h"
#include "op/tensor_file.h"
#include "run/file_cache.h"

namespace tilescope {
namespace {

using Role = TensorSpec::Role;

std::vector<TensorSpec> withoutWorkspaces(std::vector<TensorSpec> tensors) {
  std::erase_if(tensors, [](const TensorSpec& tensor) { return tensor.role == Role::Workspace; });
  return tensors;
}

Status checkMemory(const std::vector<TensorSpec>& tensors) {
  int64_t bytes = 0;
  for (const TensorSpec& tensor : tensors) bytes = saturatingAdd(bytes, tensor.bytes());
  // The reference, the device and the comparison each hold a copy.
  const int64_t limit = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 4;
  if (bytes <= limit) return {};
  return fail(Errc::Unsupported,
              "the tensors take {} MiB; the limit here is {} MiB, a quarter of memory", bytes >> 20,
              limit >> 20);
}

/// One or two bytes may well have these values by chance.
bool isUnwritten(const HostTensor& tensor, int64_t index) {
  const int64_t width = bytesOf(tensor.spec().type);
  return width >= 4 &&
         std::ranges::count(tensor.bytes().subspan(index * width, width), kUnwritten) == width;
}

Status compare(const HostTensor& actual, const HostTensor& expected,
               const std::vector<double>& tolerances) {
  const TensorSpec& spec = expected.spec();
  const int64_t width = bytesOf(spec.type);
  const auto isSame = [&](int64_t first, int64_t count) {
    return std::memcmp(&actual.bytes()[first * width], &expected.bytes()[first * width],
                       count * width) == 0;
  };
  if (spec.checked() == 0 || isSame(0, spec.checked())) return {};
  for (int64_t i = 0; i < spec.checked(); ++i) {
    if (isSame(i, 1)) continue;
    // As a float, the filling is so near 0 that it would pass for it.
    if (isUnwritten(actual, i)) {
      return fail(Errc::WrongResult, "{} differs from the reference, first at element {} of {}: {}",
                  spec.name, i, spec.elements, "it is never written");
    }
    const double got = actual.at(i);
    const double wanted = expected.at(i);
    if (!tolerances.empty() && ((std::isnan(got) && std::isnan(wanted)) ||
                                (tolerances[i] > 0 && std::abs(got - wanted) <= tolerances[i]))) {
      continue;
    }
    return fail(Errc::WrongResult, "{} differs from the reference, first at element {} of {}: {}",
                spec.name, i, spec.elements, actual.textAt(i) + ", not " + expected.textAt(i));
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<Operands>> Operands::make(const Workload& work,
                                                 const std::vector<TensorSpec>& tensors,
                                                 std::shared_ptr<const Reference> reference,
                                                 Device& device, bool isGuarded) {
  TS_TRY(checkMemory(tensors));
  std::unique_ptr<Operands> operands(new Operands(work, std::move(reference), device));
  operands->isGuarded_ = isGuarded;
  operands->memory_ =
      TS_TRY(DeviceTensor::allocateAll(device, withoutWorkspaces(tensors), isGuarded));
  for (TensorSpec spec : withoutWorkspaces(tensors)) {
    operands->expected_.emplace_back(spec);
    if (spec.role == Role::Input) spec.elements = 0;
    operands->actual_.emplace_back(spec);
  }
  TS_TRY(operands->fillInputs());
  return operands;
}

Status Operands::fillInputs() {
  reference_->makeInputs(work_, expected_);
  for (size_t i = 0; i < expected_.size(); ++i) {
    HostTensor& tensor = expected_[i];
    if (tensor.spec().role != Role::Input) continue;
    if (const auto file = work_.inputs.find(tensor.spec().name); file != work_.inputs.end()) {
      TS_TRY(readTensorFile(file->second, TS_TRY(locate(file->second)), tensor));
    }
    TS_TRY(memory_[i].upload(tensor.bytes()));
  }
  return {};
}

bool Operands::serves(const Workload& work, const std::vector<TensorSpec>& tensors,
                      const Device& device) const {
  return &device == &device_ && work == work_ &&
         std::ranges::equal(withoutWorkspaces(tensors), expected_, {}, {}, &HostTensor::spec);
}

Status Operands::reset() {
  for (size_t i = 0; i < memory_.size(); ++i) {
    if (expected_[i].spec().inPlaceOf >= 0) continue;
    if (expected_[i].spec().role == Role::Output) {
      std::ranges::fill(actual_[i].bytes(), kUnwritten);
      TS_TRY(memory_[i].upload(actual_[i].bytes()));
    } else if (isGuarded_) {
      TS_TRY(memory_[i].upload(expected_[i].bytes()));
    }
  }
  return {};
}

Status Operands::restoreOverwritten() {
  for (const HostTensor& output : expected_) {
    if (const int64_t input = output.spec().inPlaceOf; input >= 0)
      TS_TRY(memory_[input].upload(expected_[input].bytes()));
  }
  return {};
}

Status Operands::checkUnharmed() const {
  if (!isGuarded_) return {};
  for (const DeviceTensor& tensor : memory_) TS_TRY(tensor.checkMargins());
  for (size_t i = 0; i < memory_.size(); ++i) {
    const TensorSpec& spec = expected_[i].spec();
    const auto overwrites = [&](const HostTensor& other) {
      return std::cmp_equal(other.spec().inPlaceOf, i);
    };
    if (spec.role != Role::Input || std::ranges::any_of(expected_, overwrites)) continue;
    std::vector<std::byte> now(spec.bytes());
    TS_TRY(memory_[i].download(now));
    const auto changed = std::ranges::mismatch(now, expected_[i].bytes()).in1;
    if (changed == now.end()) continue;
    return fail(Errc::ChangedInput, "the kernel changes its input {}, first at element {} of {}",
                spec.name, (changed - now.begin()) / bytesOf(spec.type), spec.elements);
  }
  return {};
}

std::string Operands::describeUnwritten() const {
  std::string text;
  for (const HostTensor& output : actual_) {
    const TensorSpec& spec = output.spec();
    if (spec.role != Role::Output) continue;
    int64_t unwritten = 0;
    int64_t undefined = 0;
    for (int64_t i = 0; i < spec.checked(); ++i) {
      unwritten += isUnwritten(output, i) ? 1 : 0;
      undefined += std::isnan(output.at(i)) ? 1 : 0;
    }
    for (const auto& [count, state] :
         {std::pair(unwritten, "never written"), std::pair(undefined, "NaN")}) {
      if (count > 0)
        text += fmt::format("; {} of the {} elements of {} are {}", count, spec.elements, spec.name,
                            state);
    }
  }
  return text;
}

void Operands::expect(const Config& config, bool keepsOrder) {
  const std::pair wanted(reference_->decisive(config), keepsOrder);
  if (std::exchange(expectedFor_, wanted) == wanted) return;
  for (HostTensor& tensor : expected_) {
    if (tensor.spec().role == Role::Output) std::ranges::fill(tensor.bytes(), std::byte{0});
  }
  reference_->computeOutputs(work_, wanted.first, expected_);
  tolerances_.assign(expected_.size(), {});
  for (size_t i = 0; i < expected_.size(); ++i) {
    if (expected_[i].spec().role != Role::Output) continue;
    tolerances_[i] = reference_->tolerance(work_, wanted.first, expected_, i, keepsOrder);
  }
}

Status Operands::checkOutputs(const Config& config, bool keepsOrder) {
  expect(config, keepsOrder);
  for (size_t i = 0; i < expected_.size(); ++i) {
    if (expected_[i].spec().role != Role::Output) continue;
    TS_TRY(memory_[i].download(actual_[i].bytes()));
    TS_TRY(compare(actual_[i], expected_[i], tolerances_[i]));
  }
  return {};
}

}  // namespace tilescope

#include "worker/execution.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "base/arithmetic.h"
#include "base/hash.h"
#include "base/version.h"

namespace tilescope {
namespace {

// Zeros would hide an element that a kernel never writes.
constexpr std::byte kUnwritten{0xa5};

Status checkMemory(const Launch& launch) {
  int64_t bytes = 0;
  for (const TensorSpec& tensor : launch.tensors) bytes = saturatingAdd(bytes, tensor.bytes());
  // The reference, the device and the comparison each hold a copy.
  const int64_t limit = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 4;
  if (bytes <= limit) return {};
  return fail("unsupported",
              "the tensors take {} MiB; the limit here is {} MiB, a quarter of memory", bytes >> 20,
              limit >> 20);
}

class Execution {
 public:
  Execution(const RunRequest& request, Device& device) : request_(request), device_(device) {}

  Status run(const Reference& reference, Outcome& outcome) {
    const char* ownSoc = device_.info().soc;
    if (ownSoc != nullptr && request_.soc != ownSoc) {
      return fail("unsupported", "the Plan is for {}, but the device is {}", request_.soc, ownSoc);
    }
    TS_TRY(checkMemory(request_.launch));
    const auto code = device_.codeFor(request_.workload.op);
    outcome.provenance.kernelHash = TS_TRY(hashOfFile(code));
    TS_TRY(prepareTensors(reference));
    TS_TRY(prepareSteps(code));
    TS_TRY(launch());
    TS_TRY(compareOutputs());
    if (device_.info().measures_time == 0) return {};
    return sample(outcome);
  }

 private:
  Status prepareTensors(const Reference& reference) {
    for (const TensorSpec& spec : request_.launch.tensors) expected_.emplace_back(spec);
    reference.makeInputs(request_.workload, expected_);
    for (HostTensor& tensor : expected_) {
      if (tensor.spec().isOutput) std::ranges::fill(tensor.bytes(), kUnwritten);
      memory_.push_back(TS_TRY(device_.upload(tensor.bytes())));
      addresses_.push_back(memory_.back().get());
      sizes_.push_back(tensor.bytes().size());
      if (tensor.spec().isOutput) std::ranges::fill(tensor.bytes(), std::byte{0});
    }
    reference.computeOutputs(request_.workload, request_.config, expected_);
    return {};
  }

  Status prepareSteps(const std::filesystem::path& code) {
    for (const PlanStep& step : request_.launch.steps) {
      if (step.entry.empty()) {
        steps_.push_back({.clear = addresses_[step.cleared], .clear_bytes = sizes_[step.cleared]});
      } else {
        const TsKernel* kernel = TS_TRY(device_.load(code, step.entry));
        steps_.push_back({kernel, step.blocks, step.hostScratchBytes});
      }
    }
    return {};
  }

  Result<double> launch() {
    const auto& tiling = request_.launch.tiling;
    return device_.run({steps_.data(), steps_.size(), addresses_.data(), sizes_.data(),
                        addresses_.size(), tiling.data(), tiling.size(),
                        request_.sampling.coldCache ? 1 : 0});
  }

  Status compareOutputs() {
    for (size_t i = 0; i < expected_.size(); ++i) {
      const TensorSpec& spec = expected_[i].spec();
      if (!spec.isOutput) continue;
      HostTensor actual(spec);
      TS_TRY(device_.download(memory_[i], actual.bytes()));
      const auto bytes = actual.bytes();
      const auto differing = std::ranges::mismatch(bytes, expected_[i].bytes()).in1;
      if (differing != bytes.end()) {
        return fail("wrong_result", "{} differs from the reference, first at element {} of {}",
                    spec.name, (differing - bytes.begin()) / bytesOf(spec.type), spec.elements);
      }
    }
    return {};
  }

  Status sample(Outcome& outcome) {
    constexpr int kWarmUps = 3;
    const auto start = std::chrono::steady_clock::now();
    const auto elapsed = [&] { return std::chrono::steady_clock::now() - start; };
    for (int i = 0; i < kWarmUps && elapsed() < request_.sampling.timeCap / 10; ++i) {
      TS_TRY(launch());
    }
    std::vector<double> samples;
    std::optional<std::string_view> reason;
    while (!reason) {
      samples.push_back(std::round(TS_TRY(launch()) * 1000) / 1000);
      reason = request_.sampling.stopReason(samples, elapsed());
    }
    // A race, or state left by an earlier launch, shows only now.
    TS_TRY(compareOutputs());
    outcome.samplesUs = std::move(samples);
    outcome.stopReason = *reason;
    return {};
  }

  const RunRequest& request_;
  Device& device_;
  std::vector<HostTensor> expected_;
  std::vector<Device::Memory> memory_;
  std::vector<void*> addresses_;
  std::vector<size_t> sizes_;
  std::vector<TsStep> steps_;
};

}  // namespace

Outcome execute(const RunRequest& request, const Reference& reference, Device& device) {
  const TsDeviceInfo& info = device.info();
  Outcome outcome{.verdict = Verdict::Ok,
                  .provenance = {info.model, info.driver, info.toolchain, "", kVersion}};
  if (const Status status = Execution(request, device).run(reference, outcome); !status) {
    outcome.verdict = parseVerdict(status.error().code).value_or(Verdict::Failed);
    outcome.detail = status.error().message.text();
  }
  return outcome;
}

}  // namespace tilescope

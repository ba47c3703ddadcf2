#pragma once

#include "op/operator.h"
#include "worker/device.h"

namespace tilescope {

/// A workload's tensors on a device, and what the outputs must become. Making them can take far
/// longer than a kernel, so a search uses one for all its trials.
class Operands {
 public:
  /// Workspaces among `tensors` are left out.
  static Result<std::unique_ptr<Operands>> make(const Workload& work,
                                                const std::vector<TensorSpec>& tensors,
                                                std::shared_ptr<const Reference> reference,
                                                Device& device);

  bool serves(const Workload& work, const std::vector<TensorSpec>& tensors,
              const Device& device) const;

  std::span<const HostTensor> onHost() const { return expected_; }
  const std::vector<Device::Memory>& memory() const { return memory_; }

  /// Zeros would hide an element that a kernel never writes.
  Status poisonOutputs();
  /// `wrong_result` names the first element that differs. `keepsOrder` is as for the Reference.
  Status checkOutputs(const Config& config, bool keepsOrder);

 private:
  Operands(Workload work, std::shared_ptr<const Reference> reference, Device& device)
      : work_(std::move(work)), reference_(std::move(reference)), device_(device) {}

  Status fillInputs();
  void expect(const Config& config, bool keepsOrder);

  Workload work_;
  std::shared_ptr<const Reference> reference_;
  Device& device_;
  std::vector<Device::Memory> memory_;
  std::vector<HostTensor> expected_;
  std::vector<std::vector<double>> tolerances_;
  /// What those two were worked out for.
  std::optional<std::pair<Config, bool>> expectedFor_;
  /// For each output, room to pass it through.
  std::vector<HostTensor> actual_;
};

}  // namespace tilescope

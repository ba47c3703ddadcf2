#pragma once

#include "op/operator.h"
#include "worker/device_tensor.h"

namespace tilescope {

/// What outputs start as. Zeros would hide an element that a kernel never writes.
inline constexpr std::byte kUnwritten{0xa5};

/// A workload's tensors on a device, and what the outputs must become. Making them can take far
/// longer than a kernel, so a search uses one for all its trials.
class Operands {
 public:
  /// Workspaces among `tensors` are left out. `isGuarded` is for a user's kernel, which may write
  /// anywhere.
  static Result<std::unique_ptr<Operands>> make(const Workload& work,
                                                const std::vector<TensorSpec>& tensors,
                                                std::shared_ptr<const Reference> reference,
                                                Device& device, bool isGuarded);

  bool serves(const Workload& work, const std::vector<TensorSpec>& tensors,
              const Device& device) const;

  std::span<const HostTensor> onHost() const { return expected_; }
  const std::vector<DeviceTensor>& memory() const { return memory_; }

  /// Fills the outputs with kUnwritten, and restores the inputs if a kernel may have changed them.
  Status reset();
  /// Restores only the inputs that an output is in place of.
  Status restoreOverwritten();
  /// For guarded tensors: `overrun` names one that was written outside of, and `ChangedInput` an
  /// input that is no longer as it was.
  Status checkUnharmed() const;
  /// Says which outputs the last check found unwritten or NaN, where the expected values are so
  /// too.
  std::string describeUnwritten() const;
  /// `WrongResult` names the first element that differs. `keepsOrder` is as for the Reference.
  Status checkOutputs(const Config& config, bool keepsOrder);

 private:
  Operands(Workload work, std::shared_ptr<const Reference> reference, Device& device)
      : work_(std::move(work)), reference_(std::move(reference)), device_(device) {}

  Status fillInputs();
  void expect(const Config& config, bool keepsOrder);

  Workload work_;
  std::shared_ptr<const Reference> reference_;
  Device& device_;
  bool isGuarded_ = false;
  std::vector<DeviceTensor> memory_;
  std::vector<HostTensor> expected_;
  std::vector<std::vector<double>> tolerances_;
  /// What those two were worked out for.
  std::optional<std::pair<Config, bool>> expectedFor_;
  /// For each output, room to pass it through.
  std::vector<HostTensor> actual_;
};

}  // namespace tilescope

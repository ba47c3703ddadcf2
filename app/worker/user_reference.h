#pragma once

#include "op/operator.h"
#include "run/protocol.h"
#include "worker/loaded_launch.h"

namespace tilescope {

/// The Reference of a user's kernel. It knows the outputs only after `learn`.
class UserReference final : public Reference {
 public:
  explicit UserReference(UserKernel kernel) : kernel_(std::move(kernel)) {}

  /// Takes each output from its file, or else from the script. Failing those, `device` runs the
  /// reference kernel or the default config. `tensors` holds the inputs.
  Status learn(const WorkerRun& request, std::span<const HostTensor> tensors, Device& device);

  void makeInputs(const Workload& work, std::span<HostTensor> tensors) const override;
  void computeOutputs(const Workload& work, const Config& config,
                      std::span<HostTensor> tensors) const override;
  std::vector<double> tolerance(const Workload& work, const Config& config,
                                std::span<const HostTensor> tensors, size_t output,
                                bool keepsOrder) const override;

 private:
  Status runOnce(const Launch& launch, const LoadedLaunch::Code& code,
                 std::span<const HostTensor> tensors, Device& device);

  UserKernel kernel_;
  /// By the tensor's index.
  std::map<size_t, HostTensor> outputs_;
};

}  // namespace tilescope

#pragma once

#include "op/plan.h"
#include "op/user_kernel.h"
#include "worker/device_tensor.h"

namespace tilescope {

/// A Launch that is ready to run: its kernels loaded and its workspaces allocated.
class LoadedLaunch {
 public:
  struct Code {
    int64_t architecture;
    /// The text of a user's kernel, in place of the launch's programs.
    const std::string* source = nullptr;
    /// If not empty, it is launched in place of each step's entry.
    std::string wrapper;

    /// Of a user's kernel, in the device's language.
    static Code of(const UserKernel& kernel, int64_t architecture, const Device& device);
  };

  /// `tensors` are its inputs and outputs. They and `launch` must outlive the result.
  static Result<LoadedLaunch> load(const Launch& launch, const Code& from,
                                   const std::vector<DeviceTensor>& tensors, Device& device);

  Status run() const;
  /// In microseconds.
  Result<double> time(bool coldCache) const;

  /// `overrun` if a user's kernel has written outside a workspace.
  Status checkWorkspaces() const;
  /// What the compiler said, also of a program that had to be passed over.
  const std::string& log() const { return log_; }

 private:
  LoadedLaunch(const Launch& launch, Device& device) : launch_(&launch), device_(&device) {}

  Status addWorkspace(const TensorSpec& spec, bool isGuarded);
  Result<const TsKernel*> loadKernel(const PlanStep& step, const Code& from);
  TsWork work(bool isTimed, bool coldCache) const;

  const Launch* launch_;
  Device* device_;
  std::vector<DeviceTensor> workspaces_;
  std::vector<void*> addresses_;
  std::vector<size_t> sizes_;
  std::vector<TsStep> steps_;
  std::string log_;
};

}  // namespace tilescope

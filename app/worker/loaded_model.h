#pragma once

#include "run/model_protocol.h"
#include "worker/device.h"

namespace tilescope {

/// A compiled model on a device.
class LoadedModel {
 public:
  /// The model with one set of inputs. It must go before the model does.
  using Job = std::unique_ptr<TsJob, std::function<void(TsJob*)>>;

  static Result<LoadedModel> load(Device& device, const std::filesystem::path& file);

  ModelDescription describe() const;

  /// Matches the inputs by name, and converts them to the model's types.
  Result<Job> prepare(const Tensors& inputs) const;
  /// In microseconds.
  Result<double> run(const Job& job) const;
  Result<std::vector<Array>> readOutputs(const Job& job) const;

 private:
  explicit LoadedModel(Device& device) : device_(&device) {}

  Device* device_;
  std::unique_ptr<TsModel, std::function<void(TsModel*)>> model_;
  TsModelInfo info_{};
};

}  // namespace tilescope

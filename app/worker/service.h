#pragma once

#include <map>

#include "op/operator.h"
#include "worker/device.h"

namespace tilescope {

/// The worker's side of run/protocol.h.
class WorkerService {
 public:
  WorkerService(OperatorSet operators, std::filesystem::path pluginFolder)
      : operators_(std::move(operators)), pluginFolder_(std::move(pluginFolder)) {}

  std::string reply(std::string_view requestLine);

 private:
  Result<Json> serve(std::string_view requestLine);
  Result<Device*> device(const std::string& name);
  Json listDevices();

  OperatorSet operators_;
  std::filesystem::path pluginFolder_;
  std::map<std::string, std::unique_ptr<Device>> devices_;
};

}  // namespace tilescope

#pragma once

#include <istream>
#include <map>

#include "run/protocol.h"
#include "worker/operands.h"

namespace tilescope {

/// The worker's side of run/protocol.h.
class WorkerService {
 public:
  WorkerService(OperatorSet operators, Plugins plugins, SendLine send = {})
      : operators_(std::move(operators)), plugins_(std::move(plugins)), send_(std::move(send)) {}

  /// `rest` is what follows the line.
  std::string reply(std::string_view requestLine, std::istream& rest);

 private:
  Result<Json> serve(std::string_view requestLine, std::istream& rest);
  Result<Device*> device(const std::string& name);
  Result<DeviceStatus> describe(const std::string& name, const std::optional<Workload>& work,
                                const UserKernel* kernel = nullptr);
  std::vector<DeviceStatus> listDevices();
  Result<WorkerReply> run(const WorkerRun& request);
  Status prepareOperands(const WorkerRun& request, Device& target);

  OperatorSet operators_;
  Plugins plugins_;
  SendLine send_;
  /// Taken before a plug-in pins this thread to one core.
  Soc host_ = knownSocs().back();
  std::map<std::string, std::unique_ptr<Device>> devices_;
  /// The operands of the last run. They go before the devices do.
  std::unique_ptr<Operands> operands_;
  /// For a user's kernel, what else they depend on.
  std::string operandsKernel_;
};

}  // namespace tilescope

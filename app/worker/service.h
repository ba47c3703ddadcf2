#pragma once

#include <istream>
#include <map>

#include "run/protocol.h"
#include "worker/compiles.h"
#include "worker/device_lock.h"
#include "worker/operands.h"

namespace tilescope {

/// Sends raw bytes to Tilescope, ahead of the reply.
using SendBytes = std::function<void(std::string_view bytes)>;

/// The worker's side of run/protocol.h.
class WorkerService {
 public:
  WorkerService(OperatorSet operators, Plugins plugins, SendLine send = {},
                SendBytes sendBytes = {})
      : operators_(std::move(operators)),
        plugins_(std::move(plugins)),
        send_(std::move(send)),
        sendBytes_(std::move(sendBytes)) {}

  /// `rest` is what follows the line.
  std::string reply(std::string_view requestLine, std::istream& rest);

 private:
  Result<Json> serve(std::string_view requestLine, std::istream& rest);
  Result<Json> serveModels(const std::string& command, const Json& request, std::istream& rest);
  Result<Json> runModels(const Json& request, std::istream& rest);
  Status sendFile(const UserFile& file) const;
  Result<std::unique_ptr<DeviceLock>> lock(const Device& target) const;
  Result<Device*> device(const std::string& name);
  Result<DeviceStatus> describe(const std::string& name, const std::optional<Workload>& work,
                                const UserKernel* kernel = nullptr);
  std::vector<DeviceStatus> listDevices();
  Result<CodeVerdict> check(const CodeCheck& request);
  Result<WorkerReply> run(const WorkerRun& request);
  Status prepareOperands(const WorkerRun& request, Device& target);

  OperatorSet operators_;
  Plugins plugins_;
  SendLine send_;
  SendBytes sendBytes_;
  Compiles compiles_;
  /// Taken before a plug-in pins this thread to one core.
  Soc host_ = knownSocs().back();
  std::map<std::string, std::unique_ptr<Device>> devices_;
  /// The operands of the last run. They go before the devices do.
  std::unique_ptr<Operands> operands_;
  /// For a user's kernel, what else they depend on.
  std::string operandsKernel_;
};

}  // namespace tilescope

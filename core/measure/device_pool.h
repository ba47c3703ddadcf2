#pragma once

#include <map>

#include "op/operator.h"
#include "run/device_address.h"
#include "run/runner.h"

namespace tilescope {

/// A worker for each device that is in use, and what is known of those devices. No worker starts
/// until it is needed. It may be used from several threads.
class DevicePool {
 public:
  /// `workerCommand` serves the devices whose address names no other place.
  DevicePool(std::vector<std::string> workerCommand, std::chrono::milliseconds timeout,
             Runner::Log log)
      : workerCommand_(std::move(workerCommand)), timeout_(timeout), log_(std::move(log)) {}

  /// Lists every device at the address's place.
  Result<std::vector<DeviceStatus>> list(const DeviceAddress& place,
                                         const std::stop_token& stop = {});
  /// Asks the worker only the first time.
  Result<DeviceStatus> describe(const DeviceAddress& device, const std::stop_token& stop = {});
  /// Asks afresh, so that the provenance has the present hash of the workload's kernels.
  Result<DeviceStatus> describeFor(const DeviceAddress& device, const Operator& op,
                                   const Workload& work, const std::stop_token& stop = {});

  /// The name of the device's own SoC, or `otherwise` if it runs any. An emulator does not run
  /// `host`.
  Result<std::string> socNameFor(const DeviceAddress& device, const std::string& otherwise,
                                 const std::stop_token& stop = {});
  /// The SoC of that name as the device can use it. A worker is asked only for figures that it
  /// alone knows: a GPU's, or its own host's. Planning for the result starts no worker.
  Result<Soc> resolveSoc(const DeviceAddress& device, const std::string& name);
  /// Whether `resolveSoc` would have to contact another host.
  bool needsRemoteFigures(const DeviceAddress& device, const std::string& soc) const;
  /// Whether the device is on this machine, with the worker that came with this program.
  bool isLocal(const DeviceAddress& device) const;

  /// `announce` is told of each device on another host, before that host is first contacted.
  void announceHostsWith(std::function<void(const DeviceAddress&)> announce);

  Result<std::vector<Trial>> run(const DeviceAddress& device, const WorkerRun& request,
                                 const std::stop_token& stop);

  /// The device's worker, for other requests. It lives as long as the pool.
  Result<Runner*> runnerFor(const DeviceAddress& device);

 private:
  bool needsWorkerFigures(const DeviceAddress& device, const std::string& soc) const;
  Result<DeviceStatus> ask(const DeviceAddress& device, const std::optional<Workload>& work,
                           const UserKernel* kernel, const std::stop_token& stop);

  std::vector<std::string> workerCommand_;
  std::chrono::milliseconds timeout_;
  Runner::Log log_;

  /// Guards the members below it.
  std::mutex mutex_;
  std::function<void(const DeviceAddress&)> announce_;
  /// One for each device, so that devices work at once.
  std::map<std::string, std::unique_ptr<Runner>> runners_;
  std::map<std::string, DeviceStatus> statuses_;
};

}  // namespace tilescope

#include "measure/device_pool.h"

#include "base/text.h"

namespace tilescope {

Result<Runner*> DevicePool::runnerFor(const DeviceAddress& device) {
  const std::vector<std::string> command = TS_TRY(device.workerCommand(workerCommand_));
  const std::scoped_lock lock(mutex_);
  auto& runner = runners_[device.text()];
  if (!runner && !device.place.empty() && announce_) announce_(device);
  if (!runner) runner = std::make_unique<Runner>(command, timeout_, log_);
  return runner.get();
}

void DevicePool::announceHostsWith(std::function<void(const DeviceAddress&)> announce) {
  const std::scoped_lock lock(mutex_);
  announce_ = std::move(announce);
}

Result<std::vector<DeviceStatus>> DevicePool::list(const DeviceAddress& place,
                                                   const std::stop_token& stop) {
  // A worker of its own, which lets go of every device as it ends.
  Runner runner(TS_TRY(place.workerCommand(workerCommand_)), timeout_, log_);
  std::vector<DeviceStatus> devices = TS_TRY(runner.devices(stop));
  for (DeviceStatus& device : devices) device.name.insert(0, place.place);
  return devices;
}

Result<DeviceStatus> DevicePool::ask(const DeviceAddress& device,
                                     const std::optional<Workload>& work, const UserKernel* kernel,
                                     const std::stop_token& stop) {
  auto status = TS_TRY(runnerFor(device))->describe(device.device, work, stop, kernel);
  if (!status && status.error().code == Errc::UnknownDevice) return status;
  if (!status) return failIn(device.text(), status.error());
  status->name = device.text();
  const std::scoped_lock lock(mutex_);
  statuses_[device.text()] = *status;
  return status;
}

Result<DeviceStatus> DevicePool::describe(const DeviceAddress& device,
                                          const std::stop_token& stop) {
  if (const std::scoped_lock lock(mutex_); statuses_.contains(device.text()))
    return statuses_[device.text()];
  return ask(device, std::nullopt, nullptr, stop);
}

Result<DeviceStatus> DevicePool::describeFor(const DeviceAddress& device, const Operator& op,
                                             const Workload& work, const std::stop_token& stop) {
  return ask(device, work, op.userKernel.get(), stop);
}

Result<std::string> DevicePool::socNameFor(const DeviceAddress& device,
                                           const std::string& otherwise,
                                           const std::stop_token& stop) {
  if (device.kind() == "cpu") return otherwise;
  const DeviceStatus status = TS_TRY(describe(device, stop));
  if (!status.runsAnySoc) return status.soc.name;
  return otherwise == "host" && status.soc.name != "host" ? std::string(kEmulatedSoc) : otherwise;
}

bool DevicePool::isLocal(const DeviceAddress& device) const {
  return device.place.empty() && workerCommand_ == localWorkerCommand();
}

bool DevicePool::needsWorkerFigures(const DeviceAddress& device, const std::string& soc) const {
  const Result<Soc> known = findSoc(soc);
  if (!known) return !isPlatformFile(soc) && device.kind() != "cpu";
  return known->kind != Soc::Kind::Ascend && !isLocal(device) &&
         !device.kind().starts_with("ascend");
}

bool DevicePool::needsRemoteFigures(const DeviceAddress& device, const std::string& soc) const {
  return !device.place.empty() && needsWorkerFigures(device, soc);
}

Result<Soc> DevicePool::resolveSoc(const DeviceAddress& device, const std::string& name) {
  Result<Soc> soc = findSoc(name);
  const bool isAscend = device.kind().starts_with("ascend");
  if (soc && soc->kind == Soc::Kind::Ascend) soc->runsAscendC = isAscend;
  if (!needsWorkerFigures(device, name)) return soc;

  const Soc own = TS_TRY(describe(device)).soc;
  if (!equalsIgnoringCase(own.name, name)) return soc;
  if (!soc) soc = Soc{.name = own.name, .kind = Soc::Kind::Gpu};
  if (isAscend || own.cores < 1 || own.ubBytes < 1) {
    return fail(Errc::UnknownSoc,
                "Tilescope does not know {}; give its platform file as {} FILE.ini", own.name,
                RequestField{"soc"});
  }
  soc->cores = own.cores;
  soc->ubBytes = own.ubBytes;
  return soc;
}

Result<std::vector<Trial>> DevicePool::run(const DeviceAddress& device, const WorkerRun& request,
                                           const std::stop_token& stop) {
  auto trials = TS_TRY(runnerFor(device))->run(request, stop);
  if (!trials) return failIn(device.text(), trials.error());
  for (Trial& trial : *trials) trial.device = device.text();
  return trials;
}

}  // namespace tilescope

#pragma once

#include <deque>
#include <functional>

#include "measure/spec.h"
#include "op/free_tiling.h"
#include "run/device_address.h"
#include "run/runner.h"
#include "store/store.h"

namespace tilescope {

/// Plans, runs and stores. The window, the command line and replay all do so through this.
/// It may be used from several threads.
class Workbench {
 public:
  /// An empty `database` is the user's default one. Neither it nor a worker is touched until
  /// needed. `workerCommand` serves the devices whose address names no other place.
  Workbench(OperatorSet operators, std::filesystem::path database,
            std::vector<std::string> workerCommand,
            std::chrono::milliseconds timeout = Runner::kDefaultTimeout);

  /// The reference stays valid, and unchanged, when a kernel is added.
  const OperatorSet& operators() const;
  /// Adds a user's kernel, or reads it again. Its code may run from then on, so this is for a file
  /// that the user has named or agreed to.
  Result<Operator> addKernel(const std::filesystem::path& manifest);
  /// Those of `manifests` that were not added.
  std::vector<std::filesystem::path> untrusted(std::vector<std::filesystem::path> manifests) const;
  const std::filesystem::path& database() const { return database_; }

  /// Those at `place`, as `ssh://host`; by default those of the usual worker.
  Result<std::vector<DeviceStatus>> devices(const std::string& place = {},
                                            const std::stop_token& stop = {});
  /// With a workload, the provenance has the hash of its kernels.
  Result<DeviceStatus> describe(const std::string& device, const std::optional<Workload>& work = {},
                                const std::stop_token& stop = {});

  /// The device's own SoC, or `otherwise` if it runs any. An emulator does not run `host`.
  Result<std::string> socOf(const std::string& device, const std::string& otherwise,
                            const std::stop_token& stop = {});

  /// Whether the device is on this machine, with the worker that came with this program.
  bool isLocal(const std::string& device) const;
  /// Whether planning the order takes the figures of a device on another host.
  bool needsRemoteFigures(const RunSpec& spec) const;
  /// `announce` is told of each device on another host, before that host is first contacted.
  void announceHostsWith(std::function<void(const DeviceAddress&)> announce) {
    announce_ = std::move(announce);
  }

  /// The order's SoC as its device can use it. A worker is asked, once, only for a SoC whose
  /// figures it alone knows: a GPU, or its own host.
  Result<Soc> socFor(const RunSpec& spec);

  Result<Tiling> tile(const RunSpec& spec);

  /// Runs the order's Plan, and beside it the vendor's kernel if the device has one. An error
  /// means that no trial was made.
  Result<SessionRun> run(RunSpec spec, const std::stop_token& stop = {});

  /// What `measure` marks its trials with, and how it samples.
  struct Round {
    SamplingRule sampling;
    std::string phase = "run";
    std::string batchPrefix;
    bool withVendor = true;
  };

  /// Samples legal tilings of one workload in turn. The trials are in their order, with the
  /// vendor's last, and are stored, whatever their verdicts, before this returns.
  Result<std::vector<Trial>> measure(const std::string& device, std::span<const Tiling> tilings,
                                     const Round& round, const std::stop_token& stop = {});

  /// That, unless the same tilings were already sampled together on this device, with the same
  /// kernels and toolchain. `device` was described with the workload.
  Result<std::vector<Trial>> measureOnce(const DeviceStatus& device,
                                         std::span<const Tiling> tilings, Round round, bool isFresh,
                                         const std::stop_token& stop);

  /// Newest first.
  Result<std::vector<Trial>> history(const TrialFilter& filter) const;
  Result<int64_t> countTrials(const TrialFilter& filter) const;

 private:
  bool needsWorkerFigures(const RunSpec& spec, const DeviceAddress& address) const;
  Result<Runner*> runnerAt(const DeviceAddress& address);
  Result<DeviceStatus> knownStatus(const std::string& device, const std::stop_token& stop);
  Result<Store> openForWriting();

  /// The last is the present one.
  std::deque<OperatorSet> operators_;
  std::filesystem::path database_;
  std::vector<std::string> workerCommand_;
  std::chrono::milliseconds timeout_;
  std::function<void(const DeviceAddress&)> announce_;
  mutable std::mutex mutex_;
  /// One for each device, so that devices work at once.
  std::map<std::string, std::unique_ptr<Runner>> runners_;
  std::map<std::string, DeviceStatus> statuses_;
  bool hasCheckedDatabase_ = false;
};

/// The worker that was built with the running program.
std::vector<std::string> localWorkerCommand();

std::map<std::string, int64_t> planFieldsOf(const Plan& plan);

}  // namespace tilescope

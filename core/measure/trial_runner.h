#pragma once

#include <span>

#include "measure/device_pool.h"
#include "measure/kernel_registry.h"
#include "measure/spec.h"
#include "store/store.h"

namespace tilescope {

/// What a trial was made for: a single run, or the first or the second part of a search.
enum class Phase : uint8_t { Run, Screen, Final };
/// As `Trial::phase` holds it.
std::string nameOf(Phase phase);

/// Runs Plans on devices, and stores every trial. The database is not touched until it is needed.
/// It may be used from several threads.
class TrialRunner {
 public:
  TrialRunner(const KernelRegistry& kernels, DevicePool& devices, std::filesystem::path database)
      : kernels_(kernels), devices_(devices), database_(std::move(database)) {}

  const OperatorSet& operators() const { return kernels_.operators(); }
  DevicePool& devices() const { return devices_; }
  const std::filesystem::path& database() const { return database_; }

  /// Runs the spec's Plan, and beside it the vendor's kernel if the device has one. An error means
  /// that no trial was made.
  Result<SessionRun> run(RunSpec spec, const std::stop_token& stop = {},
                         bool wantsTimeline = false);
  /// The emulator's trial of a tiling for an NPU, made on that NPU's host or recalled.
  Result<Trial> estimate(const DeviceAddress& npu, const Tiling& tiling, bool coldCache,
                         const std::stop_token& stop);

  /// How `measure` samples, and what it marks its trials with.
  struct Round {
    SamplingRule sampling;
    Phase phase = Phase::Run;
    bool withVendor = true;
    std::string batchPrefix;
    bool wantsTimeline = false;
  };
  /// Samples legal tilings of one workload in turn. The trials come in the order of the tilings,
  /// with the vendor's last. They are stored, whatever their verdicts, before this returns.
  Result<std::vector<Trial>> measure(const DeviceAddress& device, std::span<const Tiling> tilings,
                                     const Round& round, const std::stop_token& stop = {});
  /// Like `measure`, but returns the stored trials if the same tilings were already sampled
  /// together on this device, with the same kernels and toolchain, and `isFresh` is false.
  Result<std::vector<Trial>> measureOrRecall(const DeviceAddress& device,
                                             std::span<const Tiling> tilings, Round round,
                                             bool isFresh, const std::stop_token& stop);

  /// The newest first.
  Result<std::vector<Trial>> history(const TrialFilter& filter) const;
  Result<std::vector<ModelRun>> modelHistory(int64_t limit, const std::string& device = {}) const;
  Result<int64_t> countTrials(const TrialFilter& filter) const;

  /// The first time, it also checks the file.
  Result<Store> openForWriting();

 private:
  Result<WorkerRun> makeWorkerRun(const DeviceAddress& device, const DeviceStatus& status,
                                  std::span<const Tiling> tilings, const Round& round) const;

  const KernelRegistry& kernels_;
  DevicePool& devices_;
  std::filesystem::path database_;
  std::mutex checkMutex_;
  bool hasCheckedDatabase_ = false;
};

/// The figures of a Plan that a session keeps, for replay to compare.
std::map<std::string, int64_t> planFieldsOf(const Plan& plan);

}  // namespace tilescope

#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "run/protocol.h"
#include "worker/clock_pause.h"
#include "worker/plugins.h"

namespace tilescope {

/// An open device of a plug-in. Errors are `DeviceFailed`, `unsupported`, `DeviceFault` or
/// `timeout`.
class Device {
 public:
  using Memory = std::unique_ptr<void, std::function<void(void*)>>;

  /// "KIND" or "KIND:INDEX".
  static Result<std::unique_ptr<Device>> open(const Plugins& plugins, std::string_view name,
                                              SendLine send = {});

  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  const TsDeviceInfo& info() const { return info_; }
  /// After a fault or a time-out.
  bool isSpent() const { return isSpent_; }

  /// Whether the device itself reports an access outside a tensor, as an emulator does.
  bool checksAccesses() const;

  /// The file of a built-in program for this kind of device.
  std::filesystem::path codeFor(const std::string& program) const;
  /// Hashes all the programs whose names start with the operator's.
  std::string hashKernels(const std::string& op) const;

  Result<const TsKernel*> load(const TsCode& code);
  std::string compileLog(const TsKernel* kernel) const;
  Result<Memory> allocate(size_t bytes);
  Status upload(const Memory& memory, std::span<const std::byte> bytes);
  Status download(const Memory& memory, std::span<std::byte> bytes);
  /// In microseconds.
  Result<double> run(const TsWork& work);
  std::span<const TsCoreCounts> coreCounts() const;

  // An emulator has these. On another device they do nothing, or are empty.
  void setSocCores(int64_t cores);
  std::string runWarnings() const;
  std::string runOutput() const;
  /// Gives `outcome` the estimate of the last run, and if they want it the timeline.
  void addEstimate(const timeline::Conditions& conditions, Outcome& outcome) const;
  /// Fails only if the device cannot tell.
  Result<CodeVerdict> checkCode(const TsCode& code);

  /// The calls for whole models, which a plug-in may lack. Their statuses go through `check`.
  const TsBackendExtensions& extensions() const { return extensions_; }
  TsDevice* handle() const { return device_; }
  Status check(TsStatus status);

 private:
  Device() = default;

  std::filesystem::path folder_;
  std::string kind_;
  SendLine send_;
  const TsBackend* backend_ = nullptr;
  TsBackendExtensions extensions_{};
  TsDevice* device_ = nullptr;
  TsDeviceInfo info_{};
  bool isSpent_ = false;
};

}  // namespace tilescope

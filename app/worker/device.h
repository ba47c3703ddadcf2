#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "base/backend_abi.h"
#include "base/result.h"

namespace tilescope {

/// An open device of a plug-in. Errors are `device_failed`, or `unsupported`.
class Device {
 public:
  using Memory = std::unique_ptr<void, std::function<void(void*)>>;

  /// Opens "KIND" or "KIND:INDEX" through `folder`/plugin_KIND.so.
  static Result<std::unique_ptr<Device>> open(const std::filesystem::path& folder,
                                              std::string_view name);
  /// The kinds that have a plug-in in `folder`.
  static std::vector<std::string> kindsIn(const std::filesystem::path& folder);

  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  const TsDeviceInfo& info() const { return info_; }

  /// The file that holds an operator's kernels for this kind of device.
  std::filesystem::path codeFor(std::string_view op) const;

  Result<const TsKernel*> load(const std::filesystem::path& code, const std::string& entry);
  Result<Memory> upload(std::span<const std::byte> bytes);
  Status download(const Memory& memory, std::span<std::byte> bytes);
  /// In microseconds.
  Result<double> run(const TsWork& work);

 private:
  Device() = default;
  Status check(TsStatus status) const;

  std::filesystem::path folder_;
  std::string kind_;
  const TsBackend* backend_ = nullptr;
  TsDevice* device_ = nullptr;
  TsDeviceInfo info_{};
};

}  // namespace tilescope

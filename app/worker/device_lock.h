#pragma once

#include <chrono>
#include <memory>

#include "base/result.h"

namespace tilescope {

/// Keeps every other worker on this machine off a device. It ends with its process, however that
/// ends.
class DeviceLock {
 public:
  /// `DeviceBusy` if the device is not free within `longestWait`.
  static Result<std::unique_ptr<DeviceLock>> take(const std::string& name,
                                                  std::chrono::milliseconds longestWait);

  DeviceLock(const DeviceLock&) = delete;
  DeviceLock& operator=(const DeviceLock&) = delete;
  ~DeviceLock();

 private:
  explicit DeviceLock(int file) : file_(file) {}

  int file_;
};

}  // namespace tilescope

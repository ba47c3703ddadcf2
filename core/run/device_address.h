#pragma once

#include <string>
#include <vector>

#include "base/result.h"

namespace tilescope {

/// Where a device is: `ascend:0`, `ssh://user@host:22/ascend:0` or `slurm://node/ascend:0`.
struct DeviceAddress {
  /// All before the device, as "ssh://host/"; empty for the usual worker.
  std::string place;
  /// As its worker knows it. Empty for a place alone.
  std::string device;

  static DeviceAddress cpu() { return {"", "cpu"}; }
  static Result<DeviceAddress> parse(std::string_view text);

  std::string text() const { return place + device; }
  /// The device without its index.
  std::string kind() const { return device.substr(0, device.find(':')); }
  bool isLocalEmulator() const { return text() == "ascend_emu"; }

  /// Starts a worker at `place`. `usual` is the command for no place, and what Slurm runs.
  Result<std::vector<std::string>> workerCommand(const std::vector<std::string>& usual) const;

  bool operator==(const DeviceAddress&) const = default;
};

}  // namespace tilescope

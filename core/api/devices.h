#pragma once

#include "api/services.h"
#include "measure/self_test_outcome.h"
#include "run/device_status.h"

namespace tilescope::api {

struct DevicesRequest {
  /// Each is a device, or a place with all of its own. With none, the usual worker's devices.
  std::vector<DeviceAddress> devices;
  /// Checks and times each kernel on each device.
  bool runsSelfTest = false;
  /// A text file for the self-test's findings, without the names of the user, their folders or
  /// hosts.
  std::filesystem::path output;
};

struct DevicesResult {
  std::vector<DeviceStatus> devices;
  std::optional<std::vector<SelfTest>> selfTests;
  bool passes = true;
};

/// Lists the devices that kernels can run on.
Result<DevicesResult> devices(Services& services, const DevicesRequest& request,
                              const Monitor& monitor = {});
std::string jsonOf(const DevicesResult& result);

/// Checks that a device can be used, and returns the SoC to plan for on it: its own, or else `soc`.
Result<std::string> chooseDevice(Services& services, const DeviceAddress& device,
                                 const std::string& soc, const std::stop_token& stop);
/// Checks that a SoC is known on a device, and returns the address by which to find it again.
Result<std::string> chooseSoc(Services& services, const DeviceAddress& device,
                              const std::string& soc);

}  // namespace tilescope::api

#include "api/devices.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "base/files.h"
#include "measure/self_test.h"
#include "model/timing/model_self_test.h"
#include "report/self_test_text.h"

namespace tilescope::api {
namespace {

Result<std::vector<DeviceStatus>> listChosenDevices(DevicePool& pool,
                                                    const std::vector<DeviceAddress>& chosen,
                                                    const std::stop_token& stop) {
  if (chosen.empty()) return pool.list({}, stop);
  std::vector<DeviceStatus> statuses;
  for (const DeviceAddress& address : chosen) {
    if (address.device.empty()) {
      const auto all = pool.list(address, stop);
      if (!all) return failIn(address.text(), all.error());
      statuses.insert(statuses.end(), all->begin(), all->end());
    } else if (const auto status = pool.describe(address, stop); status) {
      statuses.push_back(*status);
    } else {
      statuses.push_back({.name = address.text(), .problem = status.error().message.text()});
    }
  }
  return statuses;
}

}  // namespace

Result<DevicesResult> devices(Services& services, const DevicesRequest& request,
                              const Monitor& monitor) {
  TS_TRY(FileUse(services).writes(request.output, {".txt"}).check());
  if (!request.output.empty() && !request.runsSelfTest)
    return fail(Errc::Usage, "only {} writes a file", RequestField{"self-test"});
  DevicesResult result;
  result.devices = TS_TRY(listChosenDevices(services.devices(), request.devices, monitor.stop));
  if (!request.runsSelfTest) return result;

  std::vector<SelfTest>& tests = result.selfTests.emplace();
  for (const DeviceStatus& status : result.devices) {
    monitor.progress(static_cast<double>(tests.size()) / result.devices.size(),
                     {"Testing {}", status.name});
    const DeviceAddress device = TS_TRY(DeviceAddress::parse(status.name));
    tests.push_back(TS_TRY(testDevice(services.runner(), device, monitor.stop)));
    if (tests.back().isAvailable && device.kind() == "ascend")
      tests.back().steps.push_back(TS_TRY(testWholeModel(services.runner(), device, monitor.stop)));
    // A kind of device that is absent is no failure, unless it was asked for.
    const bool mayBeAbsent = std::ranges::count(request.devices, device) == 0;
    result.passes &= tests.back().passed() || (!tests.back().isAvailable && mayBeAbsent);
  }
  if (!request.output.empty()) TS_TRY(writeFile(request.output, bugReportText(tests)));
  return result;
}

std::string jsonOf(const DevicesResult& result) {
  if (!result.selfTests) return prettyJson({{"devices", result.devices}});
  return prettyJson(
      {{"ok", result.passes}, {"devices", result.devices}, {"self_tests", *result.selfTests}});
}

Result<std::string> chooseDevice(Services& services, const DeviceAddress& device,
                                 const std::string& soc, const std::stop_token& stop) {
  TS_TRY(services.devices().describe(device, stop));
  // A GPU is a SoC only to itself.
  const std::string otherwise = findSoc(soc) ? soc : std::string(kDefaultSoc);
  return chooseSoc(services, device,
                   TS_TRY(services.devices().socNameFor(device, otherwise, stop)));
}

Result<std::string> chooseSoc(Services& services, const DeviceAddress& device,
                              const std::string& soc) {
  return TS_TRY(services.devices().resolveSoc(device, soc)).address();
}

}  // namespace tilescope::api

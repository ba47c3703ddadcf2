#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/context.h"
#include "measure/self_test.h"
#include "report/self_test_text.h"
#include "report/table.h"

namespace tilescope {
namespace {

/// Each `--device` is a device, or a place with all of its own.
Result<std::vector<DeviceStatus>> chosenDevices(Context& context) {
  if (context.args.devices.empty()) return context.workbench.devices();
  std::vector<DeviceStatus> devices;
  for (const std::string& name : context.args.devices) {
    if (TS_TRY(DeviceAddress::parse(name)).device.empty()) {
      const auto all = context.workbench.devices(name);
      if (!all) return failIn(name, all.error());
      devices.insert(devices.end(), all->begin(), all->end());
    } else if (const auto status = context.workbench.describe(name); status) {
      devices.push_back(*status);
    } else {
      devices.push_back({name, status.error().message.text()});
    }
  }
  return devices;
}

Result<Exit> selfTest(Context& context, const std::vector<DeviceStatus>& devices) {
  std::vector<SelfTest> tests;
  bool passes = true;
  for (const DeviceStatus& device : devices) {
    context.progress(static_cast<double>(tests.size()) / devices.size(),
                     {"Testing {}", device.name});
    const SelfTest& test =
        tests.emplace_back(TS_TRY(testDevice(context.workbench, device.name, context.stop)));
    // A kind of device that is absent is no failure, unless it was asked for.
    passes &= test.passed() ||
              (!test.isAvailable && std::ranges::count(context.args.devices, device.name) == 0);
  }
  context.print({{"ok", passes}, {"devices", devices}, {"self_tests", tests}});
  context.show(selfTestText(tests));
  return passes ? Exit::Success : Exit::CheckFailed;
}

}  // namespace

Result<Exit> devicesCommand(Context& context) {
  const auto devices = TS_TRY(chosenDevices(context));
  if (context.args.testsDevices) return selfTest(context, devices);
  context.print({{"devices", devices}});
  for (const DeviceStatus& device : devices) {
    context.say(device.problem.empty()
                    ? Message("{}: {}", device.name, device.provenance.model)
                    : Message("{}: not available: {}", device.name, device.problem));
  }
  return Exit::Success;
}

Result<Exit> socsCommand(Context& context) {
  Json socs = Json::array();
  Table table{{{"SoC"}, {"Family"}, {"Cores", true}, {"UB bytes", true}}};
  std::vector<Soc> listed = knownSocs();
  if (isPlatformFile(context.args.soc)) listed = std::vector(1, TS_TRY(findSoc(context.args.soc)));
  for (const Soc& soc : listed) {
    socs.push_back({{"name", soc.name},
                    {"family", soc.family},
                    {"npu_arch", soc.architecture},
                    {"cores", soc.cores},
                    {"ub_bytes", soc.ubBytes}});
    table.rows.push_back(
        {{soc.name, soc.family, std::to_string(soc.cores), std::to_string(soc.ubBytes)}});
  }
  context.print({{"default", kDefaultSoc}, {"socs", socs}});
  context.say({"The default is {}", kDefaultSoc});
  context.show(table);
  return Exit::Success;
}

}  // namespace tilescope

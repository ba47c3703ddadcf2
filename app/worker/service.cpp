#include "worker/service.h"

#include <nlohmann/json.hpp>

#include "run/protocol.h"
#include "worker/execution.h"

namespace tilescope {

std::string WorkerService::reply(std::string_view requestLine) {
  return replyLine(serve(requestLine));
}

Result<Json> WorkerService::serve(std::string_view requestLine) try {
  const Json request = TS_TRY(parseJson(requestLine));
  const int64_t version = integerOf(request.at("protocol"));
  if (version != kProtocolVersion) {
    return fail("bad_protocol",
                "the worker speaks protocol {}, not {}; use one of the same release",
                kProtocolVersion, version);
  }
  const std::string command = request.at("command");
  if (command == "devices") return listDevices();
  if (command != "run") return fail("bad_protocol", "the worker has no command '{}'", command);
  const RunRequest run = TS_TRY(runRequestFromJson(request));
  const Operator op = TS_TRY(operators_.find(run.workload.op));
  Device* target = TS_TRY(device(run.device));
  return Json(execute(run, *op.reference, *target));
} catch (const Json::exception& problem) {
  return badJson(problem);
}

Result<Device*> WorkerService::device(const std::string& name) {
  const std::string key = name.ends_with(":0") ? name.substr(0, name.size() - 2) : name;
  auto& device = devices_[key];
  if (!device) device = TS_TRY(Device::open(pluginFolder_, name));
  return device.get();
}

Json WorkerService::listDevices() {
  std::vector<DeviceStatus> devices;
  for (const std::string& kind : Device::kindsIn(pluginFolder_)) {
    const auto opened = device(kind);
    devices.push_back(opened ? DeviceStatus{kind, (*opened)->info().model}
                             : DeviceStatus{kind, "", opened.error().message.text()});
  }
  return devices;
}

}  // namespace tilescope

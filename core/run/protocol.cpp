#include "run/protocol.h"

#include <nlohmann/json.hpp>

namespace tilescope {

void to_json(Json& json, const RunRequest& request) {
  const SamplingRule& rule = request.sampling;
  json = {{"device", request.device},
          {"soc", request.soc},
          {"workload", request.workload},
          {"config", request.config},
          {"launch", request.launch},
          {"sampling",
           {{"min_samples", rule.minSamples},
            {"max_samples", rule.maxSamples},
            {"steady_within", rule.steadyWithin},
            {"time_cap_ms", rule.timeCap.count()},
            {"cold_cache", rule.coldCache}}}};
}

Result<RunRequest> runRequestFromJson(const Json& json) try {
  RunRequest request{.device = json.at("device"), .soc = json.at("soc")};
  request.workload = TS_TRY(workloadFromJson(json.at("workload")));
  request.config = TS_TRY(configFromJson(json.at("config")));
  request.launch = TS_TRY(launchFromJson(json.at("launch")));
  const Json& rule = json.at("sampling");
  request.sampling = {rule.at("min_samples"), rule.at("max_samples"), rule.at("steady_within"),
                      std::chrono::milliseconds(integerOf(rule.at("time_cap_ms"))),
                      rule.at("cold_cache")};
  return request;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

void to_json(Json& json, const DeviceStatus& device) {
  json = {{"name", device.name}, {"model", device.model}, {"available", device.problem.empty()}};
  if (!device.problem.empty()) json["problem"] = device.problem;
}

Result<std::vector<DeviceStatus>> devicesFromJson(const Json& json) try {
  std::vector<DeviceStatus> devices;
  for (const Json& device : json) {
    devices.push_back({device.at("name"), device.at("model"), device.value("problem", "")});
  }
  return devices;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

std::string requestLine(std::string_view command, Json arguments) {
  arguments["protocol"] = kProtocolVersion;
  arguments["command"] = command;
  return compactJson(arguments) + "\n";
}

std::string replyLine(const Result<Json>& result) {
  if (result) return compactJson({{"result", *result}}) + "\n";
  const Error& error = result.error();
  return compactJson({{"error", {{"code", error.code}, {"message", error.message.text()}}}}) + "\n";
}

Result<Json> parseReply(std::string_view line) try {
  Json reply = TS_TRY(parseJson(line));
  if (!reply.contains("error")) return std::move(reply.at("result"));
  return fail(reply["error"].at("code"), "{}", reply["error"].at("message").get<std::string>());
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace tilescope

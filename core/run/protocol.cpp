#include "run/protocol.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "base/version.h"

namespace tilescope {

std::vector<UserFile> WorkerRun::files() const {
  std::vector<UserFile> all;
  for (const auto& [name, file] : workload.inputs) all.push_back(file);
  return all;
}

void to_json(Json& json, const CodeCheck& request) {
  json = {{"device", request.device},
          {"architecture", request.architecture},
          {"source", request.source},
          {"defines", request.defines}};
}

void from_json(const Json& json, CodeCheck& request) {
  request = {json.at("device"), json.at("architecture"), json.at("source"), json.at("defines")};
}

void to_json(Json& json, const CodeVerdict& verdict) {
  json = {{"problem", verdict.problem}, {"missing", verdict.missing}};
}

void from_json(const Json& json, CodeVerdict& verdict) {
  verdict = {json.at("problem"), json.at("missing")};
}

void to_json(Json& json, const WorkerRun& request) {
  const SamplingRule& rule = request.sampling;
  json = {{"device", request.device},
          {"soc", request.soc},
          {"workload", request.workload},
          {"architecture", request.architecture},
          {"cores", request.cores},
          {"conditions", request.conditions()},
          {"candidates", Json::array()},
          {"sampling",
           {{"min_samples", rule.minSamples},
            {"max_samples", rule.maxSamples},
            {"steady_within", rule.steadyWithin},
            {"time_cap_ms", rule.timeCap.count()},
            {"cold_cache", rule.coldCache}}}};
  for (const Candidate& candidate : request.candidates) {
    json["candidates"].push_back({{"config", candidate.config}, {"launch", candidate.launch}});
  }
  if (!request.kernel) return;
  json["kernel"] = *request.kernel;
  json["standard"] = request.defaultLaunch;
}

Result<WorkerRun> workerRunFromJson(const Json& json) try {
  WorkerRun request{.device = json.at("device"),
                    .soc = json.at("soc"),
                    .architecture = json.at("architecture"),
                    .cores = json.value("cores", int64_t{0})};
  request.workload = TS_TRY(workloadFromJson(json.at("workload")));
  for (const Json& item : json.at("candidates")) {
    Candidate& candidate = request.candidates.emplace_back();
    candidate.config = TS_TRY(configFromJson(item.at("config")));
    candidate.launch = TS_TRY(launchFromJson(item.at("launch")));
  }
  if (json.contains("kernel")) {
    request.kernel = std::make_shared<const UserKernel>(json["kernel"].get<UserKernel>());
    request.defaultLaunch = TS_TRY(launchFromJson(json.at("standard")));
  }
  if (json.contains("conditions")) {
    const auto conditions = json["conditions"].get<timeline::Conditions>();
    request.chip = conditions.chip;
    request.wantsTimeline = conditions.wantsTimeline;
  }
  const Json& rule = json.at("sampling");
  request.sampling = {rule.at("min_samples"), rule.at("max_samples"), rule.at("steady_within"),
                      std::chrono::milliseconds(integerOf(rule.at("time_cap_ms"))),
                      rule.at("cold_cache")};
  return request;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

void to_json(Json& json, const WorkerReply& reply) {
  json = {{"outcomes", reply.outcomes}, {"spent", reply.isSpent}};
  for (size_t i = 0; i < reply.outcomes.size(); ++i) {
    json["outcomes"][i]["log"] = reply.outcomes[i].log;
    json["outcomes"][i]["output"] = reply.outcomes[i].output;
    if (const auto& timeline = reply.outcomes[i].timeline)
      json["outcomes"][i]["timeline"] = *timeline;
  }
}

Result<WorkerReply> workerReplyFromJson(const Json& json) try {
  WorkerReply reply{.isSpent = json.at("spent")};
  for (const Json& outcome : json.at("outcomes")) {
    reply.outcomes.push_back(TS_TRY(outcomeFromJson(outcome)));
    reply.outcomes.back().log = outcome.at("log");
    reply.outcomes.back().output = outcome.value("output", "");
    if (outcome.contains("timeline"))
      reply.outcomes.back().timeline =
          std::make_shared<const timeline::Timeline>(outcome["timeline"].get<timeline::Timeline>());
  }
  return reply;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

void to_json(Json& json, const DeviceStatus& device) {
  json = {{"name", device.name},
          {"model", device.provenance.model},
          {"available", device.problem.empty()}};
  if (!device.problem.empty()) {
    json["problem"] = device.problem;
    return;
  }
  json["provenance"] = device.provenance;
  json["language"] = device.language;
  json["measures_time"] = device.measuresTime;
  json["has_vendor_kernels"] = device.hasLibrary;
  json["runs_any_soc"] = device.runsAnySoc;
  const Soc& soc = device.soc;
  if (!soc.name.empty()) {
    json["soc"] = {{"name", soc.name}, {"cores", soc.cores}, {"ub_bytes", soc.ubBytes}};
  }
}

Result<DeviceStatus> deviceFromJson(const Json& json) try {
  DeviceStatus device{json.at("name"), json.value("problem", "")};
  if (!device.problem.empty()) return device;
  device.provenance = json.at("provenance");
  device.language = json.at("language");
  device.measuresTime = json.at("measures_time");
  device.hasLibrary = json.at("has_vendor_kernels");
  device.runsAnySoc = json.at("runs_any_soc");
  if (const auto soc = json.find("soc"); soc != json.end()) {
    device.soc = {
        .name = soc->at("name"), .cores = soc->at("cores"), .ubBytes = soc->at("ub_bytes")};
  }
  return device;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

std::string requestLine(std::string_view command, Json arguments) {
  arguments["protocol"] = kProtocolVersion;
  arguments["release"] = kVersion;
  arguments["command"] = command;
  return compactJson(arguments) + "\n";
}

std::string replyLine(const Result<Json>& result) {
  if (result) return compactJson({{"result", *result}}) + "\n";
  const Error& error = result.error();
  return compactJson(
             {{"error", {{"code", nameOf(error.code)}, {"message", error.message.text()}}}}) +
         "\n";
}

std::string frameLine(size_t bytes) { return compactJson({{"bytes", bytes}}) + "\n"; }

std::optional<int64_t> parseFrameLine(std::string_view line) {
  constexpr std::string_view kStart = R"({"bytes":)";
  if (!line.starts_with(kStart) || !line.ends_with('}')) return std::nullopt;
  return parseInteger(line.substr(kStart.size(), line.size() - kStart.size() - 1));
}

bool isReply(std::string_view line) {
  return line.starts_with(R"({"result":)") || line.starts_with(R"({"error":)");
}

Result<Json> parseReply(std::string_view line) try {
  Json reply = TS_TRY(parseJson(line));
  if (!reply.contains("error")) return std::move(reply.at("result"));
  const auto code = parseErrc(reply["error"].at("code").get<std::string>());
  return fail(code.value_or(Errc::BadProtocol), "{}",
              reply["error"].at("message").get<std::string>());
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace tilescope

#pragma once

// Tilescope and its worker exchange one JSON object per line. A request has `protocol` and
// `command`; its reply has `result`, or `error` with `code` and `message`.

#include <string>
#include <vector>

#include "op/plan.h"
#include "run/sampling.h"
#include "run/trial.h"

namespace tilescope {

inline constexpr int64_t kProtocolVersion = 1;

/// The command `run`; its result is an Outcome.
struct RunRequest {
  std::string device;
  std::string soc;
  Workload workload;
  Config config;
  Launch launch;
  SamplingRule sampling;
};

/// The result of the command `devices` is a list of these.
struct DeviceStatus {
  std::string name;
  std::string model;
  std::string problem;  ///< Why it cannot be used; empty if it can.
};

void to_json(Json& json, const RunRequest& request);
Result<RunRequest> runRequestFromJson(const Json& json);
void to_json(Json& json, const DeviceStatus& device);
Result<std::vector<DeviceStatus>> devicesFromJson(const Json& json);

std::string requestLine(std::string_view command, Json arguments);
std::string replyLine(const Result<Json>& result);
Result<Json> parseReply(std::string_view line);

}  // namespace tilescope

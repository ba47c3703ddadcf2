#include "run/model_run.h"

#include <nlohmann/json.hpp>

namespace tilescope {

void to_json(Json& json, const ModelRun& run) {
  json = {{"id", run.id},
          {"time", run.time},
          {"batch", run.batch},
          {"variant", run.variant},
          {"device", run.device},
          {"host", run.host},
          {"model_hash", run.modelHash},
          {"flags", run.flags},
          {"inputs", run.inputs}};
  json.update(Json(run.outcome));
  if (run.loadUs) json["load_us"] = *run.loadUs;
  if (run.meanUs) json["mean_us"] = *run.meanUs;
  if (run.p99Us) json["p99_us"] = *run.p99Us;
  if (run.cut) {
    json["cut"] = {{"fidelity", run.cut->isExact ? "exact" : "estimated"},
                   {"static_launches", run.cut->staticLaunches},
                   {"dynamic_nodes", run.cut->dynamicNodes}};
  }
  if (!run.errorCode.empty()) json["error_code"] = run.errorCode;
  if (!run.errorNode.empty()) json["error_node"] = run.errorNode;
}

Result<ModelRun> modelRunFromJson(const Json& json) try {
  const auto optionalOf = [&](const char* key) {
    return json.contains(key) ? std::optional(json[key].get<double>()) : std::nullopt;
  };
  ModelRun run{.id = json.at("id"),
               .time = json.at("time"),
               .batch = json.at("batch"),
               .variant = json.at("variant"),
               .modelHash = json.at("model_hash"),
               .flags = json.at("flags"),
               .inputs = json.at("inputs"),
               .device = json.at("device"),
               .host = json.at("host"),
               .loadUs = optionalOf("load_us"),
               .meanUs = optionalOf("mean_us"),
               .p99Us = optionalOf("p99_us"),
               .errorCode = json.value("error_code", ""),
               .errorNode = json.value("error_node", "")};
  run.outcome = TS_TRY(outcomeFromJson(json));
  if (const auto cut = json.find("cut"); cut != json.end())
    run.cut = {cut->at("fidelity") == "exact", cut->at("static_launches"),
               cut->at("dynamic_nodes")};
  return run;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace tilescope

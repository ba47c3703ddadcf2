#include "op/plan.h"

#include <nlohmann/json.hpp>

#include "base/arithmetic.h"

namespace tilescope {

int64_t TensorSpec::bytes() const { return saturatingMul(elements, bytesOf(type)); }

int64_t totalBytes(const std::vector<UbBuffer>& buffers) {
  int64_t total = 0;
  for (const UbBuffer& buffer : buffers) {
    total = saturatingAdd(total, saturatingMul(buffer.bytes, buffer.copies));
  }
  return total;
}

int64_t Plan::ubBytes() const { return totalBytes(buffers); }

void to_json(Json& json, const Launch& launch) {
  json = {{"tensors", Json::array()}, {"steps", Json::array()}, {"tiling", launch.tiling}};
  for (const TensorSpec& tensor : launch.tensors) {
    json["tensors"].push_back({{"name", tensor.name},
                               {"dtype", nameOf(tensor.type)},
                               {"elements", tensor.elements},
                               {"output", tensor.isOutput}});
  }
  for (const PlanStep& step : launch.steps) {
    json["steps"].push_back(step.entry.empty() ? Json{{"clear", step.cleared}}
                                               : Json{{"entry", step.entry},
                                                      {"blocks", step.blocks},
                                                      {"scratch_bytes", step.hostScratchBytes}});
  }
}

Result<Launch> launchFromJson(const Json& json) try {
  Launch launch{.tiling = json.at("tiling")};
  for (const Json& tensor : json.at("tensors")) {
    const auto type = parseDataType(tensor.at("dtype").get<std::string>());
    launch.tensors.push_back({tensor.at("name"), type.value_or(DataType::Undefined),
                              tensor.at("elements"), tensor.at("output")});
  }
  for (const Json& step : json.at("steps")) {
    if (!step.contains("clear")) {
      launch.steps.push_back({step.at("entry"), step.at("blocks"), step.at("scratch_bytes")});
      continue;
    }
    const int64_t cleared = step.at("clear");
    if (cleared < 0 || cleared >= std::ssize(launch.tensors)) {
      return fail("bad_json", "a step clears tensor {}, which does not exist", cleared);
    }
    launch.steps.push_back({.cleared = cleared});
  }
  return launch;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

void to_json(Json& json, const Plan& plan) {
  json = {{"label", "computed"},     {"block_dim", plan.blockDim}, {"ub_bytes", plan.ubBytes()},
          {"fields", Json::array()}, {"buffers", Json::array()},   {"warnings", Json::array()}};
  for (const PlanField& field : plan.fields) {
    json["fields"].push_back({{"name", field.name},
                              {"value", field.value},
                              {"reason", field.reason.text()},
                              {"origin", nameOf(field.origin)}});
  }
  for (const UbBuffer& buffer : plan.buffers) {
    json["buffers"].push_back(
        {{"name", buffer.name}, {"bytes", buffer.bytes}, {"copies", buffer.copies}});
  }
  for (const Message& warning : plan.warnings) json["warnings"].push_back(warning.text());
}

}  // namespace tilescope

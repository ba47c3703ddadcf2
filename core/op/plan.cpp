#include "op/plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "base/hash.h"

namespace tilescope {

int64_t TensorSpec::bytes() const { return saturatingMul(elements, bytesOf(type)); }

int64_t totalBytes(const std::vector<CoreBuffer>& buffers, Memory memory) {
  int64_t total = 0;
  for (const CoreBuffer& buffer : buffers) {
    if (buffer.memory == memory)
      total = saturatingAdd(total, saturatingMul(buffer.bytes, buffer.copies));
  }
  return total;
}

int64_t Plan::bytesIn(Memory memory) const { return totalBytes(buffers, memory); }

std::vector<Memory> Plan::memories() const {
  if (coreKind == CoreKind::Vector) return {Memory::Ub};
  std::vector all = {Memory::L1, Memory::L0A, Memory::L0B, Memory::L0C};
  if (bytesIn(Memory::BiasTable) > 0) all.push_back(Memory::BiasTable);
  return all;
}

int64_t Launch::bytesMoved() const {
  int64_t bytes = 0;
  for (const TensorSpec& tensor : tensors) {
    if (tensor.role != TensorSpec::Role::Workspace) bytes = saturatingAdd(bytes, tensor.bytes());
  }
  return bytes;
}

std::string Launch::hash() const {
  std::string text(tiling.begin(), tiling.end());
  for (const std::string& program : programs) text += "\n" + program;
  for (const std::string& define : defines) text += "\n" + define;
  for (const TensorSpec& tensor : tensors) {
    // A built-in operator has none of these, and stored trials keep their hashes.
    const std::array links = {tensor.inPlaceOf, tensor.follows, tensor.checkedElements};
    if (tensor.content.empty() && std::ranges::max(links) < 0) continue;
    text += fmt::format("\n{} {} {}", tensor.name, fmt::join(links, " "),
                        fmt::join(tensor.content, " "));
  }
  text += scriptNames;
  for (const PlanStep& step : steps) {
    text += fmt::format("\n{} {} {} {} {}", step.entry, step.blocks, step.sharedBytes, step.threads,
                        step.cleared);
  }
  return hashOf(text);
}

void to_json(Json& json, const Launch& launch) {
  json = {{"tensors", Json::array()},          {"steps", Json::array()},
          {"tiling", launch.tiling},           {"programs", launch.programs},
          {"unsupported", launch.unsupported}, {"defines", launch.defines},
          {"script_names", launch.scriptNames}};
  for (const TensorSpec& tensor : launch.tensors) {
    json["tensors"].push_back({{"name", tensor.name},
                               {"dtype", nameOf(tensor.type)},
                               {"elements", tensor.elements},
                               {"role", tensor.role},
                               {"shape", tensor.shape},
                               {"content", tensor.content},
                               {"addresses_of", tensor.addressesOf},
                               {"in_place_of", tensor.inPlaceOf},
                               {"follows", tensor.follows},
                               {"checked", tensor.checkedElements}});
  }
  for (const PlanStep& step : launch.steps) {
    json["steps"].push_back({{"entry", step.entry},
                             {"blocks", step.blocks},
                             {"scratch_bytes", step.hostScratchBytes},
                             {"shared_bytes", step.sharedBytes},
                             {"threads", step.threads},
                             {"parameters", step.parameters},
                             {"clear", step.cleared}});
  }
}

Result<Launch> launchFromJson(const Json& json) try {
  Launch launch{.tiling = json.at("tiling"),
                .programs = json.at("programs"),
                .unsupported = json.at("unsupported"),
                .defines = json.at("defines"),
                .scriptNames = json.value("script_names", "")};
  for (const Json& tensor : json.at("tensors")) {
    const auto type = parseDataType(tensor.at("dtype").get<std::string>());
    const TensorSpec spec{tensor.at("name"),
                          type.value_or(DataType::Undefined),
                          tensor.at("elements"),
                          tensor.at("role"),
                          tensor.value("shape", std::vector<int64_t>()),
                          tensor.value("content", std::vector<uint8_t>()),
                          tensor.value("addresses_of", std::vector<int64_t>()),
                          tensor.value("in_place_of", int64_t{-1}),
                          tensor.value("follows", int64_t{-1}),
                          tensor.value("checked", int64_t{-1})};
    std::vector<int64_t> named = spec.addressesOf;
    named.insert(named.end(), {spec.inPlaceOf, spec.follows});
    if (std::ranges::max(named) >= std::ssize(launch.tensors))
      return fail(Errc::BadJson, "the tensor {} names one that does not come before it", spec.name);
    launch.tensors.push_back(spec);
  }
  for (const Json& item : json.at("steps")) {
    const PlanStep step{item.at("entry"),        item.at("blocks"),  item.at("scratch_bytes"),
                        item.at("shared_bytes"), item.at("threads"), item.at("parameters"),
                        item.at("clear")};
    if (step.entry.empty() && (step.cleared < 0 || step.cleared >= std::ssize(launch.tensors))) {
      return fail(Errc::BadJson, "a step clears tensor {}, which does not exist", step.cleared);
    }
    launch.steps.push_back(step);
  }
  return launch;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

void to_json(Json& json, const Plan& plan) {
  constexpr std::array kMemories = {"ub", "l1", "l0a", "l0b", "l0c", "bias_table"};
  json = {{"label", "computed"},     {"block_dim", plan.blockDim}, {"ub_bytes", plan.ubBytes()},
          {"fields", Json::array()}, {"buffers", Json::array()},   {"warnings", Json::array()}};
  for (const PlanField& field : plan.fields) {
    json["fields"].push_back({{"name", field.name},
                              {"value", field.value},
                              {"reason", field.reason.text()},
                              {"origin", nameOf(field.origin)}});
  }
  for (const CoreBuffer& buffer : plan.buffers) {
    json["buffers"].push_back({{"name", buffer.name},
                               {"bytes", buffer.bytes},
                               {"copies", buffer.copies},
                               {"memory", kMemories[static_cast<size_t>(buffer.memory)]}});
  }
  json["core_kind"] = plan.coreKind == CoreKind::Cube ? "cube" : "vector";
  if (plan.estimatedUs) json["estimated_us"] = *plan.estimatedUs;
  for (const Message& warning : plan.warnings) json["warnings"].push_back(warning.text());
}

}  // namespace tilescope

#include "run/model_protocol.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"

namespace tilescope {
namespace {

Json encodeArray(const Array& array, std::string& bytes) {
  bytes += array.bytes();
  return {{"dtype", nameOf(array.type())}, {"shape", array.shape()}};
}

Result<Array> takeArray(const Json& json, std::string_view& bytes) {
  const DataType type =
      parseDataType(json.at("dtype").get<std::string>()).value_or(DataType::Undefined);
  const std::vector<int64_t> shape = integersOf(json.at("shape"));
  const int64_t size = saturatingMul(saturatingProduct(shape), bytesOf(type));
  if (!Array::supports(type) || size < 0 || size > std::ssize(bytes))
    return fail(Errc::BadProtocol, "a tensor was damaged on its way");
  Array array(type, shape);
  std::ranges::copy(bytes.substr(0, size), array.bytes().begin());
  bytes.remove_prefix(size);
  return array;
}

}  // namespace

Result<std::string> sampleInTurn(const SamplingRule& rule,
                                 const std::vector<std::vector<double>>& samplesUs,
                                 const std::function<Status()>& runRounds) {
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    TS_TRY(runRounds());
    // A slow model goes on past the time cap until it has the samples that an interval needs.
    if (std::ssize(samplesUs.front()) < rule.minSamples) continue;
    const auto elapsed = std::chrono::steady_clock::now() - start;
    std::optional<std::string_view> reason = "steady";
    for (auto samples = samplesUs.begin(); samples != samplesUs.end() && reason == "steady";
         ++samples)
      reason = rule.stopReason(*samples, elapsed);
    if (reason) return std::string(*reason);
  }
}

void to_json(Json& json, const Toolkit& toolkit) {
  json = {{"problem", toolkit.problem},
          {"version", toolkit.version},
          {"threshold_flag", toolkit.hasThresholdFlag},
          {"architecture", toolkit.architecture},
          {"processor", toolkit.processor}};
}

void from_json(const Json& json, Toolkit& toolkit) {
  toolkit = {json.at("problem"), json.at("version"), json.at("threshold_flag"),
             json.at("architecture"), json.at("processor")};
}

void to_json(Json& json, const CompileRequest& request) {
  json = {{"files", request.files},
          {"flags", request.flags},
          {"timeout_s", request.timeoutSeconds},
          {"grace_s", request.graceSeconds}};
}

void from_json(const Json& json, CompileRequest& request) {
  request = {json.at("files"), json.at("flags"), json.at("timeout_s"), json.at("grace_s")};
}

void to_json(Json& json, const CompileState& state) {
  json = {{"verdict", state.verdict ? nameOf(*state.verdict) : ""},
          {"stage", state.stage},
          {"log", state.log},
          {"model", state.model},
          {"dumps", state.dumps}};
}

void from_json(const Json& json, CompileState& state) {
  state = {std::nullopt, json.at("stage"), json.at("log"), json.at("model"), json.at("dumps")};
  if (const auto verdict = parseVerdict(json.at("verdict").get<std::string>()))
    state.verdict = *verdict;
}

void to_json(Json& json, const ModelDescription& description) {
  json = {{"shapes", description.shapes}, {"gears", description.gears}, {"types", Json::object()}};
  for (const auto& [name, type] : description.types) json["types"][name] = nameOf(type);
}

void from_json(const Json& json, ModelDescription& description) {
  description = {.shapes = json.at("shapes"), .gears = json.at("gears")};
  for (const auto& [name, type] : json.at("types").get<std::map<std::string, std::string>>())
    description.types[name] = parseDataType(type).value_or(DataType::Undefined);
}

Json encode(const ModelRequest& request, std::string& bytes) {
  Json jobs = Json::array();
  for (const ModelJob& job : request.jobs) {
    Json inputs = Json::array();
    for (const auto& [name, array] : job.inputs)
      inputs.emplace_back(encodeArray(array, bytes))["name"] = name;
    jobs.push_back({{"model", job.model}, {"inputs", std::move(inputs)}});
  }
  return {{"goal", request.goal},
          {"device", request.device},
          {"models", request.models},
          {"jobs", std::move(jobs)},
          {"min_samples", request.sampling.minSamples},
          {"time_cap_ms", request.sampling.timeCap.count()}};
}

Result<ModelRequest> decodeModelRequest(const Json& json, std::string_view bytes) {
  ModelRequest request{json.at("goal"), json.at("device"), json.at("models")};
  request.sampling.minSamples = json.at("min_samples");
  request.sampling.timeCap = std::chrono::milliseconds(integerOf(json.at("time_cap_ms")));
  for (const Json& item : json.at("jobs")) {
    ModelJob& job = request.jobs.emplace_back(ModelJob{item.at("model")});
    if (job.model >= request.models.size()) return fail(Errc::BadProtocol, "a job has no model");
    for (const Json& input : item.at("inputs"))
      job.inputs.emplace(input.at("name"), TS_TRY(takeArray(input, bytes)));
  }
  if (request.jobs.empty()) return fail(Errc::BadProtocol, "there is nothing to run");
  return request;
}

Json encode(const ModelReply& reply, std::string& bytes) {
  Json outputs = Json::array();
  for (const std::vector<Array>& arrays : reply.outputs) {
    Json& list = outputs.emplace_back(Json::array());
    for (const Array& array : arrays) list.push_back(encodeArray(array, bytes));
  }
  return {{"outcome", reply.outcome},
          {"load_us", reply.loadUs},
          {"outputs", std::move(outputs)},
          {"samples_us", reply.samplesUs},
          {"profile", reply.profile}};
}

Result<ModelReply> decodeModelReply(const Json& json, std::string_view bytes) {
  ModelReply reply{.loadUs = json.at("load_us"),
                   .samplesUs = json.at("samples_us"),
                   .profile = json.at("profile")};
  reply.outcome = TS_TRY(outcomeFromJson(json.at("outcome")));
  for (const Json& list : json.at("outputs")) {
    std::vector<Array>& arrays = reply.outputs.emplace_back();
    for (const Json& output : list) arrays.push_back(TS_TRY(takeArray(output, bytes)));
  }
  return reply;
}

}  // namespace tilescope

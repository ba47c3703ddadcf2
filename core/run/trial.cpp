#include "run/trial.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "run/sampling.h"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 6> kVerdicts = {"ok",     "wrong_result", "unsupported",
                                                       "failed", "crashed",      "timeout"};

}  // namespace

std::string_view nameOf(Verdict verdict) { return kVerdicts[static_cast<size_t>(verdict)]; }

Result<Verdict> parseVerdict(std::string_view name) {
  const auto* found = std::ranges::find(kVerdicts, name);
  if (found == kVerdicts.end()) return fail("bad_json", "'{}' is not a verdict", name);
  return static_cast<Verdict>(found - kVerdicts.begin());
}

std::optional<double> Outcome::medianUs() const {
  if (samplesUs.empty()) return std::nullopt;
  return quantile(samplesUs, 0.5);
}

void to_json(Json& json, const Outcome& outcome) {
  json["verdict"] = nameOf(outcome.verdict);
  if (!outcome.detail.empty()) json["detail"] = outcome.detail;
  if (const auto median = outcome.medianUs()) {
    json["label"] = "measured";
    json["median_us"] = *median;
    json["stop_reason"] = outcome.stopReason;
    json["samples_us"] = outcome.samplesUs;
  }
  const Provenance& from = outcome.provenance;
  json["provenance"] = {{"model", from.model},
                        {"driver", from.driver},
                        {"toolchain", from.toolchain},
                        {"kernel_hash", from.kernelHash},
                        {"tilescope", from.version}};
}

Result<Outcome> outcomeFromJson(const Json& json) try {
  const Verdict verdict = TS_TRY(parseVerdict(json.at("verdict").get<std::string>()));
  const Json& from = json.at("provenance");
  return Outcome{verdict,
                 json.value("detail", ""),
                 json.value("samples_us", std::vector<double>()),
                 json.value("stop_reason", ""),
                 {from.at("model"), from.at("driver"), from.at("toolchain"), from.at("kernel_hash"),
                  from.at("tilescope")}};
} catch (const Json::exception& problem) {
  return badJson(problem);
}

void to_json(Json& json, const Trial& trial) {
  json = {{"id", trial.id},
          {"time", trial.time},
          {"workload", trial.workload},
          {"soc", trial.soc},
          {"config", trial.config},
          {"device", trial.device},
          {"cache", trial.coldCache ? "cold" : "warm"}};
  to_json(json, trial.outcome);
}

Result<Trial> trialFromJson(const Json& json) try {
  Trial trial{.id = json.at("id"),
              .time = json.at("time"),
              .soc = json.at("soc"),
              .device = json.at("device"),
              .coldCache = json.at("cache") == "cold"};
  trial.workload = TS_TRY(workloadFromJson(json.at("workload")));
  trial.config = TS_TRY(configFromJson(json.at("config")));
  trial.outcome = TS_TRY(outcomeFromJson(json));
  return trial;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace tilescope

#include "run/trial.h"

#include <fmt/chrono.h>
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "run/sampling.h"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 6> kVerdicts = {"ok",     "wrong_result", "unsupported",
                                                       "failed", "crashed",      "timeout"};

constexpr const char* kVendorKnob = "baseline";

constexpr std::array<std::pair<const char*, std::string Provenance::*>, 5> kProvenanceFields = {
    {{"model", &Provenance::model},
     {"driver", &Provenance::driver},
     {"toolchain", &Provenance::toolchain},
     {"kernel_hash", &Provenance::kernelHash},
     {"tilescope", &Provenance::version}}};

constexpr std::array<std::pair<const char*, int64_t CoreCounts::*>, 7> kCountFields = {
    {{"copies_in", &CoreCounts::copiesIn},
     {"bytes_in", &CoreCounts::bytesIn},
     {"copies_out", &CoreCounts::copiesOut},
     {"bytes_out", &CoreCounts::bytesOut},
     {"vector_calls", &CoreCounts::vectorCalls},
     {"vector_elements", &CoreCounts::vectorElements},
     {"scalar_accesses", &CoreCounts::scalarAccesses}}};

}  // namespace

std::string_view nameOf(Verdict verdict) { return kVerdicts[static_cast<size_t>(verdict)]; }

Result<Verdict> parseVerdict(std::string_view name) {
  const auto* found = std::ranges::find(kVerdicts, name);
  if (found == kVerdicts.end()) return fail(Errc::BadJson, "'{}' is not a verdict", name);
  return static_cast<Verdict>(found - kVerdicts.begin());
}

std::optional<double> Outcome::medianUs() const {
  if (samplesUs.empty()) return std::nullopt;
  return quantile(samplesUs, 0.5);
}

std::optional<double> Outcome::rankedEstimateUs() const {
  return estimate && estimate->isRanked() ? std::optional(estimate->microseconds) : std::nullopt;
}

std::string newRecordId() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
}

std::string currentTime() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

std::vector<Message> caveatsOf(const std::vector<Trial>& trials) {
  std::set<std::pair<std::string, std::string>> seen;
  std::vector<Message> caveats;
  for (const Trial& trial : trials) {
    const Outcome& outcome = trial.outcome;
    if (outcome.verdict != Verdict::Ok || outcome.detail.empty()) continue;
    if (seen.emplace(trial.workload.op, outcome.detail).second)
      caveats.emplace_back("{}: {}", trial.workload.op, outcome.detail);
  }
  return caveats;
}

Config vendorConfig(const std::string& name) { return {{{kVendorKnob, name}}}; }

std::string Trial::vendorKernel() const {
  return config.values.contains(kVendorKnob) ? config.choice(kVendorKnob) : "";
}

void to_json(Json& json, const Provenance& provenance) {
  for (const auto& [name, member] : kProvenanceFields) json[name] = provenance.*member;
}

void from_json(const Json& json, Provenance& provenance) {
  for (const auto& [name, member] : kProvenanceFields) provenance.*member = json.at(name);
}

void to_json(Json& json, const CoreCounts& counts) {
  for (const auto& [name, member] : kCountFields) json[name] = counts.*member;
}

void from_json(const Json& json, CoreCounts& counts) {
  for (const auto& [name, member] : kCountFields) counts.*member = json.at(name);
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
  if (const auto& estimate = outcome.estimate) {
    if (outcome.samplesUs.empty()) json["label"] = "estimated";
    json["estimated_us"] = estimate->microseconds;
    json["bound"] = nameOf(estimate->bound());
    json["estimate"] = *estimate;
  }
  if (!outcome.counts.empty()) json["core_counts"] = outcome.counts;
  json["provenance"] = outcome.provenance;
}

Result<Outcome> outcomeFromJson(const Json& json) try {
  const Verdict verdict = TS_TRY(parseVerdict(json.at("verdict").get<std::string>()));
  Outcome outcome{verdict,
                  json.value("detail", ""),
                  json.value("samples_us", std::vector<double>()),
                  json.value("stop_reason", ""),
                  json.at("provenance"),
                  json.value("core_counts", std::vector<CoreCounts>())};
  if (json.contains("estimate")) outcome.estimate = json["estimate"].get<timeline::Estimate>();
  return outcome;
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
          {"cache", trial.coldCache ? "cold" : "warm"},
          {"plan_hash", trial.planHash},
          {"phase", trial.phase},
          {"batch", trial.batch}};
  to_json(json, trial.outcome);
}

Result<Trial> trialFromJson(const Json& json) try {
  Trial trial{.id = json.at("id"),
              .time = json.at("time"),
              .soc = json.at("soc"),
              .device = json.at("device"),
              .coldCache = json.at("cache") == "cold",
              .planHash = json.value("plan_hash", ""),
              .phase = json.value("phase", "run"),
              .batch = json.value("batch", "")};
  trial.workload = TS_TRY(workloadFromJson(json.at("workload")));
  trial.config = TS_TRY(configFromJson(json.at("config")));
  trial.outcome = TS_TRY(outcomeFromJson(json));
  return trial;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

std::string deviceText(const Trial& trial) {
  if (trial.outcome.samplesUs.empty() && !trial.outcome.estimate)
    return Message("{}, not timed", trial.device).text();
  return (trial.coldCache ? Message("{}, cold cache", trial.device)
                          : Message("{}, warm cache", trial.device))
      .text();
}

}  // namespace tilescope

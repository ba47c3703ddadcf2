#include "tune/tuning.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace tilescope {
namespace {

std::optional<Speedup> speedupOf(const Trial& baseline, const Trial& candidate) {
  if (baseline.outcome.samplesUs.empty() || candidate.outcome.samplesUs.empty())
    return std::nullopt;
  if (baseline.id == candidate.id) return Speedup{{1, 1, 1}};
  return speedupOver(baseline.outcome.samplesUs, candidate.outcome.samplesUs);
}

Json briefOf(const Trial& trial) {
  Json json = {
      {"trial", trial.id}, {"config", trial.config}, {"verdict", nameOf(trial.outcome.verdict)}};
  if (const auto& estimate = trial.outcome.estimate) {
    json["label"] = "estimated";
    json["estimated_us"] = estimate->microseconds;
    json["bound"] = nameOf(estimate->bound());
  }
  if (trial.outcome.samplesUs.empty()) return json;
  const Interval time = medianInterval(trial.outcome.samplesUs);
  json["label"] = "measured";
  json["median_us"] = time.middle;
  json["interval_us"] = {time.low, time.high};
  return json;
}

}  // namespace

int64_t SearchOptions::trialBudget() const {
  return trials > 0 ? trials : strategy == "exhaustive" || seconds > 0 ? INT64_MAX : kUsualTrials;
}

bool Comparison::declinesToRank() const {
  const Outcome& outcome = defaultTrial.outcome;
  return outcome.samplesUs.empty() && outcome.estimate && !outcome.estimate->isRanked();
}

const Trial& Comparison::recommended() const {
  const bool isFaster = overDefault && overDefault->call() == Speedup::Call::Faster;
  return isFaster || isFasterByEstimate() || defaultTrial.outcome.verdict != Verdict::Ok
             ? best
             : defaultTrial;
}

std::vector<Comparison> Tuning::comparisons() const {
  const auto rankOf = [](const Trial& trial) {
    return std::pair(
        trial.outcome.verdict != Verdict::Ok,
        trial.outcome.medianUs().value_or(trial.outcome.rankedEstimateUs().value_or(INFINITY)));
  };
  std::vector<Comparison> all;
  for (const Trial& trial : finals) {
    if (all.empty() || all.back().defaultTrial.device != trial.device)
      all.push_back({trial, trial});
    if (!trial.vendorKernel().empty()) {
      all.back().vendor = trial;
    } else if (rankOf(trial) < rankOf(all.back().best)) {
      all.back().best = trial;
    }
  }
  for (Comparison& each : all) {
    if (each.declinesToRank()) each.best = each.defaultTrial;
    const auto estimates = std::pair(each.defaultTrial.outcome.rankedEstimateUs(),
                                     each.best.outcome.rankedEstimateUs());
    if (estimates.first && estimates.second && each.best.outcome.samplesUs.empty())
      each.estimatedSpeedup = *estimates.first / *estimates.second;
    each.overDefault = speedupOf(each.defaultTrial, each.best);
    if (each.vendor) each.overVendor = speedupOf(*each.vendor, each.best);
  }
  std::ranges::stable_sort(all, std::greater(), [](const Comparison& each) {
    return each.overDefault ? each.overDefault->ratio.middle : 0;
  });
  return all;
}

void to_json(Json& json, const SearchOptions& options) {
  json = {{"strategy", options.strategy},
          {"trials", options.trials},
          {"seconds", options.seconds},
          {"seed", options.seed},
          {"try", options.tries}};
}

SearchOptions searchOptionsFromJson(const Json& json) {
  return {json.value("strategy", "guided"), integerOf(json.value("trials", Json(0))),
          json.value("seconds", 0.0), integerOf(json.value("seed", Json(1))),
          json.value("try", KnobValues())};
}

void to_json(Json& json, const Comparison& comparison) {
  json = {{"device", comparison.defaultTrial.device},
          {"default", briefOf(comparison.defaultTrial)},
          {"best", briefOf(comparison.best)},
          {"recommended", comparison.recommended().config}};
  if (comparison.overDefault) json["speedup"] = *comparison.overDefault;
  if (comparison.estimatedSpeedup) {
    json["estimated_speedup"] = *comparison.estimatedSpeedup;
    json["ranking"] = comparison.isFasterByEstimate() ? "faster" : "tie";
  }
  if (comparison.declinesToRank()) {
    json["ranking"] = "declined";
    json["blind_spots"] = Json(*comparison.defaultTrial.outcome.estimate)["blind_spots"];
  }
  if (comparison.vendor) json["vendor"] = briefOf(*comparison.vendor);
  if (comparison.overVendor) json["speedup_over_vendor"] = *comparison.overVendor;
}

void to_json(Json& json, const Tuning& tuning) {
  json = {{"workload", tuning.workload},
          {"plans", tuning.plans},
          {"illegal", tuning.illegal},
          {"duplicates", tuning.duplicates},
          {"sampled", tuning.isSampled},
          {"stale", tuning.stale},
          {"reused", std::ranges::count(tuning.screened, true, &ScreeningResult::isReused)},
          {"stop_reason", tuning.stopReason},
          {"comparisons", tuning.comparisons()},
          {"screened", Json::array()},
          {"finals", tuning.finals}};
  for (const ScreeningResult& screening : tuning.screened) {
    Json item = {{"config", screening.config},
                 {"device", screening.device},
                 {"verdict", nameOf(screening.verdict)},
                 {"reused", screening.isReused}};
    if (screening.medianUs) item["median_us"] = *screening.medianUs;
    if (screening.estimatedUs) item["estimated_us"] = *screening.estimatedUs;
    json["screened"].push_back(std::move(item));
  }
}

Result<Tuning> tuningFromJson(const Json& json) {
  Tuning tuning{.plans = json.value("plans", int64_t{0}),
                .illegal = json.value("illegal", int64_t{0}),
                .duplicates = json.value("duplicates", int64_t{0}),
                .isSampled = json.value("sampled", false),
                .stale = json.value("stale", int64_t{0}),
                .stopReason = json.value("stop_reason", "")};
  tuning.workload = TS_TRY(workloadFromJson(json.at("workload")));
  for (const Json& item : json.value("screened", Json::array())) {
    ScreeningResult screening{.device = item.at("device"), .isReused = item.value("reused", false)};
    screening.config = TS_TRY(configFromJson(item.at("config")));
    screening.verdict = TS_TRY(parseVerdict(item.at("verdict").get<std::string>()));
    if (item.contains("median_us")) screening.medianUs = item["median_us"].get<double>();
    if (item.contains("estimated_us")) screening.estimatedUs = item["estimated_us"].get<double>();
    tuning.screened.push_back(std::move(screening));
  }
  for (const Json& trial : json.value("finals", Json::array())) {
    tuning.finals.push_back(TS_TRY(trialFromJson(trial)));
  }
  return tuning;
}

}  // namespace tilescope

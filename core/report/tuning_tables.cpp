#include "report/tuning_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "report/run_tables.h"

namespace tilescope {
namespace {

std::string figure(double value) { return fmt::format("{:.4g}", value); }

/// It may exceed 100%.
std::string excessText(double share) { return fmt::format("{:.0f}%", 100 * share); }

/// Empty unless the model ranks both.
Message estimatedGainText(const Trial& baseline, const Trial& candidate) {
  const auto before = baseline.outcome.rankedEstimateUs();
  const auto after = candidate.outcome.rankedEstimateUs();
  if (!before || !after) return baseline.outcome.estimate ? Message("not ranked") : Message();
  if (timeline::isTie(*before / *after)) return "tie";
  return {"estimated {}x", fmt::format("{:.2f}", *before / *after)};
}

bool hasOnlyEstimates(const std::vector<Trial>& trials) {
  return std::ranges::none_of(
             trials, [](const Trial& trial) { return trial.outcome.medianUs().has_value(); }) &&
         std::ranges::any_of(trials,
                             [](const Trial& trial) { return trial.outcome.estimate.has_value(); });
}

}  // namespace

std::string timeOf(const Trial& trial) {
  const auto median = trial.outcome.medianUs();
  if (median) return fmt::format("{:.2f}", *median);
  if (const auto& estimate = trial.outcome.estimate)
    return Message("estimated {}", fmt::format("{:.2f}", estimate->microseconds)).text();
  return trial.outcome.verdict == Verdict::Ok ? Message("not timed").text()
                                              : std::string(nameOf(trial.outcome.verdict));
}

Message speedupText(const std::optional<Speedup>& speedup) {
  if (!speedup) return {};
  const Interval& ratio = speedup->ratio;
  if (ratio.low == ratio.high || !std::isfinite(ratio.high)) return "tie";
  const auto text = [](double value) { return fmt::format("{:.2f}", value); };
  return speedup->call() == Speedup::Call::Tie
             ? Message("tie ({} to {})", text(ratio.low), text(ratio.high))
             : Message("{}x ({} to {})", text(ratio.middle), text(ratio.low), text(ratio.high));
}

std::string changesText(const Config& config, const Config& defaults) {
  Config changes = config;
  std::erase_if(changes.values, [&](const auto& knob) {
    return defaults.values.contains(knob.first) && defaults.choice(knob.first) == knob.second;
  });
  return changes.values.empty() ? Message("default").text() : changes.text();
}

Message searchSummary(const Tuning& tuning) {
  Message text(
      "Screened {} of {} distinct Plans, {} of them stored earlier; dropped {} illegal and {} "
      "duplicate configs",
      std::min(std::ssize(tuning.screened), tuning.plans), tuning.plans,
      std::ranges::count(tuning.screened, true, &ScreeningResult::isReused), tuning.illegal,
      tuning.duplicates);
  const auto failed = std::ranges::count_if(tuning.screened, [](const ScreeningResult& screening) {
    return screening.verdict != Verdict::Ok;
  });
  if (failed > 0) text = Message("{}; {} failed", text, failed);
  if (tuning.isSampled) text = Message("{}; the Plans are a sample of a larger space", text);
  if (tuning.stale == 0) return text;
  return {"{}; {} stored trials are stale, from another kernel, driver or toolchain", text,
          tuning.stale};
}

Table tuningTable(const std::vector<Tuning>& tunings) {
  Table table{{{"Workload"},
               {"Measured on"},
               Table::Column::ofTimes("Default us", "Default"),
               Table::Column::ofTimes("Best us", "Best"),
               {"Speed-up"},
               Table::Column::ofTimes("Vendor us", "Vendor"),
               {"Over vendor"},
               {"Use"}}};
  bool hasVendor = false;
  for (const Tuning& tuning : tunings) {
    for (const Comparison& each : tuning.comparisons()) {
      if (hasOnlyEstimates({each.defaultTrial})) table.columns[1].title = "Run on";
      hasVendor |= each.vendor.has_value();
      const bool isAiCpu = each.vendor && each.vendor->vendorKernel() != "vendor";
      table.rows.push_back({{tuning.workload.text(), deviceText(each.defaultTrial),
                             timeOf(each.defaultTrial), timeOf(each.best),
                             (each.overDefault ? speedupText(each.overDefault)
                                               : estimatedGainText(each.defaultTrial, each.best))
                                 .text(),
                             each.vendor ? timeOf(*each.vendor) + (isAiCpu ? " (AI CPU)" : "") : "",
                             speedupText(each.overVendor).text(),
                             changesText(each.recommended().config, each.defaultTrial.config)}});
    }
  }
  if (hasVendor) return table;
  table.columns.erase(table.columns.begin() + 5, table.columns.begin() + 7);
  for (Table::Row& row : table.rows) row.cells.erase(row.cells.begin() + 5, row.cells.begin() + 7);
  return table;
}

Table finalistTable(const Tuning& tuning) {
  Table table{{{"Finalist"},
               Table::Column::ofTimes("Median us", "Median"),
               {"Over the default"},
               {"Samples", true},
               {"Measured on"}}};
  if (hasOnlyEstimates(tuning.finals)) {
    table.columns[1] = Table::Column::ofTimes("Time, us", "Time");
    table.columns.back().title = "Run on";
  }
  const Trial* defaultTrial = nullptr;
  for (const Trial& trial : tuning.finals) {
    if (defaultTrial == nullptr || defaultTrial->device != trial.device) defaultTrial = &trial;
    const auto& samples = trial.outcome.samplesUs;
    const bool compares =
        &trial != defaultTrial && !samples.empty() && !defaultTrial->outcome.samplesUs.empty();
    // The caveat of a trial that passed is stated once, beside the table.
    std::string remark = trial.outcome.verdict == Verdict::Ok ? "" : trial.outcome.detail;
    if (remark.empty() && &trial != defaultTrial)
      remark = estimatedGainText(*defaultTrial, trial).text();
    table.rows.push_back(
        {{fmt::format("#{} {}", table.rows.size() + 1,
                      changesText(trial.config, defaultTrial->config)),
          timeOf(trial),
          compares ? speedupText(speedupOver(defaultTrial->outcome.samplesUs, samples)).text()
                   : remark,
          std::to_string(samples.size()), deviceText(trial)}});
  }
  return table;
}

Table stepTable(const Thresholds& thresholds) {
  Table table{{{"From", true}, {"To", true}, {"Config"}}};
  int64_t from = thresholds.from;
  for (const Thresholds::Step& step : thresholds.steps) {
    table.rows.push_back({{std::to_string(from), std::to_string(step.upTo), step.config.text()}});
    from = step.upTo + 1;
  }
  return table;
}

Table checkTable(const Thresholds& thresholds) {
  Table table{{{"Untuned size", true},
               {"Its step, us", true},
               {"Best, us", true},
               {"Slower by", true},
               {"Within"}}};
  for (const Thresholds::Check& check : thresholds.checked) {
    table.rows.push_back(
        {{std::to_string(check.size),
          check.timeUs ? fmt::format("{:.2f}", *check.timeUs) : Message("fails").text(),
          fmt::format("{:.2f}", check.bestUs),
          check.timeUs ? excessText(*check.timeUs / check.bestUs - 1) : "",
          (check.isWithin ? Message("yes") : Message("no")).text()}});
  }
  return table;
}

Message rankingNote(const Tuning& tuning) {
  if (!hasOnlyEstimates(tuning.finals) || !tuning.finals.front().outcome.estimate) return {};
  const timeline::Estimate& estimate = *tuning.finals.front().outcome.estimate;
  const auto correct = std::ranges::count(tuning.screened, Verdict::Ok, &ScreeningResult::verdict);
  if (!estimate.isRanked()) {
    return {"{} Plans of {} are correct. They are not ranked, because of {}", correct,
            tuning.workload.op, describe(estimate.blindSpots.front())};
  }
  return {
      "{} Plans are correct, and are ranked by estimates, whose median error is {}. A gap under {} "
      "is a tie",
      correct, excessText(estimate.medianError), excessText(timeline::kLeastRankedGap)};
}

Message forecastText(const Tiling& tiling, const Forecast& forecast) {
  return {
      "Estimated for the vendor's kernel on {}: {}, bound by {}, at {} of the peak. On "
      "published times the error is {} at the median and {} at the 90th percentile",
      tiling.soc.name,
      durationText(forecast.microseconds),
      forecast.isBoundByMemory ? Message("memory") : Message("arithmetic"),
      excessText(forecast.peakShare),
      excessText(forecast.medianError),
      excessText(forecast.ninetiethError)};
}

Table shortListTable(const std::vector<Tiling>& tilings) {
  Table table{{{"Estimated time, of the default's", true}, {"Worth measuring"}}};
  for (const Tiling& tiling : tilings) {
    table.rows.push_back({{excessText(tiling.plan->estimatedUs.value_or(0) /
                                      tilings.front().plan->estimatedUs.value_or(1)),
                           changesText(tiling.config, tilings.front().config)}});
  }
  return table;
}

Message costModelText(const CostModel& model) {
  return {
      "Estimated: t = {} µs + {} µs * blocks + bytes / min({} GB/s, {} GB/s * blocks). Fitted to "
      "{} "
      "kernels; cross-validated error {} at the median and {} at the 90th percentile",
      figure(model.startUs),
      figure(model.perBlockUs),
      figure(model.deviceRate),
      figure(model.blockRate),
      model.errors.size(),
      excessText(model.medianError()),
      excessText(model.ninetiethError())};
}

}  // namespace tilescope

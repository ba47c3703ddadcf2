#include "profile/cost_model.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "run/sampling.h"

namespace tilescope {
namespace {

constexpr size_t kFolds = 5;
constexpr size_t kMostFitted = 4000;
// A row further off than this, as a logarithm, counts by its distance and not by its square.
constexpr double kOutlier = 0.1;

constexpr std::array kParameters = {&CostModel::startUs, &CostModel::perBlockUs,
                                    &CostModel::deviceRate, &CostModel::blockRate};

double lossOf(const CostModel& model, std::span<const CostSample> samples) {
  double loss = 0;
  for (const CostSample& sample : samples) {
    loss += std::hypot(kOutlier,
                       std::log(model.estimateUs(sample.bytes, sample.blocks) / sample.timeUs));
  }
  return loss;
}

/// A pattern search, since the minimum in the formula has no gradient where it matters most.
CostModel descend(CostModel model, std::span<const CostSample> samples) {
  constexpr int kMostRounds = 400;
  double loss = lossOf(model, samples);
  double factor = 4;
  for (int round = 0; round < kMostRounds && factor > 1.002; ++round) {
    const double before = loss;
    for (const auto parameter : kParameters) {
      for (const double step : {factor, 1 / factor}) {
        CostModel moved = model;
        moved.*parameter *= step;
        if (const double now = lossOf(moved, samples); now < loss)
          std::tie(model, loss) = std::pair(moved, now);
      }
    }
    if (loss > before * (1 - 1e-6)) factor = std::sqrt(factor);
  }
  return model;
}

CostModel fit(std::span<const CostSample> samples) {
  std::vector<double> times;
  std::vector<double> rates;
  for (const CostSample& sample : samples) {
    times.push_back(sample.timeUs);
    rates.push_back(static_cast<double>(sample.bytes) / sample.timeUs / 1000);
  }
  const double startUs = quantile(times, 0.05);
  const double rate = std::max(quantile(rates, 0.95), 1e-3);
  // Each start has the device's rate take over at another number of blocks.
  std::vector<CostModel> fits;
  for (const double blocks : {1, 4, 16, 48}) {
    fits.push_back(descend({startUs, startUs / 20, rate, rate / blocks}, samples));
  }
  return std::ranges::min(fits, {}, [&](const CostModel& model) { return lossOf(model, samples); });
}

}  // namespace

double CostModel::medianError() const { return quantile(errors, 0.5); }
double CostModel::ninetiethError() const { return quantile(errors, 0.9); }

double CostModel::estimateUs(int64_t bytes, int64_t blocks) const {
  const auto count = static_cast<double>(blocks);
  const double rate = blocks > 0 ? std::min(deviceRate, blockRate * count) : deviceRate;
  return startUs + perBlockUs * count + static_cast<double>(bytes) / rate / 1000;
}

Result<CostModel> fitCostModel(std::span<const CostSample> all) {
  std::vector<CostSample> samples;
  for (size_t i = 0; i < all.size(); i += 1 + all.size() / kMostFitted) {
    if (all[i].timeUs > 0) samples.push_back(all[i]);
  }
  if (samples.size() < CostModel::kLeastSamples) {
    return fail(Errc::TooFewSamples, "a fit needs {} different kernels or sizes, but there are {}",
                CostModel::kLeastSamples, samples.size());
  }
  std::vector<double> errors;
  for (size_t fold = 0; fold < kFolds; ++fold) {
    std::vector<CostSample> others;
    for (size_t i = 0; i < samples.size(); ++i) {
      if (i % kFolds != fold) others.push_back(samples[i]);
    }
    const CostModel model = fit(others);
    for (size_t i = fold; i < samples.size(); i += kFolds) {
      errors.push_back(
          std::abs(model.estimateUs(samples[i].bytes, samples[i].blocks) / samples[i].timeUs - 1));
    }
  }
  CostModel model = fit(samples);
  model.errors = std::move(errors);
  return model;
}

void to_json(Json& json, const CostModel& model) {
  json = {{"label", "estimated"},
          {"start_us", model.startUs},
          {"per_block_us", model.perBlockUs},
          {"device_gb_per_s", model.deviceRate},
          {"block_gb_per_s", model.blockRate},
          {"samples", model.errors.size()},
          {"median_error", model.medianError()},
          {"ninetieth_percentile_error", model.ninetiethError()}};
}

}  // namespace tilescope

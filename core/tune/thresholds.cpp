#include "tune/thresholds.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/sorted.h"

namespace tilescope {
namespace {

Json checksJson(const std::vector<Thresholds::Check>& checks) {
  Json list = Json::array();
  for (const Thresholds::Check& check : checks) {
    list.push_back({{"size", check.size},
                    {"step", check.step},
                    {"label", "measured"},
                    {"median_us", check.timeUs ? Json(*check.timeUs) : Json()},
                    {"best_us", check.bestUs},
                    {"within", check.isWithin}});
  }
  return list;
}

}  // namespace

size_t Thresholds::stepFor(int64_t size) const {
  size_t step = 0;
  while (step + 1 < steps.size() && size > steps[step].upTo) ++step;
  return step;
}

std::vector<Thresholds::Step> fewestSteps(const std::vector<int64_t>& sizes,
                                          const std::vector<Config>& configs,
                                          const std::vector<std::vector<bool>>& isGood) {
  std::vector<Thresholds::Step> steps;
  // Reaching furthest each time is optimal, as in any covering of a line by intervals.
  for (size_t first = 0, end = 0; first < sizes.size(); first = end) {
    size_t chosen = 0;
    end = first + 1;
    for (size_t config = configs.size(); config-- > 0;) {
      size_t reach = first;
      while (reach < sizes.size() && isGood[reach][config]) ++reach;
      if (reach >= end) std::tie(chosen, end) = std::pair(config, reach);
    }
    const int64_t last = sizes[end - 1];
    const int64_t next = end < sizes.size() ? sizes[end] : last + 1;
    const auto midway = static_cast<int64_t>(std::sqrt(static_cast<double>(last) * next));
    steps.push_back({std::clamp(midway, last, next - 1), configs[chosen]});
  }
  return steps;
}

std::vector<int64_t> spreadSizes(int64_t first, int64_t last, int64_t count) {
  std::vector<int64_t> sizes = {first, last};
  const double ratio = static_cast<double>(last) / static_cast<double>(first);
  for (int64_t i = 1; i + 1 < count; ++i) {
    sizes.push_back(std::llround(first * std::pow(ratio, static_cast<double>(i) / (count - 1))));
  }
  sortUnique(sizes);
  return sizes;
}

void to_json(Json& json, const Thresholds& thresholds) {
  json = {{"workload", thresholds.workload},       {"soc", thresholds.soc},
          {"device", thresholds.device},           {"dimension", thresholds.dimension},
          {"within", thresholds.within},           {"steps", Json::array()},
          {"tuned", checksJson(thresholds.tuned)}, {"checked", checksJson(thresholds.checked)}};
  int64_t from = thresholds.from;
  for (const Thresholds::Step& step : thresholds.steps) {
    json["steps"].push_back({{"from", from}, {"to", step.upTo}, {"config", step.config}});
    from = step.upTo + 1;
  }
}

}  // namespace tilescope

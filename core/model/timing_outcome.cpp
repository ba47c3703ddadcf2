#include "model/timing_outcome.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tilescope {
namespace {

// Two loads of one model lie at other addresses, and differ by this much however long they are
// sampled. The samples cannot show that, so each interval is widened by it.
constexpr double kLoadToLoadSpread = 0.02;

}  // namespace

std::vector<VariantComparison> compareVariants(const std::vector<ModelRun>& runs) {
  std::vector<VariantComparison> comparisons;
  std::map<std::string, const ModelRun*> baselines;
  for (const ModelRun& run : runs) {
    if (run.outcome.samplesUs.empty()) continue;
    const auto [baseline, isFirst] = baselines.try_emplace(run.batch, &run);
    if (isFirst) continue;
    Speedup speedup = speedupOver(baseline->second->outcome.samplesUs, run.outcome.samplesUs);
    speedup.ratio.low /= 1 + kLoadToLoadSpread;
    speedup.ratio.high *= 1 + kLoadToLoadSpread;
    comparisons.push_back({run.device, baseline->second->variant, run.variant, speedup});
  }
  std::ranges::stable_sort(comparisons, std::greater(),
                           [](const VariantComparison& each) { return each.speedup.ratio.middle; });
  return comparisons;
}

void to_json(Json& json, const VariantComparison& comparison) {
  json = {{"device", comparison.device},
          {"default", comparison.baseline},
          {"variant", comparison.variant},
          {"best", comparison.speedup.ratio.middle > 1 ? comparison.variant : comparison.baseline},
          {"recommended", comparison.recommended()},
          {"speedup", comparison.speedup}};
}

}  // namespace tilescope

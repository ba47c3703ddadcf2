#include <nlohmann/json.hpp>

#include "report/json.h"

namespace tilescope {
namespace {

Json countsOf(const Analysis& analysis) {
  const PartitionMetrics metrics = measurePartition(analysis);
  return {{"static_clusters", metrics.staticClusters},
          {"dynamic_clusters", metrics.dynamicClusters},
          {"dynamic_nodes", metrics.dynamicNodes},
          {"static_share", metrics.staticShare}};
}

}  // namespace

Json timingJson(const TimingOutcome& outcome) {
  Json cuts = Json::array();
  for (const CompiledCut& cut : outcome.cuts) {
    cuts.push_back({{"variant", cut.variant},
                    {"dump", cut.dump.string()},
                    {"exact", countsOf(cut.exact)},
                    {"estimated", countsOf(cut.estimated)},
                    {"dynamic_in_ge", cut.dynamicInGe},
                    {"static_in_ge", cut.staticInGe}});
  }
  Json profiles = Json::array();
  for (const VariantProfile& profile : outcome.profiles)
    profiles.emplace_back(profile.report)
        .update({{"variant", profile.variant}, {"path", profile.file.string()}});
  return {{"runs", outcome.runs},
          {"comparisons", compareVariants(outcome.runs)},
          {"cuts", std::move(cuts)},
          {"profiles", std::move(profiles)}};
}

}  // namespace tilescope

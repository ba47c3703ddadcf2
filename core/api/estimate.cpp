#include "api/estimate.h"

#include <nlohmann/json.hpp>

#include "api/internal/sources.h"
#include "api/internal/spec_builder.h"
#include "measure/estimate.h"
#include "profile/profile_summary.h"

namespace tilescope::api {

Result<EstimateResult> estimate(Services& services, const EstimateRequest& request,
                                const Monitor& monitor) {
  TS_TRY(checkIsOneWorkload(services, request.workload));
  SpecBuilder builder =
      TS_TRY(SpecBuilder::open(services, request.workload, request.target, monitor));
  std::optional<Workload> work;
  if (!request.workload.op.empty() || builder.hasNode()) work = TS_TRY(builder.workload());
  const bool hasProfile = !request.profile.paths.empty();
  const Soc soc = TS_TRY(builder.resolveSoc(hasProfile ? kSocForPlanning : kSocForTiming));
  const RunSpec spec = builder.spec(soc);

  EstimateResult result;
  if (hasProfile) {
    result.model = TS_TRY(fitCostModel(costSamplesOf(*TS_TRY(openProfile(request.profile)))));
    result.basis = Message("the imported profile");
  } else {
    result.model = TS_TRY(fitToTrials(services.runner(), spec));
    result.basis = Message("the trials on {}", spec.device.text());
  }
  if (work) {
    const Tiling tiling = TS_TRY(services.operators().tile(*work, soc, spec.config));
    CostSample cost = costOf(TS_TRY(tiling.plan));
    cost.timeUs = result.model.estimateUs(cost.bytes, cost.blocks);
    result.estimate = {tiling.workload, cost};
  }
  return result;
}

std::string jsonOf(const EstimateResult& result) {
  Json json = {{"label", "estimated"}, {"source", result.basis.text()}, {"model", result.model}};
  if (const auto& each = result.estimate) {
    json.update({{"workload", each->workload},
                 {"bytes", each->cost.bytes},
                 {"blocks", each->cost.blocks},
                 {"estimated_us", each->cost.timeUs}});
  }
  return prettyJson(json);
}

}  // namespace tilescope::api

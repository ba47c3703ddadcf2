#include "api/estimate.h"

#include <nlohmann/json.hpp>

#include "api/internal/sources.h"
#include "api/internal/spec_builder.h"
#include "measure/estimate.h"
#include "profile/profile_summary.h"

namespace tilescope::api {
namespace {

constexpr size_t kListedTilings = 8;

Result<EstimateResult::Outlook> lookAhead(const OperatorSet& operators, const Workload& work,
                                          const Soc& soc, const Config& fixed,
                                          const std::stop_token& stop) {
  const SearchSpace space = TS_TRY(enumerateConfigs(operators, work, soc, fixed, {}, stop));
  const Tiling usual = TS_TRY(operators.tile(work, soc, fixed));
  const auto forecast = TS_TRY(operators.find(work.op)).tiler->forecast(usual.workload, soc);
  if (!forecast)
    return fail(Errc::Unsupported, "the clock of {} is not known, so nothing is estimated",
                soc.name);
  EstimateResult::Outlook outlook{*forecast, {usual}};
  for (const size_t point : space.shortList(kListedTilings)) {
    if (point != 0)
      outlook.tilings.push_back(TS_TRY(operators.tile(work, soc, space.points[point].config)));
  }
  return outlook;
}

Json outlookJson(const EstimateResult::Outlook& outlook) {
  const Tiling& usual = outlook.tilings.front();
  const Forecast& forecast = outlook.forecast;
  const auto briefOf = [](const Tiling& tiling) {
    return Json{{"config", tiling.config}, {"estimated_us", tiling.plan->estimatedUs.value_or(0)}};
  };
  Json json = {{"label", "estimated"},
               {"source", "published times of the vendor's kernel"},
               {"workload", usual.workload},
               {"soc", usual.soc.name},
               {"bytes", usual.plan->launch.bytesMoved()},
               {"blocks", usual.plan->blockDim},
               {"estimated_us", forecast.microseconds},
               {"bound", forecast.isBoundByMemory ? "memory" : "arithmetic"},
               {"peak_share", forecast.peakShare},
               {"error", {{"median", forecast.medianError}, {"p90", forecast.ninetiethError}}},
               {"default", briefOf(usual)},
               {"short_list", Json::array()}};
  for (const Tiling& tiling : std::span(outlook.tilings).subspan(1))
    json["short_list"].push_back(briefOf(tiling));
  return json;
}

}  // namespace

Result<EstimateResult> estimate(Services& services, const EstimateRequest& request,
                                const Monitor& monitor) {
  TS_TRY(checkIsOneWorkload(services, request.workload));
  SpecBuilder builder =
      TS_TRY(SpecBuilder::open(services, request.workload, request.target, monitor));
  std::optional<Workload> work;
  if (!request.workload.op.empty() || builder.hasNode()) work = TS_TRY(builder.workload());
  if (work && !TS_TRY(services.operators().find(work->op)).tiler->usualSoc().empty()) {
    const Soc chip = TS_TRY(builder.resolveSoc(kSocForPlanning));
    if (chip.kind == Soc::Kind::Ascend) {
      EstimateResult result;
      result.outlook =
          TS_TRY(lookAhead(services.operators(), *work, chip, request.target.knobs, monitor.stop));
      return result;
    }
  }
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
  if (result.outlook) return prettyJson(outlookJson(*result.outlook));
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

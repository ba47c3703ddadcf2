#include "api/sweep.h"

#include <nlohmann/json.hpp>

#include "analysis/summary.h"
#include "analysis/sweep_options.h"
#include "api/internal/sources.h"
#include "measure/trial_runner.h"
#include "model/timing/host_costs.h"
#include "report/json.h"

namespace tilescope::api {

namespace {

constexpr int64_t kMostFittedRuns = 1000;

}  // namespace

Result<SweepResult> sweep(Services& services, const SweepRequest& request, const Monitor& monitor) {
  const Session session = TS_TRY(openSource(services, request.source, monitor));
  HostCostModel costs = request.costs;
  if (const auto soc = findSoc(session.atcTarget(request.soc).soc);
      soc && costs == HostCostModel()) {
    // A sweep needs no database, so one that cannot be read only leaves the defaults.
    costs = fitHostCosts(
                services.runner().modelHistory(kMostFittedRuns).value_or(std::vector<ModelRun>()),
                soc->name)
                .value_or(costs);
  }
  auto swept =
      sweepOptions(TS_TRY(session.requireAnalysis()), request.moreBindings, costs, monitor.stop);
  if (!swept) return failIn(request.source.path.string(), swept.error());
  std::vector<Message> warnings = warningsOf(swept->rows[swept->recommended].analysis);
  return SweepResult{std::move(*swept), session.atcTarget(request.soc), std::move(warnings)};
}

std::string jsonOf(const SweepResult& result) {
  return prettyJson(sweepJson(result.sweep, result.atcTarget));
}

}  // namespace tilescope::api

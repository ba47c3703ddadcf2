#include "api/sweep.h"

#include <nlohmann/json.hpp>

#include "analysis/summary.h"
#include "analysis/sweep_options.h"
#include "api/internal/sources.h"
#include "report/json.h"

namespace tilescope::api {

Result<SweepResult> sweep(Services& services, const SweepRequest& request, const Monitor& monitor) {
  const Session session = TS_TRY(openSource(services, request.source, monitor));
  auto swept = sweepOptions(TS_TRY(session.requireAnalysis()), request.moreBindings, request.costs,
                            monitor.stop);
  if (!swept) return failIn(request.source.path.string(), swept.error());
  std::vector<Message> warnings = warningsOf(swept->rows[swept->recommended].analysis);
  return SweepResult{std::move(*swept), session.atcTarget(request.soc), std::move(warnings)};
}

std::string jsonOf(const SweepResult& result) {
  return prettyJson(sweepJson(result.sweep, result.atcTarget));
}

}  // namespace tilescope::api

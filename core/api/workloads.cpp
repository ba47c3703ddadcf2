#include "api/workloads.h"

#include <nlohmann/json.hpp>

#include "analysis/node_workload.h"
#include "api/internal/sources.h"
#include "report/workload_tables.h"

namespace tilescope::api {

Result<WorkloadsResult> workloads(Services& services, const WorkloadsRequest& request,
                                  const Monitor& monitor) {
  const Analysis analysis = TS_TRY(openGraph(services, request.source, monitor));
  const std::vector<Analysis> analyses = TS_TRY(analyseUnder(analysis, request.moreBindings));
  const Soc soc = TS_TRY(findSoc(request.soc.empty() ? kCubeSoc : request.soc));
  return WorkloadsResult{analysis,
                         findWorkloads(analyses, services.operators(), request.timesUs, soc)};
}

std::string jsonOf(const WorkloadsResult& result) {
  return prettyJson(workloadsJson(result.analysis.graph(), result.workloads));
}

}  // namespace tilescope::api

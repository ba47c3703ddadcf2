#include "api/gears.h"

#include <nlohmann/json.hpp>

#include "analysis/gear_advice.h"
#include "analysis/padding.h"
#include "api/internal/file_use.h"
#include "api/internal/sources.h"
#include "base/files.h"
#include "draw/svg.h"
#include "model/padding_probe.h"
#include "report/bar_charts.h"
#include "report/json.h"

namespace tilescope::api {

Result<GearsResult> gears(Services& services, const GearsRequest& request, const Monitor& monitor) {
  TS_TRY(FileUse(services)
             .reads(request.options.requests)
             .reads(request.model)
             .reads(request.soc)
             .writes(request.output, {".svg"})
             .check());
  Session model;
  if (!request.model.path.empty()) {
    model = TS_TRY(openSource(services, request.model, monitor));
    TS_TRY(model.requireAnalysis());
  }
  const GearAdvice advice = TS_TRY(
      adviseGears(request.options, model.analysis, model.atcTarget(request.soc), monitor.stop));
  if (!request.output.empty()) TS_TRY(writeFile(request.output, svgOf({drawWaste(advice.plan)})));
  GearsResult result{advice, advice.plan.warnings};
  if (!model.analysis) return result;
  result.padding = assessPadding(*model.analysis, false);
  if (!request.skipsMeasuring)
    TS_TRY(measurePadding(model.graphPath, *model.analysis, result.padding, monitor.stop));
  std::ranges::move(paddingWarnings(result.padding), std::back_inserter(result.warnings));
  return result;
}

std::string jsonOf(const GearsResult& result) {
  Json json = gearJson(result.advice.plan, result.advice.atcFlags);
  json.update(atcJson(result.advice.command));
  json["padding"] = paddingJson(result.padding);
  return prettyJson(json);
}

Result<ColumnMatch> matchGearColumns(Services& services, const GearsRequest& request) {
  if (request.model.path.empty()) return ColumnMatch();
  return matchColumns(request.options, TS_TRY(openGraph(services, request.model, {})));
}

}  // namespace tilescope::api

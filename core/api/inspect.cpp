#include "api/inspect.h"

#include <nlohmann/json.hpp>
#include <numeric>

#include "api/internal/sources.h"
#include "report/json.h"

namespace tilescope::api {

Result<InspectResult> inspect(Services& services, const InspectRequest& request,
                              const Monitor& monitor) {
  const Analysis analysis = TS_TRY(openGraph(services, request.source, monitor));
  InspectResult result{.analysis = analysis,
                       .listsShapes = request.listsShapes,
                       .warnings = analysis.graph().warnings};
  std::ranges::copy(analysis.shapes().warnings, std::back_inserter(result.warnings));
  std::ranges::move(findParserProblems(analysis), std::back_inserter(result.warnings));
  if (request.listsNodes) {
    result.nodes.emplace(analysis.graph().nodes.size());
    std::iota(result.nodes->begin(), result.nodes->end(), 0);
  }
  return result;
}

std::string jsonOf(const InspectResult& result) {
  const Analysis& analysis = result.analysis;
  Json json = graphJson(analysis.graph(), analysis.shapes());
  if (result.listsShapes) json.update(shapesJson(analysis.graph(), analysis.shapes()));
  if (result.nodes) json["nodes"] = nodesJson(analysis, *result.nodes);
  return prettyJson(json);
}

}  // namespace tilescope::api

#include "api/explain.h"

#include <nlohmann/json.hpp>

#include "analysis/explain.h"
#include "analysis/summary.h"
#include "api/internal/sources.h"
#include "api/partition.h"
#include "report/json.h"

namespace tilescope::api {

Result<ExplainResult> explain(Services& services, const ExplainRequest& request,
                              const Monitor& monitor) {
  const Analysis analysis = TS_TRY(openGraph(services, request.source, monitor));
  if (const auto& obstacle = analysis.model().obstacle)
    return failIn(request.source.path.string(), *obstacle);
  ExplainResult result{analysis};
  if (const auto& failure = analysis.partition().failure) {
    result.warnings = {failure->message};
    result.passes = false;
  } else if (!request.node.empty()) {
    result.node = TS_TRY(analysis.graph().findNode(request.node));
    result.chain = explainNode(analysis, result.node);
  } else {
    result.explanation = TS_TRY(explainGraph(analysis, monitor.stop));
    result.warnings = warningsOf(analysis);
  }
  return result;
}

std::string jsonOf(const ExplainResult& result) {
  const Analysis& analysis = result.analysis;
  if (analysis.partition().failure) return jsonOf(PartitionResult{analysis});
  if (result.node != kNone) return prettyJson(chainJson(analysis, result.node, result.chain));
  return prettyJson(explanationJson(analysis, result.explanation));
}

}  // namespace tilescope::api

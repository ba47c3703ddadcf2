#include "api/explain.h"

#include <nlohmann/json.hpp>

#include "analysis/explain.h"
#include "analysis/padding.h"
#include "analysis/summary.h"
#include "api/internal/sources.h"
#include "api/partition.h"
#include "model/padding_probe.h"
#include "report/json.h"

namespace tilescope::api {

Result<ExplainResult> explain(Services& services, const ExplainRequest& request,
                              const Monitor& monitor) {
  const Session session = TS_TRY(openSource(services, request.source, monitor));
  const Analysis analysis = TS_TRY(session.requireAnalysis());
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
    result.padding = assessPadding(analysis, true);
    if (!request.skipsMeasuring)
      TS_TRY(measurePadding(session.graphPath, analysis, result.padding, monitor.stop));
    result.warnings = warningsOf(analysis);
    std::ranges::move(paddingWarnings(result.padding), std::back_inserter(result.warnings));
  }
  return result;
}

std::string jsonOf(const ExplainResult& result) {
  const Analysis& analysis = result.analysis;
  if (analysis.partition().failure) return jsonOf(PartitionResult{analysis});
  if (result.node != kNone) return prettyJson(chainJson(analysis, result.node, result.chain));
  Json json = explanationJson(analysis, result.explanation);
  json["padding"] = paddingJson(result.padding);
  return prettyJson(json);
}

}  // namespace tilescope::api

#include "api/extract.h"

#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "api/internal/sources.h"
#include "export/export.h"
#include "graph/extract.h"
#include "report/json.h"

namespace tilescope::api {

Result<ExtractResult> extract(Services& services, const ExtractRequest& request,
                              const Monitor& monitor) {
  TS_TRY(FileUse(services).reads(request.source).writes(request.output, kNodeFormats).check());
  const Session session = TS_TRY(openSource(services, request.source, monitor));
  ExtractResult result{TS_TRY(session.requireAnalysis())};
  const Graph& graph = result.analysis.graph();
  const NodeId start = TS_TRY(graph.findNode(request.node));
  if (request.farNode.empty()) {
    result.nodes = neighbourhood(graph, start, request.radius);
  } else {
    result.nodes = TS_TRY(nodesBetween(graph, start, TS_TRY(graph.findNode(request.farNode))));
  }
  if (!request.output.empty())
    TS_TRY(exportNodes(session, result.nodes, request.output, monitor.stop));
  return result;
}

std::string jsonOf(const ExtractResult& result) {
  return prettyJson({{"nodes", nodesJson(result.analysis, result.nodes)}});
}

}  // namespace tilescope::api

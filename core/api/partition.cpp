#include "api/partition.h"

#include <nlohmann/json.hpp>

#include "analysis/compare.h"
#include "analysis/summary.h"
#include "api/internal/file_use.h"
#include "api/internal/sources.h"
#include "base/text.h"
#include "export/export.h"
#include "report/json.h"
#include "session/opening.h"

namespace tilescope::api {
namespace {

Result<std::vector<ClusterDifference>> compareWithGe(const std::filesystem::path& dump,
                                                     const Analysis& ours) {
  auto differences = checkAgainstGe(ours, TS_TRY(TS_TRY(openSession(dump)).requireAnalysis()));
  if (!differences) return failIn(dump.string(), differences.error());
  return differences;
}

}  // namespace

Result<PartitionResult> partition(Services& services, const PartitionRequest& request,
                                  const Monitor& monitor) {
  TS_TRY(FileUse(services)
             .reads(request.source)
             .reads(request.soc)
             .reads(request.geDump)
             .recordsIn(request.sessionFile)
             .writes(request.output, kPartitionFormats)
             .check());
  Session session = TS_TRY(openSource(services, request.source, monitor,
                                      {.soc = request.soc, .sessionFile = request.sessionFile}));
  const Analysis analysis = TS_TRY(session.requireAnalysis());
  if (const auto& obstacle = analysis.model().obstacle)
    return failIn(request.source.path.string(), *obstacle);
  PartitionResult result{analysis, session.atcTarget(request.soc)};
  if (const auto& failure = analysis.partition().failure) {
    result.warnings = {failure->message};
    return result;
  }

  if (!request.geDump.empty()) result.differences = TS_TRY(compareWithGe(request.geDump, analysis));
  if (!request.output.empty()) TS_TRY(exportPartition(session, request.output, monitor.stop));
  TS_TRY(record(services, session, request.sessionFile));
  result.warnings = warningsOf(analysis);
  result.passes = !result.differences || result.differences->empty();
  const double share = analysis.partition().staticShare();
  if (request.minStaticShare && share < *request.minStaticShare) {
    result.warnings.emplace_back("the static share, {}, is below the {} required",
                                 percentText(share), percentText(*request.minStaticShare));
    result.passes = false;
  }
  return result;
}

std::string jsonOf(const PartitionResult& result) {
  const Analysis& analysis = result.analysis;
  Json json = partitionJson(analysis);
  json.update(atcJson(analysis.partition().failure ? AtcCommand()
                                                   : makeAtcCommand(analysis, result.atcTarget)));
  if (result.differences) {
    Json& list = json["differences"] = Json::array();
    for (const auto& [node, message] : *result.differences)
      list.push_back({{"node", node}, {"description", message.text()}});
  }
  return prettyJson(json);
}

}  // namespace tilescope::api

#include "api/profile.h"

#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "api/internal/sources.h"
#include "export/export.h"
#include "profile/profile_summary.h"

namespace tilescope::api {

Result<ProfileResult> profile(Services& services, const ProfileRequest& request,
                              const Monitor& monitor) {
  TS_TRY(FileUse(services)
             .reads(request.profile)
             .reads(request.graph)
             .writes(request.output, {".svg"})
             .check());
  const bool hasGraph = !request.graph.path.empty();
  if (!request.output.empty() && !hasGraph)
    return fail(Errc::Usage, "a picture needs {} FILE", RequestField{"graph"});
  const Session session =
      hasGraph ? TS_TRY(openSource(services, request.graph, monitor)) : Session();
  ProfileResult result{.analysis = session.analysis, .limit = request.limit};
  result.report =
      summariseProfile(TS_TRY(openProfile(request.profile)),
                       session.analysis ? &*session.analysis : nullptr, services.operators());
  result.warnings = result.report.warnings;
  if (!request.output.empty()) TS_TRY(exportTimes(session, result.report.timesUs, request.output));
  return result;
}

std::string jsonOf(const ProfileResult& result) {
  Json json = result.report;
  const std::vector<double>& timesUs = result.report.timesUs;
  for (NodeId id = 0; id < std::ssize(timesUs); ++id) {
    if (timesUs[id] == 0) continue;
    json["nodes"].push_back(
        {{"node", result.analysis->graph().pathOf(id)}, {"time_us", timesUs[id]}});
  }
  return prettyJson(json);
}

}  // namespace tilescope::api

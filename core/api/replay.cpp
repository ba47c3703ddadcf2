#include "api/replay.h"

#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "api/internal/report_writing.h"
#include "api/internal/sources.h"
#include "base/files.h"
#include "export/export.h"
#include "report/json.h"
#include "session/replay.h"

namespace tilescope::api {
namespace {

Status checkIsReplayable(const Services& services, const Session& session) {
  if (session.file.empty()) {
    return fail(Errc::NotASession, "{}: this is a graph; save a session with `run {} FILE`",
                session.graphPath.string(), RequestField{"session"});
  }
  const auto manifests = services.untrusted(session.kernels);
  if (manifests.empty()) return {};
  return fail(Errc::UntrustedKernel,
              "{}: the session uses the kernel {}, which runs code; read it, and then add {}",
              session.file.string(), manifests.front().string(), RequestField{"trust"});
}

}  // namespace

Result<ReplayResult> replay(Services& services, const ReplayRequest& request,
                            const Monitor& monitor) {
  TS_TRY(openFile(request.source.path));
  TS_TRY(FileUse(services)
             .reads(request.source)
             .reads(request.otherGraph)
             .reads(request.soc)
             .writes(request.junit, {".xml"})
             .writes(request.output, kReportFormats)
             .check());
  const Session session = TS_TRY(openSource(
      services, request.source, monitor, {.soc = request.soc, .otherGraph = request.otherGraph}));
  if (!request.output.empty())
    TS_TRY(checkReportTools(request.output, session.analysis.has_value()));
  TS_TRY(checkIsReplayable(services, session));
  if (!request.options.device) {
    // Only the file names these hosts, and it may be somebody else's.
    services.devices().announceHostsWith([warn = monitor.warn](const DeviceAddress& address) {
      warn({"connecting to {}, which the session names", address.text()});
    });
  }

  ReplayOptions options = request.options;
  options.wantsTimeline = !request.output.empty();
  const Replay replayed = TS_TRY(replaySession(services.runner(), session, options, monitor.stop));
  if (!request.junit.empty()) TS_TRY(exportJunit(replayed, request.junit));
  if (!request.output.empty())
    TS_TRY(writeSessionReport(services, replayed.session, request.output, monitor));
  ReplayResult result{.replay = replayed,
                      .output = request.output,
                      .warnings = replayed.notes,
                      .passes = replayed.failures().empty()};
  std::ranges::move(caveatsOf(replayed.trials), std::back_inserter(result.warnings));
  std::ranges::move(replayed.failures(), std::back_inserter(result.warnings));
  return result;
}

std::string jsonOf(const ReplayResult& result) {
  const Replay& replayed = result.replay;
  Json json = {{"ok", result.passes},
               {"graph_changed", replayed.session.graphChanged},
               {"cut_changed", replayed.partitionChanged},
               {"failures", textsOf(replayed.failures())},
               {"trials", replayed.trials},
               {"model_runs", replayed.modelRuns}};
  if (const auto& analysis = replayed.session.analysis)
    json["partition"] = partitionJson(*analysis);
  return prettyJson(json);
}

}  // namespace tilescope::api

#include "api/report.h"

#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "api/internal/report_writing.h"
#include "api/internal/sources.h"
#include "export/export.h"
#include "session/opening.h"

namespace tilescope::api {

Result<ReportResult> report(Services& services, const ReportRequest& request,
                            const Monitor& monitor) {
  TS_TRY(FileUse(services)
             .reads(request.source)
             .reads(request.against)
             .reads(request.soc)
             .writes(request.output, kReportFormats)
             .check());
  const Session session =
      TS_TRY(openSource(services, request.source, monitor, {.soc = request.soc}));
  if (request.against.empty()) {
    TS_TRY(writeSessionReport(services, session, request.output, monitor, request.wantsTimeline));
  } else {
    TS_TRY(exportComparison(TS_TRY(openSession(request.against)), session, request.output,
                            monitor.stop));
  }
  return ReportResult{request.output};
}

std::string jsonOf(const ReportResult& result) {
  return prettyJson({{"output", result.output.string()}});
}

}  // namespace tilescope::api

#include "api/internal/report_writing.h"

#include "api/gears.h"
#include "api/profile.h"
#include "api/services.h"
#include "export/export.h"

namespace tilescope::api {

Status writeSessionReport(Services& services, const Session& session,
                          const std::filesystem::path& path, const Monitor& monitor) {
  const Source graph =
      sourceOf({.graphPath = session.graphPath, .analysis = session.analysis, .soc = session.soc});
  const Monitor quiet{.stop = monitor.stop};
  const SessionViews& views = session.views;
  ReportExtras extras;
  // A file that has gone must not cost the whole report.
  const auto leaveOut = [&](const Error& error) {
    extras.warnings.emplace_back("Left out: {}", error.message);
  };
  if (!views.profile.empty()) {
    const auto result = profile(services, {.profile = {views.profile}, .graph = graph}, quiet);
    if (result) extras.profile = result->report;
    if (!result) leaveOut(result.error());
  }
  if (views.gears) {
    const GearsRequest request{.options = *views.gears,
                               .model = views.gearsAreForModel ? graph : Source(),
                               .skipsMeasuring = true,
                               .soc = session.atcTarget().soc};
    const auto result = gears(services, request, quiet);
    if (result) extras.gears = result->advice;
    if (!result) leaveOut(result.error());
  }
  return exportReport(services.runner(), session, extras, path, monitor.stop);
}

}  // namespace tilescope::api

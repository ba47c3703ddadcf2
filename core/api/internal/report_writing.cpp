#include "api/internal/report_writing.h"

#include "api/gears.h"
#include "api/profile.h"
#include "api/services.h"
#include "export/export.h"
#include "measure/trial_runner.h"

namespace tilescope::api {
namespace {

/// The saved verdict and estimate stay as they are.
Status restoreTimeline(TrialRunner& runner, SessionRun& run, const std::stop_token& stop) {
  if (!run.trial || run.trial->outcome.timeline || !run.spec.device.isLocalEmulator()) return {};
  // A user's kernel is not known until it is trusted.
  if (!runner.operators().find(run.spec.workload.op))
    return fail(Errc::UntrustedKernel, "the timeline of {}, whose code is not trusted",
                run.spec.workload.op);
  Outcome& saved = run.trial->outcome;
  const Outcome now = TS_TRY(runner.run(run.spec, stop, /*wantsTimeline=*/true)).trial->outcome;
  if (now.verdict != saved.verdict || now.estimate != saved.estimate)
    return fail(Errc::PlanChanged, "the timeline of {}, which runs differently now",
                run.spec.workload.op);
  saved.timeline = now.timeline;
  return {};
}

}  // namespace

Status writeSessionReport(Services& services, Session session, const std::filesystem::path& path,
                          const Monitor& monitor, bool wantsTimeline) {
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
  if (wantsTimeline && !session.runs.empty()) {
    const Status restored = restoreTimeline(services.runner(), session.runs.back(), monitor.stop);
    if (!restored && restored.error().code == Errc::Cancelled) return restored;
    if (!restored) leaveOut(restored.error());
  }
  return exportReport(services.runner(), session, extras, path, monitor.stop);
}

}  // namespace tilescope::api

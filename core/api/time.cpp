#include "api/time.h"

#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "api/internal/sources.h"
#include "model/timing/model_timer.h"
#include "report/json.h"

namespace tilescope::api {
namespace {

Status checkTimedFiles(const Services& services, const TimeRequest& request) {
  FileUse use(services);
  use.reads(request.source).reads(request.options.requestLog).recordsIn(request.sessionFile);
  for (const std::filesystem::path& model : request.others) use.reads(model);
  for (const auto& [name, file] : request.options.inputs) use.reads(file);
  return use.check();
}

}  // namespace

Result<TimeResult> time(Services& services, const TimeRequest& request, const Monitor& monitor) {
  TS_TRY(checkTimedFiles(services, request));
  TimeSpec spec{{request.source.path}, {}, request.options};
  Session session;
  if (namesPlainModel(request.source.path)) {
    session =
        TS_TRY(openSource(services, request.source, monitor, {.sessionFile = request.sessionFile}));
    spec.models = {session.graphPath};
    spec.settings = TS_TRY(session.requireAnalysis()).settings();
    // A threshold that a session happens to hold is not one that the user asks to time on the CPU.
    if (request.options.device.kind() == "cpu")
      spec.settings.options = request.source.changes.values.options;
  } else {
    TS_TRY(applyChanges(request.source.changes, spec.settings));
  }
  spec.models.insert(spec.models.end(), request.others.begin(), request.others.end());

  TimeResult result{TS_TRY(timeModels(services.runner(), spec, monitor.progress, monitor.stop))};
  const std::vector<ModelRun>& runs = result.outcome.runs;
  session.timings.push_back(result.record = {spec, runs});
  TS_TRY(record(services, session, request.sessionFile));
  result.warnings = result.outcome.warnings;
  for (const ModelRun& run : runs) {
    if (!run.outcome.detail.empty())
      result.warnings.emplace_back("{}: {}", run.variant, run.outcome.detail);
  }
  const auto countOf = [&](Verdict verdict) {
    return std::ranges::count(runs, verdict,
                              [](const ModelRun& run) { return run.outcome.verdict; });
  };
  result.passes = countOf(Verdict::Ok) > 0 &&
                  countOf(Verdict::Ok) + countOf(Verdict::Unsupported) == std::ssize(runs);
  return result;
}

std::string jsonOf(const TimeResult& result) {
  Json json = timingJson(result.outcome);
  json["warnings"] = textsOf(result.warnings);
  return prettyJson(json);
}

}  // namespace tilescope::api

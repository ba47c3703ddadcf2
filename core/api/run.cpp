#include "api/run.h"

#include <nlohmann/json.hpp>

#include "api/internal/file_use.h"
#include "api/internal/sources.h"
#include "api/internal/spec_builder.h"
#include "base/files.h"
#include "export/trace.h"
#include "measure/trial_runner.h"

namespace tilescope::api {

Result<RunResult> run(Services& services, const RunRequest& request, const Monitor& monitor) {
  TS_TRY(FileUse(services)
             .reads(request.workload)
             .reads(request.target.soc)
             .recordsIn(request.sessionFile)
             .writes(request.trace, {".json"})
             .check());
  TS_TRY(checkIsOneWorkload(services, request.workload));
  SpecBuilder builder = TS_TRY(
      SpecBuilder::open(services, request.workload, request.target, monitor, request.sessionFile));
  const Workload work = TS_TRY(builder.workload());
  const Soc soc = TS_TRY(builder.resolveSoc(kSocForPlanning));
  const RunSpec spec = builder.spec(soc, work);
  if (!request.trace.empty() && TS_TRY(services.devices().describe(spec.device)).measuresTime)
    return fail(Errc::Usage, "only the emulator makes a timeline; add {} ascend_emu",
                RequestField{"device"});
  const SessionRun ran = TS_TRY(
      services.runner().run(spec, monitor.stop, request.wantsTimeline || !request.trace.empty()));
  builder.session().runs.push_back(ran);
  TS_TRY(record(services, builder.session(), request.sessionFile));

  std::vector<Message> warnings = caveatsOf(ran.trials());
  if (const auto& timeline = ran.trial->outcome.timeline; !request.trace.empty()) {
    if (timeline) TS_TRY(writeFile(request.trace, traceOf(*ran.trial)));
    if (!timeline)
      warnings.emplace_back("the run gave no timeline, so {} is not written",
                            request.trace.string());
    if (timeline && timeline->isCutShort)
      warnings.emplace_back("the trace has only the first {} calls",
                            timeline::Timeline::kMostSpans);
  }

  // A chip that compiles nothing is judged by the vendor's kernel, which is all that it runs.
  const bool runsOurs =
      !ran.vendorTrial || !TS_TRY(services.devices().describe(ran.spec.device)).language.empty();
  const Trial& judged = runsOurs ? *ran.trial : *ran.vendorTrial;
  return RunResult{.run = ran,
                   .database = services.database(),
                   .warnings = std::move(warnings),
                   .passes = judged.outcome.verdict == Verdict::Ok};
}

std::string jsonOf(const RunResult& result) {
  Json json = {{"trials", result.run.trials()}, {"database", result.database.string()}};
  const Outcome& outcome = result.run.trial->outcome;
  if (!outcome.output.empty()) json["kernel_output"] = outcome.output;
  if (!outcome.log.empty()) json["compile_log"] = outcome.log;
  return prettyJson(json);
}

}  // namespace tilescope::api

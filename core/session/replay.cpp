#include "session/replay.h"

#include "partition/cut_diff.h"
#include "report/cut_tables.h"

namespace tilescope {
namespace {

Status checkPlan(const Workbench& workbench, const SessionRun& run) {
  Tiling tiling = TS_TRY(workbench.tile(run.order));
  const auto fields = planFieldsOf(TS_TRY(std::move(tiling.plan)));
  // A Plan for the host follows whichever machine it is on.
  if (tiling.soc.family == "host") return {};
  for (const auto& [name, saved] : run.planFields) {
    const auto now = fields.find(name);
    if (now != fields.end() && now->second != saved) {
      return fail("plan_changed", "{} was {}, but is now {}", name, saved, now->second);
    }
  }
  return {};
}

}  // namespace

Result<Replay> replay(Workbench& workbench, const Session& session, bool measures,
                      const std::stop_token& stop) {
  if (session.file.empty()) {
    return fail("not_a_session", "{}: this is a graph; save a session with `run --session FILE`",
                session.graphPath.string());
  }
  Replay result{session};
  if (const auto& analysis = session.analysis) {
    result.cutChanged =
        !session.savedCutDigest.empty() &&
        cutDigest(analysis->graph(), analysis->partition()) != session.savedCutDigest;
    if (result.cutChanged)
      result.failures.emplace_back("the cut has changed, and is now: {}", cutSummary(*analysis));
  }
  for (SessionRun& run : result.session.runs) {
    const std::string name = run.order.workload.text();
    const Status planned = checkPlan(workbench, run);
    if (!planned) result.failures.emplace_back("{}: {}", name, planned.error().message);
    if (!measures || (!planned && planned.error().code != "plan_changed")) continue;
    run = TS_TRY(workbench.run(run.order, stop));
    const Trial& trial = result.trials.emplace_back(run.trial.value_or(Trial()));
    if (trial.outcome.verdict != Verdict::Ok) {
      result.failures.emplace_back("{}: {}: {}", name, nameOf(trial.outcome.verdict),
                                   trial.outcome.detail);
    }
  }
  return result;
}

}  // namespace tilescope

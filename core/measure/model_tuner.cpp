#include "measure/model_tuner.h"

#include <set>
#include <utility>

namespace tilescope {
namespace {

/// `known` gains the knobs of the workload's operator.
Result<TuneSpec> specFor(const OperatorSet& operators, const Soc& soc, const Workload& work,
                         TuneSpec spec, std::set<std::string>& known) {
  spec.run.workload = work;
  spec.run.node.clear();
  const Tiling tiling = TS_TRY(operators.tile(work, soc, {}));
  TS_TRY(checkKnobValues(tiling.knobs, spec.search.tries));
  const Config& knobs = tiling.config;
  for (const auto& [name, value] : knobs.values) known.insert(name);
  const auto isForeign = [&](const auto& knob) { return !knobs.values.contains(knob.first); };
  std::erase_if(spec.run.config.values, isForeign);
  std::erase_if(spec.search.tries, isForeign);
  return spec;
}

}  // namespace

Result<ModelTuning> tuneModel(TrialRunner& runner, const Graph* graph,
                              const std::vector<GraphWorkloads::Entry>& entries,
                              const ModelTuneSpec& spec, const TuningWatcher& watch,
                              const std::function<Status(const SessionTuning&)>& done,
                              const std::stop_token& stop) {
  const OperatorSet& operators = runner.operators();
  const Soc soc = TS_TRY(runner.devices().resolveSoc(spec.each.run.device, spec.each.run.soc));
  std::vector<TuneSpec> specs;
  std::set<std::string> known;
  for (const GraphWorkloads::Entry& entry : entries) {
    specs.push_back(TS_TRY(specFor(operators, soc, entry.workload, spec.each, known)));
    if (!entry.nodes.empty()) specs.back().run.node = graph->pathOf(entry.nodes.front());
  }
  const auto checkNames = [&](const auto& knobs) -> Status {
    for (const auto& [name, value] : knobs) {
      if (!known.contains(name) && !entries.empty()) {
        return fail(Errc::BadKnob, "no workload here has a knob '{}'", name);
      }
    }
    return {};
  };
  TS_TRY(checkNames(spec.each.run.config.values));
  TS_TRY(checkNames(spec.each.search.tries));

  ModelTuning result;
  for (size_t i = 0; i < specs.size() && (spec.top == 0 || std::cmp_less(i, spec.top)); ++i) {
    if (!spec.shard.has(i)) continue;
    const RunSpec& run = specs[i].run;
    const Tiling defaultTiling = TS_TRY(operators.tile(run.workload, soc, run.config));
    if (!defaultTiling.plan) {
      result.skipped.push_back({entries[i].workload, defaultTiling.plan.error()});
      continue;
    }
    result.tunings.push_back(TS_TRY(tuneWorkload(runner, specs[i], watch, stop)));
    result.profiledUs += entries[i].profiledUs;
    if (done) TS_TRY(done(result.tunings.back()));
  }
  return result;
}

}  // namespace tilescope

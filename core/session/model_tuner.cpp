#include "session/model_tuner.h"

#include <set>
#include <utility>

namespace tilescope {
namespace {

/// `known` gains the knobs of the workload's operator.
Result<TuneOrder> orderFor(Workbench& workbench, const Workload& work, TuneOrder order,
                           std::set<std::string>& known) {
  order.run.workload = work;
  order.run.node.clear();
  RunOrder plain = order.run;
  plain.config = {};
  const Tiling tiling = TS_TRY(workbench.tile(plain));
  TS_TRY(checkKnobValues(tiling.knobs, order.search.tries));
  const Config& knobs = tiling.config;
  for (const auto& [name, value] : knobs.values) known.insert(name);
  const auto isForeign = [&](const auto& knob) { return !knobs.values.contains(knob.first); };
  std::erase_if(order.run.config.values, isForeign);
  std::erase_if(order.search.tries, isForeign);
  return order;
}

}  // namespace

Result<ModelTuning> tuneModel(Workbench& workbench, const Graph* graph,
                              const std::vector<GraphWorkloads::Entry>& entries,
                              const ModelOrder& order, const TuningWatcher& watch,
                              const std::function<Status(const SessionTuning&)>& done,
                              const std::stop_token& stop) {
  std::vector<TuneOrder> orders;
  std::set<std::string> known;
  for (const GraphWorkloads::Entry& entry : entries) {
    orders.push_back(TS_TRY(orderFor(workbench, entry.workload, order.each, known)));
    if (!entry.nodes.empty()) orders.back().run.node = graph->pathOf(entry.nodes.front());
  }
  const auto checkNames = [&](const auto& knobs) -> Status {
    for (const auto& [name, value] : knobs) {
      if (!known.contains(name) && !entries.empty()) {
        return fail(Errc::BadKnob, "no workload here has a knob '{}'", name);
      }
    }
    return {};
  };
  TS_TRY(checkNames(order.each.run.config.values));
  TS_TRY(checkNames(order.each.search.tries));

  ModelTuning result;
  for (size_t i = 0; i < orders.size() && (order.top == 0 || std::cmp_less(i, order.top)); ++i) {
    if (!order.shard.has(i)) continue;
    if (const Tiling standard = TS_TRY(workbench.tile(orders[i].run)); !standard.plan) {
      result.skipped.push_back({entries[i].workload, standard.plan.error()});
      continue;
    }
    result.tunings.push_back(TS_TRY(tune(workbench, orders[i], watch, stop)));
    result.profiledUs += entries[i].profiledUs;
    if (done) TS_TRY(done(result.tunings.back()));
  }
  return result;
}

}  // namespace tilescope

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/orders.h"
#include "export/export.h"
#include "measure/estimate.h"
#include "profile/profile_reader.h"
#include "profile/profile_summary.h"
#include "report/tuning_tables.h"
#include "report/workload_tables.h"

namespace tilescope {
namespace {

void showFirst(const Context& context, Table table) {
  const auto limit = static_cast<size_t>(context.args.limit);
  const size_t leftOut = table.rows.size() - std::min(table.rows.size(), limit);
  table.rows.resize(table.rows.size() - leftOut);
  context.show(table);
  if (leftOut > 0) context.say({"and {} more; raise --limit", leftOut});
}

}  // namespace

Result<Exit> profileCommand(Context& context) {
  const Arguments& args = context.args;
  TS_TRY(context.checkOutputs({".svg"}));
  if (!args.output.empty() && args.graph.empty())
    return fail(Errc::Usage, "a picture needs --graph FILE");
  Session session;
  if (!args.graph.empty()) session = TS_TRY(context.open(args.graph));
  const ProfileReport report = summariseProfile(
      std::make_shared<const Profile>(TS_TRY(readProfile(args.profiles))),
      session.analysis ? &*session.analysis : nullptr, context.workbench.operators());
  if (!args.output.empty()) TS_TRY(exportTimes(session, report.timesUs, args.output));
  context.warnOf(report.warnings);
  Json document = report;
  for (NodeId id = 0; id < std::ssize(report.timesUs); ++id) {
    if (report.timesUs[id] == 0) continue;
    document["nodes"].push_back(
        {{"node", session.analysis->graph().pathOf(id)}, {"time_us", report.timesUs[id]}});
  }
  context.print(document);
  context.say(profileSummary(report));
  for (const auto make : {operatorTable, clusterTimeTable, jobTable, leftOverTable})
    showFirst(context, make(report));
  return Exit::Success;
}

Result<Exit> estimateCommand(Context& context) {
  const Arguments& args = context.args;
  Session session;
  const std::string usualSoc(args.profiles.empty() ? "host" : kDefaultSoc);
  const RunSpec spec =
      TS_TRY((args.target.empty() ? placeOf : orderOf)(context, session, usualSoc));
  const CostModel model = TS_TRY(
      args.profiles.empty() ? fitToTrials(context.workbench, spec)
                            : fitCostModel(costSamplesOf(TS_TRY(readProfile(args.profiles)))));
  const Message source = args.profiles.empty() ? Message("the trials on {}", spec.device)
                                               : Message("the imported profile");
  Json document = {{"label", "estimated"}, {"source", source.text()}, {"model", model}};
  context.say({"From {}. {}", source, costModelText(model)});
  if (!args.target.empty()) {
    Tiling tiling = TS_TRY(context.workbench.tile(spec));
    const CostSample cost = costOf(TS_TRY(std::move(tiling.plan)));
    const double time = model.estimateUs(cost.bytes, cost.blocks);
    document.update({{"workload", tiling.workload},
                     {"bytes", cost.bytes},
                     {"blocks", cost.blocks},
                     {"estimated_us", time}});
    context.say({"Estimated for {}: {} us, from {} B on {} blocks. The model cannot rank tilings",
                 tiling.workload.text(), fmt::format("{:.1f}", time), cost.bytes, cost.blocks});
  }
  context.print(document);
  return Exit::Success;
}

}  // namespace tilescope

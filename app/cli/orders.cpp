#include "cli/orders.h"

#include "analysis/node_workload.h"
#include "report/run_tables.h"

namespace tilescope {

Result<RunSpec> placeOf(Context& context, Session& session, const std::string& usualSoc) {
  const Arguments& args = context.args;
  RunSpec spec{.soc = args.soc, .device = args.device(), .coldCache = !args.warmCache};
  std::error_code absent;
  if (args.soc.empty()) {
    spec.soc =
        TS_TRY(context.workbench.socOf(spec.device, session.file.empty() ? usualSoc : session.soc));
  }
  spec.soc = TS_TRY(context.workbench.socFor(spec)).address();
  // A session file keeps its chip unless the user names another.
  if (!args.soc.empty() || !std::filesystem::exists(args.sessionFile, absent))
    session.soc = spec.soc;
  spec.config = TS_TRY(parseConfig(args.knobs));
  return spec;
}

Result<NodeId> nodeOf(Context& context, Session& session) {
  session = TS_TRY(context.open(context.args.target));
  return TS_TRY(session.requireAnalysis()).graph().findNode(context.args.node);
}

Result<RunSpec> orderOf(Context& context, Session& session, const std::string& usualSoc) {
  const Arguments& args = context.args;
  const NodeId id = args.node.empty() ? kNone : TS_TRY(nodeOf(context, session));
  const OperatorSet& operators = context.workbench.operators();
  std::string node;
  Workload work;
  if (id != kNone) {
    const auto found = workloadOf(*session.analysis, id, operators, args.operand);
    if (!found) return failIn(args.node, found.error());
    node = session.analysis->graph().pathOf(id);
    work = TS_TRY(withValues(operators, *found, args.workload));
  } else if (const auto op = operators.find(args.target); !op) {
    if (std::error_code absent; !std::filesystem::exists(args.target, absent))
      return Failure(op.error());
    return fail(op.error().code, "{} is no operator; for a node of a graph, add --node NAME",
                args.target);
  } else {
    work = TS_TRY(typedWorkload(operators, args.target, args.workload));
  }
  RunSpec spec = TS_TRY(placeOf(context, session, usualSoc));
  spec.node = std::move(node);
  spec.workload = std::move(work);
  return spec;
}

Result<std::vector<Analysis>> analysesOf(const Context& context, const Analysis& analysis) {
  std::vector<Analysis> analyses = {analysis};
  for (const std::string& text : context.args.extraBindings) {
    Settings settings = analysis.settings();
    settings.binding.update(TS_TRY(parseBinding(text)));
    analyses.push_back(TS_TRY(analysis.with(settings)));
  }
  return analyses;
}

void showTrials(const Context& context, const std::vector<Trial>& trials) {
  context.show(trialTable(trials));
  context.show(provenanceTable(trials));
}

}  // namespace tilescope

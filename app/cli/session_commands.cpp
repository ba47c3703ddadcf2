#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"
#include "cli/orders.h"
#include "export/export.h"
#include "report/json.h"
#include "report/partition_tables.h"
#include "session/opening.h"

namespace tilescope {

Result<Exit> replayCommand(Context& context) {
  const Arguments& args = context.args;
  TS_TRY(openFile(args.target));
  TS_TRY(context.checkOutputs(kReportFormats));
  ReplayOptions spec = args.replay;
  spec.measures = !args.skipsMeasuring;
  spec.shard = TS_TRY(Shard::parse(args.shard));
  if (!args.devices.empty()) spec.device = args.device();
  const Session session = TS_TRY(context.open(args.target, args.graph));
  if (!args.output.empty()) TS_TRY(checkReportTools(args.output, session.analysis.has_value()));
  if (args.devices.empty()) {
    // Only the file names these hosts, and it may be somebody else's.
    context.workbench.announceHostsWith([&](const DeviceAddress& address) {
      context.warn({"connecting to {}, which the session names", address.text()});
    });
  }
  const Replay result = TS_TRY(replay(context.workbench, session, spec, context.stop));
  const std::vector<Message> failures = result.failures();
  if (!args.junit.empty()) TS_TRY(exportJunit(result, args.junit));
  context.warnOf(result.notes);
  context.warnOf(caveatsOf(result.trials));
  if (!args.output.empty()) TS_TRY(exportReport(context.workbench, result.session, args.output));
  Json document = {{"ok", failures.empty()},
                   {"graph_changed", result.session.graphChanged},
                   {"cut_changed", result.partitionChanged},
                   {"failures", textsOf(failures)},
                   {"trials", result.trials}};
  if (const auto& analysis = result.session.analysis) {
    document["partition"] = partitionJson(*analysis);
    context.say(partitionSummary(*analysis));
  }
  context.warnOf(failures);
  context.print(document);
  if (!failures.empty()) {
    context.say({"The replay failed {} checks", failures.size()});
  } else if (result.checks.empty()) {
    context.say("The replay checked nothing");
  } else {
    context.say(
        {"The replay passed {} checks; the cut and the Plans are as saved", result.checks.size()});
  }
  showTrials(context, result.trials);
  if (!args.output.empty()) context.show(Message("Report: {}\n", plainLine(args.output)).text());
  return failures.empty() ? Exit::Success : Exit::CheckFailed;
}

Result<Exit> reportCommand(Context& context) {
  const Arguments& args = context.args;
  TS_TRY(context.checkOutputs(kReportFormats));
  const Session session = TS_TRY(context.open(args.target));
  TS_TRY(args.second.empty() ? exportReport(context.workbench, session, args.output, context.stop)
                             : exportComparison(TS_TRY(openSession(args.second)), session,
                                                args.output, context.stop));
  context.print({{"output", context.args.output}});
  context.say({"Report: {}", context.args.output});
  return Exit::Success;
}

}  // namespace tilescope

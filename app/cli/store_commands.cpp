#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/files.h"
#include "cli/orders.h"

namespace tilescope {
namespace {

Result<Exit> listTrials(Context& context) {
  const Arguments& args = context.args;
  const std::string path = context.workbench.database();
  const auto trials =
      TS_TRY(context.workbench.history({.op = args.target,
                                        .device = args.devices.empty() ? "" : args.device(),
                                        .limit = args.limit}));
  context.print({{"trials", trials}, {"database", path}});
  context.say({"The latest {} trials in {}", trials.size(), path});
  showTrials(context, trials);
  return Exit::Success;
}

Result<Exit> mergeTrials(Context& context) {
  const std::string path = context.workbench.database();
  if (context.args.files.empty())
    return fail(Errc::Usage, "name the databases to merge into {}", path);
  for (const auto& file : context.args.files) TS_TRY(openFile(file));
  Store store = TS_TRY(Store::open(path));
  int64_t added = 0;
  for (const auto& file : context.args.files) added += TS_TRY(store.merge(file));
  context.print({{"added", added}, {"count", TS_TRY(store.count())}, {"database", path}});
  context.say({"Added {} trials to {}", added, path});
  return Exit::Success;
}

Result<Exit> checkTrials(Context& context) {
  const std::string path = context.workbench.database();
  const auto count = Store::checkFile(path);
  if (!count && count.error().code != Errc::Database) return Failure(count.error());
  if (!count) {
    context.print({{"ok", false}, {"problem", count.error().message.text()}, {"database", path}});
    context.warn(count.error().message);
    return Exit::CheckFailed;
  }
  context.print({{"ok", true}, {"count", *count}, {"database", path}});
  context.say({"{} is sound, with {} trials", path, *count});
  return Exit::Success;
}

Result<Exit> pruneTrials(Context& context) {
  const PruneRule& rule = context.args.prune;
  const std::string path = context.workbench.database();
  if (rule.before.empty() && !rule.failed && !rule.stale) {
    return fail(Errc::Usage, "say what to delete: --stale, --failed or --before DATE");
  }
  TS_TRY(openFile(path));
  const int64_t deleted = TS_TRY(TS_TRY(Store::open(path)).prune(rule));
  context.print({{"deleted", deleted}, {"database", path}});
  context.say({"Deleted {} trials from {}", deleted, path});
  return Exit::Success;
}

}  // namespace

Result<Exit> databaseCommand(Context& context) {
  const std::string& action = context.args.second;
  if (action == "merge") return mergeTrials(context);
  if (!context.args.files.empty())
    return fail(Errc::Usage, "only merge takes files; name the database with --db");
  return action == "check"   ? checkTrials(context)
         : action == "prune" ? pruneTrials(context)
                             : listTrials(context);
}

}  // namespace tilescope

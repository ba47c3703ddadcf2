#include "api/database.h"

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "measure/trial_runner.h"

namespace tilescope::api {
namespace {

Status mergeTrials(const std::vector<std::filesystem::path>& others, DatabaseResult& result) {
  if (others.empty())
    return fail(Errc::Usage, "name the databases to merge into {}", result.database.string());
  for (const auto& other : others) TS_TRY(openFile(other));
  Store store = TS_TRY(Store::open(result.database));
  for (const auto& other : others) result.changed += TS_TRY(store.merge(other));
  result.count = TS_TRY(store.count());
  return {};
}

Status checkTrials(DatabaseResult& result) {
  const auto count = Store::checkFile(result.database);
  if (count) {
    result.count = *count;
  } else if (count.error().code == Errc::Database) {
    result.warnings = {count.error().message};
    result.passes = false;
  } else {
    return Failure(count.error());
  }
  return {};
}

Status pruneTrials(const PruneRule& rule, DatabaseResult& result) {
  if (rule.before.empty() && !rule.failed && !rule.stale) {
    return fail(Errc::Usage, "say what to delete: {}, {} or {} DATE", RequestField{"stale"},
                RequestField{"failed"}, RequestField{"before"});
  }
  TS_TRY(openFile(result.database));
  result.changed = TS_TRY(TS_TRY(Store::open(result.database)).prune(rule));
  return {};
}

}  // namespace

Result<DatabaseResult> database(Services& services, const DatabaseRequest& request,
                                const Monitor& /*monitor*/) {
  if (request.action != DatabaseAction::Merge && !request.others.empty()) {
    return fail(Errc::Usage, "only merge takes files; name the database with {}",
                RequestField{"db"});
  }
  DatabaseResult result{request.action, services.database()};
  switch (request.action) {
    case DatabaseAction::List:
      result.trials = TS_TRY(services.runner().history(request.filter));
      if (request.filter.op.empty())
        result.modelRuns =
            TS_TRY(services.runner().modelHistory(request.filter.limit, request.filter.device));
      break;
    case DatabaseAction::Merge: TS_TRY(mergeTrials(request.others, result)); break;
    case DatabaseAction::Check: TS_TRY(checkTrials(result)); break;
    case DatabaseAction::Prune: TS_TRY(pruneTrials(request.prune, result)); break;
  }
  return result;
}

std::string jsonOf(const DatabaseResult& result) {
  Json json;
  switch (result.action) {
    case DatabaseAction::List:
      json = {{"trials", result.trials}, {"model_runs", result.modelRuns}};
      break;
    case DatabaseAction::Merge: json = {{"added", result.changed}, {"count", result.count}}; break;
    case DatabaseAction::Check:
      json["ok"] = result.passes;
      if (result.passes) json["count"] = result.count;
      if (!result.passes) json["problem"] = result.warnings.front().text();
      break;
    case DatabaseAction::Prune: json["deleted"] = result.changed; break;
  }
  json["database"] = result.database.string();
  return prettyJson(json);
}

}  // namespace tilescope::api

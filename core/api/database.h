#pragma once

#include "api/services.h"
#include "run/model_run.h"
#include "store/trial_filter.h"

namespace tilescope::api {

enum class DatabaseAction : uint8_t { List, Merge, Check, Prune };

struct DatabaseRequest {
  DatabaseAction action = DatabaseAction::List;
  /// Which trials to list.
  TrialFilter filter{.limit = 50};
  /// The databases to merge into this one. They are left as they are.
  std::vector<std::filesystem::path> others;
  PruneRule prune;
};

struct DatabaseResult {
  DatabaseAction action;
  std::filesystem::path database;
  /// The trials that were listed, the newest first.
  std::vector<Trial> trials;
  std::vector<ModelRun> modelRuns;
  /// How many trials and model runs were merged or pruned.
  int64_t changed = 0;
  /// How many there are after a merge or a check.
  int64_t count = 0;
  /// A check that finds damage does not pass, and has one warning that describes it.
  std::vector<Message> warnings;
  bool passes = true;
};

/// Lists, merges, checks or prunes the stored trials.
Result<DatabaseResult> database(Services& services, const DatabaseRequest& request,
                                const Monitor& monitor = {});
std::string jsonOf(const DatabaseResult& result);

}  // namespace tilescope::api

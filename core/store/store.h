#pragma once

#include <functional>
#include <optional>
#include <span>

#include "run/model_run.h"
#include "run/trial.h"
#include "store/database.h"
#include "store/trial_filter.h"

namespace tilescope {

/// Every trial, in a SQLite file that several processes may share. Errors name the file.
class Store {
 public:
  /// Creates the file, and its folder, if need be.
  static Result<Store> open(const std::filesystem::path& path);

  /// For queries only. An older file that is read-only is migrated in a private copy.
  static Result<Store> openForReading(const std::filesystem::path& path);
  /// In the user's XDG data folder.
  static std::filesystem::path defaultPath();

  /// Commits at once, all or none. A trial that is there already is left as it is.
  Status add(std::span<const Trial> trials);

  /// Newest first.
  Result<std::vector<Trial>> trials(const TrialFilter& filter);
  Result<int64_t> count(const TrialFilter& filter = {});

  /// As for trials.
  Status add(std::span<const ModelRun> runs);
  /// Newest first. An empty `device` matches all.
  Result<std::vector<ModelRun>> modelRuns(int64_t limit = INT64_MAX,
                                          const std::string& device = {});

  /// Adds the trials and the model runs of another file, which is left as it is. Returns how many
  /// were new.
  Result<int64_t> merge(const std::filesystem::path& other);
  /// Returns how many were deleted.
  Result<int64_t> prune(const PruneRule& rule);

  /// Reads a whole file, and every trial in it, and returns their number. It is left as it is.
  static Result<int64_t> checkFile(const std::filesystem::path& path);
  /// `checkFile`'s cheaper part, before writing; skipped for a file too large to be quick.
  Status checkQuickly();

 private:
  Store(std::filesystem::path path, Database database)
      : path_(std::move(path)), database_(std::move(database)) {}

  template <typename T>
  Result<T> named(Result<T> result) const {
    if (!result) return failIn(path_.string(), result.error());
    return result;
  }

  /// Checked, and migrated if it is older, without a change to the file.
  static Result<Store> openCopy(const std::filesystem::path& path);
  Status check();
  /// `origin` is empty for a trial that was recorded here, and else stands for the merge that
  /// brought it.
  Status insert(const Trial& trial, const std::string& origin = {});
  Result<std::vector<Trial>> select(const std::string& clauses,
                                    const std::vector<Database::Value>& parameters);
  /// Oldest first, a few thousand at a time.
  Status forEachPage(const std::function<Status(const std::vector<Trial>&)>& use);

  std::filesystem::path path_;
  Database database_;
};

}  // namespace tilescope

#pragma once

#include <optional>

#include "run/trial.h"
#include "store/database.h"

namespace tilescope {

/// Every trial, in a SQLite file that several processes may share. Errors name the file.
class Store {
 public:
  /// Creates the file, and its folder, if need be.
  static Result<Store> open(const std::filesystem::path& path);

  /// In the user's XDG data folder.
  static std::filesystem::path defaultPath();

  /// Commits at once. A trial that is there already is left as it is.
  Status add(const Trial& trial);

  /// Newest first; of one workload, or of all.
  Result<std::vector<Trial>> trials(const std::optional<Workload>& workload, int64_t limit);

 private:
  Store(std::filesystem::path path, Database database)
      : path_(std::move(path)), database_(std::move(database)) {}

  Status insert(const Trial& trial);
  Result<std::vector<Trial>> select(const std::optional<Workload>& workload, int64_t limit);

  std::filesystem::path path_;
  Database database_;
};

}  // namespace tilescope

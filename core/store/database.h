#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "base/result.h"

struct sqlite3;

namespace tilescope {

/// A SQLite connection. Values reach SQL only as bound parameters.
class Database {
 public:
  using Value = std::variant<std::monostate, int64_t, double, std::string>;
  /// Each column as text; NULL is empty.
  struct Row {
    /// The query must have a column of that name.
    const std::string& operator[](std::string_view column) const;
    bool operator==(const Row& other) const { return cells == other.cells; }

    std::shared_ptr<const std::vector<std::string>> columns;
    std::vector<std::string> cells;
  };

  static Result<Database> open(const std::filesystem::path& path);
  /// A private copy, which goes when it is closed. The file is only read.
  static Result<Database> openCopy(const std::filesystem::path& path);

  /// Any number of statements, without parameters.
  Status execute(const char* sql);
  Result<std::vector<Row>> query(const std::string& sql, const std::vector<Value>& parameters = {});
  /// The first column of the first row.
  Result<int64_t> number(const std::string& sql, const std::vector<Value>& parameters = {});

  /// Commits what `work` did, or undoes it if `work` fails.
  template <typename Work>
  Status transaction(const Work& work) {
    TS_TRY(execute("BEGIN IMMEDIATE"));
    Status status = work().and_then([&] { return execute("COMMIT"); });
    if (!status) std::ignore = execute("ROLLBACK");
    return status;
  }

 private:
  static Result<Database> connect(const char* name, int flags);
  Failure lastError() const;

  std::shared_ptr<sqlite3> connection_;
};

}  // namespace tilescope

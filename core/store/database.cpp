#include "store/database.h"

#include <algorithm>

#include <sqlite3.h>

#include "base/text.h"

namespace tilescope {
namespace {

// Other processes hold the lock for one trial's insert at a time.
constexpr int kBusyTimeoutMilliseconds = 30'000;

struct Binder {
  sqlite3_stmt* statement;
  int index;

  int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, index); }
  int operator()(int64_t value) const { return sqlite3_bind_int64(statement, index, value); }
  int operator()(double value) const { return sqlite3_bind_double(statement, index, value); }
  int operator()(const std::string& text) const {
    return sqlite3_bind_text64(statement, index, text.data(), text.size(), nullptr, SQLITE_UTF8);
  }
};

}  // namespace

const std::string& Database::Row::operator[](std::string_view column) const {
  return cells.at(std::ranges::find(*columns, column) - columns->begin());
}

Result<Database> Database::connect(const char* name, int flags) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(name, &connection, flags, nullptr);
  Database database;
  database.connection_.reset(connection, sqlite3_close);
  if (status != SQLITE_OK) return database.lastError();
  sqlite3_busy_timeout(connection, kBusyTimeoutMilliseconds);
  return database;
}

Result<Database> Database::open(const std::filesystem::path& path) {
  // An absolute path cannot be taken for a URI or for ":memory:".
  return connect(std::filesystem::absolute(path).c_str(),
                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
}

Result<Database> Database::openCopy(const std::filesystem::path& path) {
  // Not read-only, since the journal of a writer that was killed may have to be rolled back.
  const Database source =
      TS_TRY(connect(std::filesystem::absolute(path).c_str(), SQLITE_OPEN_READWRITE));
  Database copy = TS_TRY(connect("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
  sqlite3_backup* backup =
      sqlite3_backup_init(copy.connection_.get(), "main", source.connection_.get(), "main");
  if (backup == nullptr) return copy.lastError();
  const int status = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  if (status != SQLITE_DONE) return fail(Errc::Database, "{}", sqlite3_errstr(status));
  return copy;
}

Status Database::execute(const char* sql) {
  if (sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK)
    return lastError();
  return {};
}

Result<std::vector<Database::Row>> Database::query(const std::string& sql,
                                                   const std::vector<Value>& parameters) {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr) != SQLITE_OK)
    return lastError();
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement,
                                                                         sqlite3_finalize);
  for (int i = 0; i < std::ssize(parameters); ++i) {
    if (std::visit(Binder{statement, i + 1}, parameters[i]) != SQLITE_OK) return lastError();
  }
  const auto columns = std::make_shared<std::vector<std::string>>();
  for (int column = 0; column < sqlite3_column_count(statement); ++column)
    columns->emplace_back(sqlite3_column_name(statement, column));
  std::vector<Row> rows;
  int status = SQLITE_ROW;
  while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
    Row& row = rows.emplace_back(Row{columns});
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
      row.cells.emplace_back(text != nullptr ? text : "");
    }
  }
  if (status != SQLITE_DONE) return lastError();
  return rows;
}

Result<int64_t> Database::number(const std::string& sql, const std::vector<Value>& parameters) {
  const auto rows = TS_TRY(query(sql, parameters));
  const auto value = rows.empty() ? std::nullopt : parseInteger(rows.front().cells.front());
  if (!value) return fail(Errc::Database, "the database is damaged");
  return *value;
}

Failure Database::lastError() const {
  return fail(Errc::Database, "{}", sqlite3_errmsg(connection_.get()));
}

}  // namespace tilescope

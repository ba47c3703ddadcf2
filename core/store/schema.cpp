#include "store/schema.h"

#include <array>

namespace tilescope {
namespace {

constexpr int64_t kApplicationId = 0x54494c45;  // "TILE"

// Entry i takes version i to i + 1. A released entry is never edited.
constexpr std::array kMigrations = {R"sql(
CREATE TABLE workloads (
  id INTEGER PRIMARY KEY,
  op TEXT NOT NULL,
  spec TEXT NOT NULL UNIQUE
);
CREATE TABLE environments (
  id INTEGER PRIMARY KEY,
  device TEXT NOT NULL,
  model TEXT NOT NULL,
  driver TEXT NOT NULL,
  toolchain TEXT NOT NULL,
  kernel_hash TEXT NOT NULL,
  tilescope TEXT NOT NULL,
  UNIQUE (device, model, driver, toolchain, kernel_hash, tilescope)
);
CREATE TABLE trials (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE,
  time TEXT NOT NULL,
  workload_id INTEGER NOT NULL REFERENCES workloads,
  environment_id INTEGER NOT NULL REFERENCES environments,
  soc TEXT NOT NULL,
  config TEXT NOT NULL,
  cache TEXT NOT NULL CHECK (cache IN ('cold', 'warm')),
  verdict TEXT NOT NULL,
  detail TEXT NOT NULL,
  stop_reason TEXT NOT NULL,
  samples_us TEXT NOT NULL,
  median_us REAL CHECK (median_us IS NULL OR verdict = 'ok')
);
CREATE INDEX trials_by_workload ON trials (workload_id);
)sql",
                                    R"sql(
ALTER TABLE trials ADD COLUMN plan_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE trials ADD COLUMN phase TEXT NOT NULL DEFAULT 'run';
ALTER TABLE trials ADD COLUMN batch TEXT NOT NULL DEFAULT '';
ALTER TABLE trials ADD COLUMN core_counts TEXT NOT NULL DEFAULT '[]';
CREATE VIEW results AS
  SELECT uid, time, op, spec AS workload, json_extract(spec, '$.shape') AS shape,
         json_extract(spec, '$.dtype') AS dtype, soc,
         config, phase, batch, cache, verdict, detail, median_us, device, model, driver, toolchain,
         kernel_hash, tilescope
  FROM trials JOIN workloads ON workloads.id = workload_id
              JOIN environments ON environments.id = environment_id;
CREATE VIEW samples AS
  SELECT uid, key AS position, value AS time_us FROM trials, json_each(samples_us);
CREATE VIEW best_results AS
  SELECT uid, time, op, workload, shape, dtype, soc, config, cache, min(median_us) AS median_us,
         device, model, driver, toolchain, kernel_hash
  FROM results WHERE median_us IS NOT NULL AND phase != 'screen'
  GROUP BY workload, soc, cache, device, model, driver, toolchain, kernel_hash;
CREATE VIEW stale_trials AS
  SELECT uid FROM (
    SELECT uid, environment, first_value(environment) OVER (
             PARTITION BY device, op, kernel_hash = 'vendor' ORDER BY time DESC, id DESC) AS latest
    FROM (SELECT trials.id, uid, time, device, op, kernel_hash,
                 json_array(model, driver, toolchain, kernel_hash) AS environment
          FROM trials JOIN workloads ON workloads.id = workload_id
                      JOIN environments ON environments.id = environment_id
          WHERE model != ''))
  WHERE environment != latest;
)sql",
                                    R"sql(
ALTER TABLE trials ADD COLUMN origin TEXT NOT NULL DEFAULT '';
DROP VIEW stale_trials;
CREATE VIEW stale_trials AS
  SELECT uid FROM (
    SELECT uid, software, first_value(software) OVER (
             PARTITION BY origin, device, model, op, kernel_hash = 'vendor'
             ORDER BY time DESC, id DESC) AS latest
    FROM (SELECT trials.id, uid, time, origin, device, model, op, kernel_hash,
                 json_array(driver, toolchain, kernel_hash) AS software
          FROM trials JOIN workloads ON workloads.id = workload_id
                      JOIN environments ON environments.id = environment_id
          WHERE model != ''))
  WHERE software != latest;
)sql",
                                    R"sql(
  CREATE TABLE model_runs (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    time TEXT NOT NULL,
    device TEXT NOT NULL,
    verdict TEXT NOT NULL,
    median_us REAL CHECK (median_us IS NULL OR verdict = 'ok'),
    record TEXT NOT NULL
  );
  CREATE VIEW model_results AS
    SELECT uid, time, device, verdict, median_us,
           json_extract(record, '$.batch') AS batch, json_extract(record, '$.variant') AS variant,
           json_extract(record, '$.model_hash') AS model_hash,
           json_extract(record, '$.flags') AS flags, json_extract(record, '$.inputs') AS inputs,
           json_extract(record, '$.detail') AS detail, json_extract(record, '$.mean_us') AS mean_us,
           json_extract(record, '$.p99_us') AS p99_us, json_extract(record, '$.host') AS host,
           json_extract(record, '$.provenance.model') AS model,
           json_extract(record, '$.provenance.driver') AS driver,
           json_extract(record, '$.provenance.toolchain') AS toolchain
    FROM model_runs;
)sql",
                                    R"sql(
ALTER TABLE trials ADD COLUMN estimate TEXT NOT NULL DEFAULT '';
ALTER TABLE trials ADD COLUMN estimated_us REAL CHECK (estimated_us IS NULL OR verdict = 'ok');
CREATE VIEW estimates AS
  SELECT uid, time, op, spec AS workload, soc, config, plan_hash, cache, device, estimated_us,
         json_extract(estimate, '$.error.median') AS median_error,
         json_extract(estimate, '$.error.p90') AS p90_error,
         json_extract(estimate, '$.bound') AS bound,
         json_extract(estimate, '$.blind_spots') AS blind_spots, median_us
  FROM trials JOIN workloads ON workloads.id = workload_id
              JOIN environments ON environments.id = environment_id
  WHERE estimated_us IS NOT NULL;
)sql"};

Result<int64_t> versionOf(Database& database) {
  // One statement, so that another process cannot create the schema between the reads.
  const auto rows = TS_TRY(database.query(
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) AS objects "
      "FROM pragma_application_id, pragma_user_version"));
  const int64_t owner = std::stoll(rows.at(0)["application_id"]);
  const int64_t version = std::stoll(rows.at(0)["user_version"]);
  const bool isEmpty = owner == 0 && version == 0 && rows.at(0)["objects"] == "0";
  if (!isEmpty && (owner != kApplicationId || version < 1)) {
    return fail(Errc::ForeignDatabase, "this is not a Tilescope database");
  }
  if (version > std::ssize(kMigrations)) {
    return fail(Errc::NewerDatabase,
                "it has version {}, but this Tilescope reads up to {}; upgrade it", version,
                kMigrations.size());
  }
  return version;
}

}  // namespace

Status checkPages(Database& database) {
  const auto findings = TS_TRY(database.query("PRAGMA quick_check(1)"));
  if (findings.at(0)["quick_check"] == "ok") return {};
  return fail(Errc::Database, "the database is damaged: {}", findings.at(0)["quick_check"]);
}

Status migrate(Database& database) {
  if (TS_TRY(versionOf(database)) == std::ssize(kMigrations)) return {};
  TS_TRY(checkPages(database));
  return database.transaction([&]() -> Status {
    // Another process may have got here first.
    for (int64_t version = TS_TRY(versionOf(database)); version < std::ssize(kMigrations);
         ++version) {
      TS_TRY(database.execute(kMigrations[version]));
    }
    return database.execute(("PRAGMA application_id = " + std::to_string(kApplicationId) +
                             "; PRAGMA user_version = " + std::to_string(kMigrations.size()))
                                .c_str());
  });
}

}  // namespace tilescope

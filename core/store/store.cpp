#include "store/store.h"

#include <nlohmann/json.hpp>

#include "store/schema.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

Result<Trial> trialOf(const Database::Row& row) try {
  Trial trial{.id = row[0],
              .time = row[1],
              .soc = row[3],
              .device = row[10],
              .coldCache = row[5] == "cold"};
  trial.workload = TS_TRY(workloadFromJson(TS_TRY(parseJson(row[2]))));
  trial.config = TS_TRY(configFromJson(TS_TRY(parseJson(row[4]))));
  const Verdict verdict = TS_TRY(parseVerdict(row[6]));
  const Json samples = TS_TRY(parseJson(row[9]));
  trial.outcome = {verdict, row[7], samples, row[8], {row[11], row[12], row[13], row[14], row[15]}};
  return trial;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace

Result<Store> Store::open(const fs::path& path) {
  std::error_code reportedByOpening;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), reportedByOpening);
  auto database = Database::open(path);
  const Status ready = database.and_then(migrate);
  if (!ready) return failIn(path.string(), ready.error());
  return Store(path, std::move(*database));
}

fs::path Store::defaultPath() {
  const char* data = std::getenv("XDG_DATA_HOME");
  const char* home = std::getenv("HOME");
  const fs::path folder = data != nullptr && data[0] == '/'
                              ? data
                              : fs::path(home != nullptr ? home : ".") / ".local/share";
  return folder / "tilescope/trials.db";
}

Status Store::add(const Trial& trial) {
  const Status added = database_.transaction([&] { return insert(trial); });
  if (!added) return failIn(path_.string(), added.error());
  return {};
}

Status Store::insert(const Trial& trial) {
  const Outcome& outcome = trial.outcome;
  const Provenance& from = outcome.provenance;
  // An update that changes nothing makes RETURNING give the id of an existing row too.
  const int64_t workload =
      TS_TRY(database_.number("INSERT INTO workloads (op, spec) VALUES (?, ?) ON CONFLICT DO "
                              "UPDATE SET op = op RETURNING id",
                              {trial.workload.op, compactJson(trial.workload)}));
  const int64_t environment = TS_TRY(database_.number(
      "INSERT INTO environments (device, model, driver, toolchain, kernel_hash, tilescope) "
      "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET device = device RETURNING id",
      {trial.device, from.model, from.driver, from.toolchain, from.kernelHash, from.version}));
  const auto median = outcome.medianUs();
  TS_TRY(database_.query(
      "INSERT INTO trials (uid, time, workload_id, environment_id, soc, config, cache, verdict, "
      "detail, stop_reason, samples_us, median_us) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
      "ON CONFLICT (uid) DO NOTHING",
      {trial.id, trial.time, workload, environment, trial.soc, compactJson(trial.config),
       trial.coldCache ? "cold" : "warm", std::string(nameOf(outcome.verdict)), outcome.detail,
       outcome.stopReason, compactJson(outcome.samplesUs),
       median ? Database::Value(*median) : Database::Value()}));
  return {};
}

Result<std::vector<Trial>> Store::trials(const std::optional<Workload>& workload, int64_t limit) {
  auto trials = select(workload, limit);
  if (!trials) return failIn(path_.string(), trials.error());
  return trials;
}

Result<std::vector<Trial>> Store::select(const std::optional<Workload>& workload, int64_t limit) {
  const auto rows = TS_TRY(database_.query(
      "SELECT uid, time, spec, soc, config, cache, verdict, detail, stop_reason, samples_us, "
      "device, "
      "model, driver, toolchain, kernel_hash, tilescope FROM trials "
      "JOIN workloads ON workloads.id = workload_id "
      "JOIN environments ON environments.id = environment_id "
      "WHERE ?1 IS NULL OR spec = ?1 ORDER BY trials.id DESC LIMIT ?2",
      {workload ? Database::Value(compactJson(*workload)) : Database::Value(), limit}));
  std::vector<Trial> trials;
  trials.reserve(rows.size());
  for (const Database::Row& row : rows) trials.push_back(TS_TRY(trialOf(row)));
  return trials;
}

}  // namespace tilescope

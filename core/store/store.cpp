#include "store/store.h"

#include <fmt/format.h>
#include <chrono>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "store/schema.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using Values = std::vector<Database::Value>;

constexpr int64_t kQuicklyCheckedBytes = 64 << 20;
constexpr int64_t kIdsPerPage = 4096;

// CROSS JOIN keeps `trials` the outer table, so that the newest few are found without a sort.
constexpr const char* kJoined =
    " FROM trials CROSS JOIN workloads ON workloads.id = workload_id "
    "CROSS JOIN environments ON environments.id = environment_id ";

Result<Trial> trialOf(const Database::Row& row) try {
  Trial trial{.id = row["uid"],
              .time = row["time"],
              .soc = row["soc"],
              .device = row["device"],
              .coldCache = row["cache"] == "cold",
              .planHash = row["plan_hash"],
              .phase = row["phase"],
              .batch = row["batch"]};
  trial.workload = TS_TRY(workloadFromJson(TS_TRY(parseJson(row["spec"]))));
  trial.config = TS_TRY(configFromJson(TS_TRY(parseJson(row["config"]))));
  const Verdict verdict = TS_TRY(parseVerdict(row["verdict"]));
  const Json samples = TS_TRY(parseJson(row["samples_us"]));
  const Json counts = TS_TRY(parseJson(row["core_counts"]));
  trial.outcome = {.verdict = verdict,
                   .detail = row["detail"],
                   .samplesUs = samples,
                   .stopReason = row["stop_reason"],
                   .provenance = {.model = row["model"],
                                  .driver = row["driver"],
                                  .toolchain = row["toolchain"],
                                  .kernelHash = row["kernel_hash"],
                                  .version = row["tilescope"]},
                   .counts = counts};
  if (!row["estimate"].empty())
    trial.outcome.estimate = TS_TRY(parseJson(row["estimate"])).get<timeline::Estimate>();
  return trial;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

/// An input file is the same wherever it lies, so only its name is kept.
std::string specOf(Workload work) {
  for (auto& [name, file] : work.inputs) file.path = file.path.filename();
  return compactJson(work);
}

std::string whereOf(const TrialFilter& filter, Values& parameters) {
  std::string where = "WHERE 1";
  const auto require = [&](const char* condition, const std::string& value) {
    where.append(" AND ").append(condition);
    parameters.emplace_back(value);
  };
  if (filter.workload) {
    require("workload_id = (SELECT id FROM workloads WHERE spec = ?)", specOf(*filter.workload));
  }
  if (!filter.op.empty()) require("op = ?", filter.op);
  if (!filter.device.empty()) require("device = ?", filter.device);
  if (!filter.model.empty()) require("model = ?", filter.model);
  if (!filter.soc.empty()) require("soc = ?", filter.soc);
  if (!filter.phase.empty()) require("phase = ?", filter.phase);
  if (!filter.batchPrefix.empty()) require("instr(batch, ?) = 1", filter.batchPrefix);
  if (!filter.planHash.empty()) require("plan_hash = ?", filter.planHash);
  if (filter.coldCache) require("cache = ?", *filter.coldCache ? "cold" : "warm");
  if (const auto& fresh = filter.freshFor) {
    require("model = ?", fresh->model);
    require("driver = ?", fresh->driver);
    require("toolchain = ?", fresh->toolchain);
    require("kernel_hash = ?", fresh->kernelHash);
  }
  return where;
}

/// Whether `text` is a day of the calendar, written as 2026-01-31.
bool isDate(const std::string& text) {
  std::vector<int64_t> parts;
  for (const std::string_view part : splitAt(text, "-"))
    parts.push_back(parseInteger(part).value_or(0));
  if (parts.size() != 3 || text.size() != 10) return false;
  const auto date = std::chrono::year(parts[0]) / parts[1] / parts[2];
  return date.ok() && text == fmt::format("{:04}-{:02}-{:02}", parts[0], parts[1], parts[2]);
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

Result<Store> Store::openForReading(const fs::path& path) {
  Result<Store> store = open(path);
  return store || checkWritable(path) ? store : openCopy(path);
}

fs::path Store::defaultPath() { return dataFolder() / "trials.db"; }

Status Store::add(std::span<const Trial> trials) {
  return named(database_.transaction([&]() -> Status {
    for (const Trial& trial : trials) TS_TRY(insert(trial));
    return {};
  }));
}

Status Store::insert(const Trial& trial, const std::string& origin) {
  const Outcome& outcome = trial.outcome;
  const Provenance& from = outcome.provenance;
  // An update that changes nothing makes RETURNING give the id of an existing row too.
  const int64_t workload =
      TS_TRY(database_.number("INSERT INTO workloads (op, spec) VALUES (?, ?) ON CONFLICT DO "
                              "UPDATE SET op = op RETURNING id",
                              {trial.workload.op, specOf(trial.workload)}));
  const int64_t environment = TS_TRY(database_.number(
      "INSERT INTO environments (device, model, driver, toolchain, kernel_hash, tilescope) "
      "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET device = device RETURNING id",
      {trial.device, from.model, from.driver, from.toolchain, from.kernelHash, from.version}));
  const auto median = outcome.medianUs();
  TS_TRY(database_.query(
      "INSERT INTO trials (uid, time, workload_id, environment_id, soc, config, cache, verdict, "
      "detail, stop_reason, samples_us, median_us, plan_hash, phase, batch, core_counts, origin, "
      "estimate, estimated_us) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (uid) DO "
      "NOTHING",
      {trial.id, trial.time, workload, environment, trial.soc, compactJson(trial.config),
       trial.coldCache ? "cold" : "warm", std::string(nameOf(outcome.verdict)), outcome.detail,
       outcome.stopReason, compactJson(outcome.samplesUs),
       median ? Database::Value(*median) : Database::Value(), trial.planHash, trial.phase,
       trial.batch, compactJson(outcome.counts), origin,
       outcome.estimate ? compactJson(*outcome.estimate) : "",
       outcome.estimate ? Database::Value(outcome.estimate->microseconds) : Database::Value()}));
  return {};
}

Result<std::vector<Trial>> Store::select(const std::string& clauses, const Values& parameters) {
  const auto rows = TS_TRY(database_.query(
      std::string("SELECT uid, time, spec, soc, config, cache, verdict, detail, stop_reason, "
                  "samples_us, device, model, driver, toolchain, kernel_hash, tilescope, "
                  "plan_hash, phase, batch, core_counts, estimate") +
          kJoined + clauses,
      parameters));
  std::vector<Trial> trials;
  trials.reserve(rows.size());
  for (const Database::Row& row : rows) {
    auto trial = trialOf(row);
    if (!trial)
      return fail(Errc::Database, "trial {} is damaged: {}", row["uid"], trial.error().message);
    trials.push_back(std::move(*trial));
  }
  return trials;
}

Result<std::vector<Trial>> Store::trials(const TrialFilter& filter) {
  Values parameters;
  const std::string where = whereOf(filter, parameters);
  parameters.emplace_back(filter.limit);
  return named(select(where + " ORDER BY trials.id DESC LIMIT ?", parameters));
}

Result<int64_t> Store::count(const TrialFilter& filter) {
  Values parameters;
  const std::string where = whereOf(filter, parameters);
  return named(database_.number(std::string("SELECT count(*)") + kJoined + where, parameters));
}

Status Store::forEachPage(const std::function<Status(const std::vector<Trial>&)>& use) {
  constexpr const char* kNext = "SELECT coalesce(min(id), -1) FROM trials WHERE id >= ?";
  for (int64_t id = 0; (id = TS_TRY(named(database_.number(kNext, {id})))) >= 0;
       id += kIdsPerPage) {
    TS_TRY(use(TS_TRY(named(select("WHERE trials.id BETWEEN ? AND ? ORDER BY trials.id",
                                   {id, id + kIdsPerPage - 1})))));
  }
  return {};
}

Result<Store> Store::openCopy(const fs::path& path) {
  TS_TRY(openFile(path));
  auto database = Database::openCopy(path);
  const Status ready = database.and_then(migrate);
  if (!ready) return failIn(path.string(), ready.error());
  Store copy(path, std::move(*database));
  TS_TRY(copy.check());
  return copy;
}

Result<int64_t> Store::checkFile(const fs::path& path) { return TS_TRY(openCopy(path)).count(); }

Result<int64_t> Store::merge(const fs::path& other) {
  Store source = TS_TRY(openCopy(other));
  TS_TRY(checkQuickly());
  const auto countAll = [&] {
    return named(database_.number(
        "SELECT (SELECT count(*) FROM trials) + (SELECT count(*) FROM model_runs)"));
  };
  const int64_t before = TS_TRY(countAll());
  std::vector<ModelRun> runs = TS_TRY(source.modelRuns());
  std::ranges::reverse(runs);
  TS_TRY(add(runs));
  // The first trial that is new here names the merge. No other merge can bring that trial.
  std::string mergeName;
  const auto copy = [&](const Trial& trial) -> Status {
    constexpr const char* kOrigin = "SELECT origin FROM trials WHERE uid = ?";
    if (!TS_TRY(database_.query(kOrigin, {trial.id})).empty()) return {};
    if (mergeName.empty()) mergeName = trial.id;
    const auto earlier = TS_TRY(source.database_.query(kOrigin, {trial.id}));
    return insert(trial, hashOf(mergeName + earlier.at(0)["origin"]).substr(0, 16));
  };
  TS_TRY(source.forEachPage([&](const std::vector<Trial>& page) {
    return named(database_.transaction([&]() -> Status {
      for (const Trial& trial : page) TS_TRY(copy(trial));
      return {};
    }));
  }));
  return TS_TRY(countAll()) - before;
}

Result<int64_t> Store::prune(const PruneRule& rule) {
  // Days are compared as text, so one that is not on the calendar would still delete.
  if (!rule.before.empty() && !isDate(rule.before)) {
    return fail(Errc::Usage, "'{}' is not a day; write one as 2026-01-31", rule.before);
  }
  TS_TRY(named(checkPages(database_)));
  const auto deleted =
      TS_TRY(named(database_.query("DELETE FROM trials WHERE time < ? OR (? AND verdict != 'ok') "
                                   "OR (? AND uid IN (SELECT uid FROM stale_trials)) RETURNING 1",
                                   {rule.before, int64_t{rule.failed}, int64_t{rule.stale}})));
  const auto deletedRuns = TS_TRY(named(database_.query(
      "DELETE FROM model_runs WHERE time < ? OR (? AND verdict != 'ok') RETURNING 1",
      {rule.before, int64_t{rule.failed}})));
  TS_TRY(named(database_.execute(
      "DELETE FROM workloads WHERE id NOT IN (SELECT workload_id FROM trials); "
      "DELETE FROM environments WHERE id NOT IN (SELECT environment_id FROM trials); VACUUM")));
  return std::ssize(deleted) + std::ssize(deletedRuns);
}

Status Store::check() {
  TS_TRY(named(checkPages(database_)));
  if (!TS_TRY(named(database_.query("PRAGMA foreign_key_check"))).empty()) {
    return fail(Errc::Database, "{}: a trial has lost its workload or its device", path_.string());
  }
  TS_TRY(modelRuns());
  return forEachPage([](const std::vector<Trial>& /*read*/) { return Status(); });
}

Status Store::checkQuickly() {
  if (std::error_code absent; fs::file_size(path_, absent) > kQuicklyCheckedBytes) return {};
  return named(checkPages(database_));
}

}  // namespace tilescope

// The part of Store that keeps runs of whole models.

#include <nlohmann/json.hpp>

#include "store/store.h"

namespace tilescope {

Status Store::add(std::span<const ModelRun> runs) {
  return named(database_.transaction([&]() -> Status {
    for (const ModelRun& run : runs) {
      const auto median = run.outcome.medianUs();
      TS_TRY(database_.query(
          "INSERT INTO model_runs (uid, time, device, verdict, median_us, record) VALUES (?, ?, ?, "
          "?, ?, ?) ON CONFLICT (uid) DO NOTHING",
          {run.id, run.time, run.device, std::string(nameOf(run.outcome.verdict)),
           median ? Database::Value(*median) : Database::Value(), compactJson(run)}));
    }
    return {};
  }));
}

Result<std::vector<ModelRun>> Store::modelRuns(int64_t limit, const std::string& device) {
  const auto rows = TS_TRY(named(database_.query(
      "SELECT uid, record FROM model_runs WHERE ?1 IN ('', device) ORDER BY id DESC LIMIT ?2",
      {device, limit})));
  std::vector<ModelRun> runs;
  for (const Database::Row& row : rows) {
    auto run = parseJson(row["record"]).and_then(modelRunFromJson);
    if (!run)
      return fail(Errc::Database, "{}: model run {} is damaged: {}", path_.string(), row["uid"],
                  run.error().message);
    runs.push_back(std::move(*run));
  }
  return runs;
}

}  // namespace tilescope

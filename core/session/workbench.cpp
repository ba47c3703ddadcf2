#include "session/workbench.h"

#include "base/files.h"
#include "base/text.h"
#include "store/store.h"

namespace tilescope {

Workbench::Workbench(OperatorSet operators, std::filesystem::path database,
                     std::vector<std::string> workerCommand)
    : operators_(std::move(operators)),
      database_(database.empty() ? Store::defaultPath() : std::move(database)),
      runner_(std::move(workerCommand)) {}

Result<Tiling> Workbench::tile(const RunOrder& order) const {
  return operators_.tile(order.workload, TS_TRY(findSoc(order.soc)), order.config);
}

Result<SessionRun> Workbench::run(RunOrder order, const std::stop_token& stop) {
  Tiling tiling = TS_TRY(tile(order));
  const Plan plan = TS_TRY(std::move(tiling.plan));
  order.workload = tiling.workload;
  order.soc = tiling.soc.name;
  order.config = tiling.config;
  order.device = lowerCase(order.device);
  // First, so that a database that cannot be used costs no measurement.
  Store store = TS_TRY(Store::open(database_));
  const RunRequest request{order.device, order.soc,   order.workload,
                           order.config, plan.launch, {.coldCache = order.coldCache}};
  Trial trial = TS_TRY(runner_.run(request, stop));
  TS_TRY(store.add(trial));
  return SessionRun{std::move(order), planFieldsOf(plan), std::move(trial)};
}

Result<std::vector<Trial>> Workbench::history(const std::optional<Workload>& workload,
                                              int64_t limit) const {
  if (std::error_code error; !std::filesystem::exists(database_, error))
    return std::vector<Trial>();
  return TS_TRY(Store::open(database_)).trials(workload, limit);
}

std::vector<std::string> localWorkerCommand() { return {programFolder() / "tilescope-worker"}; }

std::map<std::string, int64_t> planFieldsOf(const Plan& plan) {
  std::map<std::string, int64_t> fields = {{"block_dim", plan.blockDim},
                                           {"ub_bytes", plan.ubBytes()}};
  for (const PlanField& field : plan.fields) fields[field.name] = field.value;
  return fields;
}

}  // namespace tilescope

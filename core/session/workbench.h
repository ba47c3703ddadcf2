#pragma once

#include "op/operator.h"
#include "run/runner.h"
#include "session/session.h"

namespace tilescope {

/// Plans, runs and stores. The window, the command line and replay all do so through this.
/// It may be used from several threads.
class Workbench {
 public:
  /// An empty `database` is the user's default one. Neither it nor the worker is touched until
  /// needed.
  Workbench(OperatorSet operators, std::filesystem::path database,
            std::vector<std::string> workerCommand);

  const OperatorSet& operators() const { return operators_; }
  const std::filesystem::path& database() const { return database_; }

  Result<Tiling> tile(const RunOrder& order) const;

  /// The trial is stored, whatever its verdict, before this returns. An error means none was made.
  Result<SessionRun> run(RunOrder order, const std::stop_token& stop = {});

  /// Newest first; of one workload, or of all.
  Result<std::vector<Trial>> history(const std::optional<Workload>& workload, int64_t limit) const;

  Result<std::vector<DeviceStatus>> devices() { return runner_.devices(); }

 private:
  OperatorSet operators_;
  std::filesystem::path database_;
  Runner runner_;
};

/// The worker that was built with the running program.
std::vector<std::string> localWorkerCommand();

std::map<std::string, int64_t> planFieldsOf(const Plan& plan);

}  // namespace tilescope

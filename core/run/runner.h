#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "base/subprocess.h"
#include "run/protocol.h"

namespace tilescope {

/// Runs Plans in a worker process, one request at a time. The worker starts on first use, and again
/// after it crashes, hangs or is stopped, so a bad kernel costs one trial.
class Runner {
 public:
  /// Is given what a worker printed on its standard error, such as a kernel's own output.
  using Log = std::function<void(std::string_view)>;

  /// `timeout` covers a whole trial, with its inputs and its reference, but not compiling.
  explicit Runner(std::vector<std::string> workerCommand,
                  std::chrono::milliseconds timeout = kDefaultTrialTimeout, Log log = {})
      : command_(std::move(workerCommand)), timeout_(timeout), log_(std::move(log)) {}
  ~Runner();

  Result<std::vector<DeviceStatus>> devices(const std::stop_token& stop = {});
  /// With a workload, the provenance has the hash of its kernels.
  Result<DeviceStatus> describe(const std::string& device, const std::optional<Workload>& work = {},
                                const std::stop_token& stop = {},
                                const UserKernel* kernel = nullptr);

  /// A trial for each candidate. A crash or a time-out is a trial's verdict. An error means that
  /// nothing was tried, that the worker is out of reach, or that `stop` was asked for.
  Result<std::vector<Trial>> run(const WorkerRun& request, const std::stop_token& stop = {});

  /// What goes with a request besides its line.
  struct Cargo {
    /// They follow the line.
    std::string_view bytes;
    /// Each is sent if the worker lacks it.
    std::vector<UserFile> files;
    /// Is given the bytes that come before the reply.
    std::function<void(std::string_view)> receive;
    /// Besides the time-out of a trial.
    std::chrono::milliseconds extraTime{0};
  };

  /// Any other request. The error is `Ended` if the worker or the connection ends meanwhile.
  Result<Json> exchange(std::string_view command, Json arguments, const Cargo& cargo,
                        const std::stop_token& stop);

  /// Ends the worker, so that the next request starts another.
  void replaceWorker();

 private:
  /// Starts a worker unless one runs, and makes sure that it answers.
  Status connect(const std::stop_token& stop);
  Result<Json> ask(const std::string& line, const Deadline& deadline);
  Result<std::string> readReply(Deadline deadline, const Cargo* cargo);
  Result<Json> awaitReply(const Status& sent, const Deadline& deadline,
                          const Cargo* cargo = nullptr);
  Result<Json> askWithCargo(const std::string& line, const Cargo& cargo,
                            const std::stop_token& stop);
  Status send(const UserFile& file, const std::stop_token& stop);
  Result<WorkerReply> attempt(const WorkerRun& request, const std::stop_token& stop);
  Result<std::vector<Outcome>> collectOutcomes(const WorkerRun& request,
                                               const std::stop_token& stop);

  std::vector<std::string> command_;
  std::chrono::milliseconds timeout_;
  Log log_;
  std::mutex mutex_;
  std::unique_ptr<Subprocess> worker_;
};

/// The worker that was built with the running program.
std::vector<std::string> localWorkerCommand();

}  // namespace tilescope

#pragma once

#include <memory>
#include <mutex>

#include "base/subprocess.h"
#include "run/protocol.h"

namespace tilescope {

/// Runs Plans in a worker process, one at a time. The worker starts on first use, and again after
/// it crashes, hangs or is stopped, so a bad kernel costs one trial.
class Runner {
 public:
  /// `timeout` covers a whole trial, with its inputs and its reference.
  explicit Runner(std::vector<std::string> workerCommand,
                  std::chrono::milliseconds timeout = std::chrono::minutes(2))
      : command_(std::move(workerCommand)), timeout_(timeout) {}

  Result<std::vector<DeviceStatus>> devices();

  /// A crash or a time-out is a trial's verdict. An error means that nothing was tried, or that
  /// `stop` was asked for.
  Result<Trial> run(const RunRequest& request, const std::stop_token& stop = {});

 private:
  Result<Json> ask(const std::string& line, const std::stop_token& stop);

  std::vector<std::string> command_;
  std::chrono::milliseconds timeout_;
  std::mutex mutex_;
  std::unique_ptr<Subprocess> worker_;
};

}  // namespace tilescope

#pragma once

#include <sys/types.h>

#include <chrono>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/guardian.h"
#include "base/result.h"

namespace tilescope {

/// When to give up waiting. The errors are `Timeout` and `Cancelled`.
struct Deadline {
  std::chrono::steady_clock::time_point time;
  std::stop_token stop;

  static Deadline after(std::chrono::milliseconds wait, std::stop_token stop = {}) {
    return {std::chrono::steady_clock::now() + wait, std::move(stop)};
  }
};

/// A child process that we talk to through its standard input and output. No shell is involved.
/// Destroying it kills the child.
class Subprocess {
 public:
  /// What becomes of the child's standard error.
  enum class Errors : uint8_t { PassOn, Keep };

  static Result<std::unique_ptr<Subprocess>> start(const std::vector<std::string>& command,
                                                   Errors errors = Errors::PassOn);
  /// For a compiler or a user's script, whose own children must end with it, and with us. It keeps
  /// its standard error, and cannot use the terminal.
  static Result<std::unique_ptr<Subprocess>> startTool(const std::vector<std::string>& command);

  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess();

  Status write(std::string_view bytes, const Deadline& deadline);

  /// The error is `Ended`, with how the child did, if its output closes first.
  Result<std::string> readLine(const Deadline& deadline);

  /// At least one byte, and at most `most`.
  Result<std::string> readSome(size_t most, const Deadline& deadline);
  /// Closes the child's input and returns all its output; `Ended` unless it exits with status 0.
  Result<std::string> finish(const Deadline& deadline);

  /// What was kept of the child's standard error since the last call.
  std::string takeErrors();

 private:
  explicit Subprocess(std::string program) : program_(std::move(program)) {}

  static Result<std::unique_ptr<Subprocess>> spawn(const std::vector<std::string>& command,
                                                   Errors errors,
                                                   std::unique_ptr<Guardian> guardian);
  Status await(short event, const Deadline& deadline) const;
  /// False at the end of the output.
  Result<bool> receive(const Deadline& deadline);
  Result<int> awaitExit(const Deadline& deadline);
  Failure ended(int waitStatus) const;

  std::string program_;
  std::unique_ptr<Guardian> guardian_;
  pid_t pid_ = 0;
  int socket_ = -1;
  int errors_ = -1;
  off_t errorsTaken_ = 0;
  std::string received_;
};

/// Whether a program of this name is on the PATH.
bool isOnPath(std::string_view program);

/// Runs a compiler or the like to its end, and returns what it printed on standard error. If it
/// fails, the error's message has that.
Result<std::string> runTool(const std::vector<std::string>& command, const Deadline& deadline);

}  // namespace tilescope

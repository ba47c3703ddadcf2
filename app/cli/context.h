#pragma once

#include <cmath>
#include <ostream>

#include "cli/arguments.h"
#include "measure/workbench.h"
#include "report/table.h"
#include "session/session.h"

namespace tilescope {

enum class Exit : uint8_t { Success = 0, CheckFailed = 1, BadInput = 2, Interrupted = 130 };

/// What a command works with.
class Context {
 public:
  Context(const Arguments& arguments, const OperatorSet& operators, std::ostream& out,
          std::ostream& err, std::stop_token stopToken)
      : args(arguments),
        stop(std::move(stopToken)),
        workbench(operators, arguments.database,
                  arguments.workerCommand.empty() ? localWorkerCommand() : arguments.workerCommand,
                  std::chrono::milliseconds(std::llround(arguments.timeoutSeconds * 1000))),
        out_(out),
        err_(err) {}

  /// Fails if `--output` is not in one of `formats`, or if any file that the command will write
  /// cannot be written or is one that it reads. Commands call this before they start any work.
  Status checkOutputs(const std::vector<std::string>& formats = {}) const;

  /// Opens a graph, dump folder or session under the user's flags, and passes on what it notes.
  Result<Session> open(const std::string& path, const std::string& otherGraph = {});
  /// That, for commands that need a graph.
  Result<Analysis> analyse(const std::string& path);
  /// Saves to `--session`, if given.
  Status record(Session& session) const;

  /// For `--json`; the commands print nothing else to standard output then.
  void print(const Json& document) const;
  void printLine(const Json& document) const;
  /// Printed only without `--json`.
  void say(const Message& line) const;
  void show(const std::string& block) const;
  void show(const Table& table) const;
  void show(const std::vector<Message>& lines) const;
  void write(const std::string& text) const;
  /// To standard error.
  void warn(const Message& line) const;
  void warnOf(const std::vector<Message>& lines) const;
  /// On a terminal only, in place of the last such line. `share` is from 0 to 1.
  void progress(double share, const Message& line) const;

  const Arguments& args;
  /// Ctrl-C.
  const std::stop_token stop;
  Workbench workbench;

 private:
  void clearProgress() const;

  std::ostream& out_;
  std::ostream& err_;
  mutable bool showsProgress_ = false;
};

Status applyFlags(const SettingFlags& flags, Settings& settings);

using Command = Result<Exit> (*)(Context&);

// graph_commands.cpp
Result<Exit> inspectCommand(Context& context);
Result<Exit> diffCommand(Context& context);
Result<Exit> extractCommand(Context& context);
Result<Exit> stagesCommand(Context& context);
Result<Exit> gearsCommand(Context& context);

// cut_commands.cpp
Result<Exit> partitionCommand(Context& context);
Result<Exit> explainCommand(Context& context);
Result<Exit> sweepCommand(Context& context);

// run_commands.cpp
Result<Exit> tileCommand(Context& context);
Result<Exit> runCommand(Context& context);
Result<Exit> workloadsCommand(Context& context);
Result<Exit> newKernelCommand(Context& context);

// tune_command.cpp
Result<Exit> tuneCommand(Context& context);

// session_commands.cpp
Result<Exit> replayCommand(Context& context);
Result<Exit> reportCommand(Context& context);

// profile_commands.cpp
Result<Exit> profileCommand(Context& context);
Result<Exit> estimateCommand(Context& context);

// store_commands.cpp
Result<Exit> databaseCommand(Context& context);

// help.cpp
Result<Exit> manCommand(Context& context);
Result<Exit> completionCommand(Context& context);
// device_commands.cpp
Result<Exit> devicesCommand(Context& context);
Result<Exit> socsCommand(Context& context);

}  // namespace tilescope

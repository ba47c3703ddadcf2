#pragma once

#include "cli/terminal.h"
#include "flags/syntax.h"

namespace tilescope {

enum class Exit : uint8_t { Success = 0, CheckFailed = 1, BadInput = 2, Interrupted = 130 };

/// The flags that every command takes, so that a script can pass the same ones to all.
struct CommonOptions {
  bool printsJson = false;
  api::ServiceOptions services;
  std::vector<std::filesystem::path> kernels;
  // Where a command has no use for --soc or --trust, they end here.
  std::string unusedSoc;
  bool unusedTrust = false;
};

/// What a command runs with.
struct Context {
  api::Services& services;
  const api::Monitor& monitor;
  Terminal& terminal;
  bool printsJson;
};

struct Command {
  /// Its flags fill a request, which `run` holds.
  Syntax syntax;
  std::function<Result<Exit>(const Context&)> run;
};

/// Every command, in the order of the help. Both arguments must outlive them.
std::vector<Command> makeCommands(const OperatorSet& operators, CommonOptions& common);

}  // namespace tilescope

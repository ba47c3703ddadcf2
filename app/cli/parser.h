#pragma once

#include "cli/context.h"
#include "cli/help.h"

namespace tilescope {

struct Parsed {
  /// Null if the user asked for help or the version, or for nothing.
  Command command = nullptr;
  std::string help;
};

/// Each operator's arguments become flags.
Result<Parsed> parseCommandLine(std::vector<std::string> words, const OperatorSet& operators,
                                Arguments& arguments);

std::vector<CommandInfo> describeCommands(const OperatorSet& operators);

}  // namespace tilescope

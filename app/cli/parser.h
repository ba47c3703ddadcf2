#pragma once

#include "cli/command_table.h"

namespace tilescope {

struct Parsed {
  /// Null if the user asked for help or the version, or for nothing.
  const Command* command = nullptr;
  std::string help;
};

/// Finds the command that `words` name, and reads their values into its flags.
Result<Parsed> parseCommandLine(const std::vector<std::string>& words,
                                const std::vector<Command>& commands, CommonOptions& common);

}  // namespace tilescope

#pragma once

#include "cli/command_table.h"

namespace tilescope {

/// Most work as they are in the folder of the bundled examples.
std::vector<std::string> examplesOf(const std::string& command);

/// In roff, for `man`.
std::string manualPage(const std::vector<Command>& commands);
/// For "bash" or "zsh".
std::string completionScript(const std::vector<Command>& commands, const std::string& shell);

}  // namespace tilescope

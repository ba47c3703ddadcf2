#pragma once

#include <string>
#include <vector>

namespace tilescope {

/// A command, for its help, the manual page and a shell's completion.
struct CommandInfo {
  struct Flag {
    std::string name, help;
    bool takesValue;
  };

  std::string name, help;
  std::vector<Flag> operands, flags;
};

/// Most work as they are in the folder of the bundled examples.
std::vector<std::string> examplesOf(const std::string& command);

}  // namespace tilescope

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

/// They work in the folder of the bundled examples.
std::vector<std::string> examplesOf(const std::string& command);

}  // namespace tilescope

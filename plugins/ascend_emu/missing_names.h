#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilescope::emu {

/// The names and headers of Ascend C that the emulator lacks, from the log of GCC or Clang, in the
/// order of their first use. A name that is only the kernel's own mistake is not among them.
std::vector<std::string> findMissingNames(std::string_view log);

}  // namespace tilescope::emu

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

/// Runs `script` with $TILESCOPE_PYTHON, or else the Python that came with Tilescope, or else
/// python3. More arguments may follow.
std::vector<std::string> pythonCommand(std::string_view script);

}  // namespace tilescope

#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// The node of that name; if there is none, those whose name, type, output shape or reason for
/// being dynamic holds `text`. Letter case and blanks do not count. A start of `name:`, `type:`,
/// `shape:` or `reason:` looks only there.
std::vector<NodeId> searchNodes(const Analysis& analysis, std::string_view text);

}  // namespace tilescope

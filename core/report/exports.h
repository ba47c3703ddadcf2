#pragma once

#include "op/drawing.h"
#include "report/looks.h"

namespace tilescope {

std::string svgOf(const Analysis& analysis, const Picture& picture, const Colouring& colouring);

/// One under another.
std::string svgOf(const std::vector<Drawing>& drawings, double width = 720);

/// The nodes, inside a box for each frame.
std::string dotOf(const Analysis& analysis, const std::vector<NodeId>& nodes);

/// A `ge_proto` dump of the graph as GE leaves it: each cluster moved into its frame.
Result<std::string> makeGeDump(const Analysis& analysis);

}  // namespace tilescope

#pragma once

#include "report/chart.h"
#include "report/picture.h"

namespace tilescope {

std::string svgOf(const Analysis& analysis, const Picture& picture);
std::string svgOf(const Chart& chart);

/// The nodes, inside a box for each frame.
std::string dotOf(const Analysis& analysis, const std::vector<NodeId>& nodes);

/// A `ge_proto` dump of the graph as GE leaves it: each cluster moved into its frame.
Result<std::string> geDumpOf(const Analysis& analysis);

}  // namespace tilescope

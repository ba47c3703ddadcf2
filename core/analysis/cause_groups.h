#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// Causes that are one pattern in several layers: of one kind, at one type of node, and with names
/// that differ only in their numbers. Most groups have a single cause.
struct CauseGroup {
  /// The name that they share, with * for each number.
  std::string pattern;
  /// In the order in which they were given.
  std::vector<CauseId> causes;
};

std::vector<CauseGroup> groupCauses(const Analysis& analysis, const std::vector<CauseId>& causes);

/// The description of its first cause, and how many more there are.
Message describe(const CauseGroup& group, const Analysis& analysis);

}  // namespace tilescope

#pragma once

#include "graph/binding.h"

namespace tilescope {

/// A size of a dimension at which the model cannot run.
struct RefusedSize {
  std::string dimension;
  DimRange size;
  /// Where it first goes wrong.
  NodeId node = kNone;
  /// The nearest size that works, of the few that are tried.
  std::optional<int64_t> nearest;
};

}  // namespace tilescope

#pragma once

#include "analysis/analysis.h"
#include "op/drawing.h"

namespace tilescope {

/// The clusters of the outermost graph in their order, with what crosses each seam and why.
struct CutStrip {
  Drawing drawing;
  /// By patch.
  std::vector<std::vector<NodeId>> nodes;
};

/// A cluster is as wide as its nodes, or with `timesUs`, which are by node, as its time.
CutStrip drawCutStrip(const Analysis& analysis, const std::vector<double>& timesUs = {});

}  // namespace tilescope

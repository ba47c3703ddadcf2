#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// Public figures put a launch at 15 to 21 µs. None is known for a small static subgraph; the
/// default takes GE's threshold of 4 as the point where the two break even.
struct HostCostModel {
  double dynamicNodeUs = 20;
  double staticLaunchUs = 80;
  /// How many stored model runs the two were fitted to; 0 if they were not.
  int64_t fittedRuns = 0;

  bool operator==(const HostCostModel&) const = default;
};

/// What a cut costs.
struct PartitionMetrics {
  int64_t staticClusters = 0;
  int64_t dynamicClusters = 0;
  int64_t staticNodes = 0;
  int64_t dynamicNodes = 0;
  double staticShare = 1;
  /// The size of the tensors that pass from a static or dynamic cluster to another; each counts
  /// once.
  int64_t boundaryBytes = 0;
  int64_t boundaryTensorsOfUnknownSize = 0;
  double estimatedHostUs = 0;
  double flops = 0;
  double staticFlopsShare = 1;
  /// The FLOPs rest on assumed sizes.
  bool assumesSizes = false;

  /// A graph that is static and not cut is launched once.
  int64_t staticLaunches() const {
    return staticClusters == 0 && staticNodes > 0 ? 1 : staticClusters;
  }
};

PartitionMetrics measurePartition(const Analysis& analysis, const HostCostModel& costs = {});

/// One distinct cut, and the settings that give it.
struct SweepRow {
  struct Point {
    TopoSort sort;
    int64_t threshold;
  };

  /// One of the points: the current one if it is among them, else the nearest to it.
  Analysis analysis;
  size_t binding;  ///< 0 for the current one, then those that were asked for.
  std::vector<Point> points;
  PartitionMetrics metrics;
};

struct Sweep {
  std::vector<SweepRow> rows;
  size_t current = 0;
  /// The least estimated host cost among the cuts that GE can compile. Unless the costs were
  /// fitted, it is the cut of GE's default options wherever that is within 10% of the least.
  size_t recommended = 0;
  HostCostModel costs;
  /// The best cut at GE's default threshold, if the recommended one needs another. ATC has a flag
  /// for the threshold only from CANN 9.2 on.
  std::optional<Analysis> bestAtDefaultThreshold;
};

}  // namespace tilescope

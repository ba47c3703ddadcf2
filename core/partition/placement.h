#pragma once

#include "partition/partition.h"

namespace tilescope {

/// From the clusters and the unknown graphs, fills in each node's cluster and placement, and gives
/// a reason to every dynamic node that has none yet.
void placeNodes(const PartitionModel& model, Partition& partition);

}  // namespace tilescope

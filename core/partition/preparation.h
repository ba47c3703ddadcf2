#pragma once

#include "partition/partition_model.h"

namespace tilescope {

/// Does to a lowered ONNX graph what GE does before it cuts. Identity, Dropout and dead nodes go,
/// equal nodes merge, and static reshapes are left only where an edge's two ends differ. `kept`
/// are the nodes that the user has said something about.
void prepareAsGeDoes(const Shapes& shapes, const std::set<NodeId>& kept, PartitionModel& model);

}  // namespace tilescope

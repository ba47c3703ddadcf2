#pragma once

#include <onnx/onnx_pb.h>

namespace tilescope {

/// Removes the nodes and initializers that no output needs, and what the graph says about their
/// tensors. The graph must be in normal form. Returns how many nodes went.
int64_t removeDeadNodes(onnx::GraphProto& graph);

}  // namespace tilescope

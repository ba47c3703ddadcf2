#pragma once

#include "partition/partition.h"

namespace tilescope {

/// The subgraph that GE moves a cluster into, and the PartitionedCall that it leaves in its place.
struct Frame {
  struct Input {
    TensorId tensor;
    NodeId consumer;
    size_t slot;  ///< Among the consumer's inputs, then its captures.
  };

  int32_t cluster;
  std::string subgraphName;  ///< "<unit>_sub_<n>_know", "_unknow" or "_input".
  std::string callName;
  /// One for each data edge that enters; they are not shared.
  std::vector<Input> inputs;
  /// One for each output port that is used outside.
  std::vector<TensorId> outputs;
  /// The nodes that a control edge leaves from.
  std::vector<NodeId> controlOutputs;
};

/// `data`, `netoutput` and `stage` clusters stay where they are.
bool isFramed(ClusterKind kind);

std::vector<Frame> buildFrames(const PartitionModel& model, const Partition& partition);

/// The kind that a frame's subgraph name ends in; nothing for any other name.
std::optional<ClusterKind> frameKindOf(std::string_view subgraphName);

/// What a node reads once GE has folded it: nothing, for an ONNX node that became a constant.
std::vector<TensorId> loweredInputs(const PartitionModel& model, NodeId id);

}  // namespace tilescope

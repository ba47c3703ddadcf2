#pragma once

#include "partition/partition.h"

namespace tilescope {

/// Finds the nodes that are dynamic in themselves. Like GE, which keeps them as attributes, it
/// remembers some findings from one unit and one round to the next.
class Marker {
 public:
  /// `orders` holds each subgraph's nodes, in an order that may change between calls.
  Marker(const PartitionModel& model, const PartitionOptions& options,
         const std::vector<std::vector<NodeId>>& orders, std::vector<Reason>& reasons);

  struct Findings {
    NodeId firstDynamic = kNone;
    /// A node of unknown shape that need not be dynamic, since it does without tiling.
    NodeId firstCandidate = kNone;
    NodeId badMaxShape = kNone;
  };

  /// Sets or clears the reason of each of the unit's nodes.
  Findings mark(SubgraphId unit);

  /// False if the node was forced already.
  bool force(NodeId id, const Reason& reason);
  bool isForced(NodeId id) const { return states_[id].isForced; }

  /// What building a frame does to the nodes that it takes.
  void markFramed(NodeId id, bool isUnknown);

  bool anyPassedNoTiling() const { return anyPassedNoTiling_; }

 private:
  struct State {
    bool isMarkedUnknown, isForced, skipsTiling;
    /// Why Tilescope, and not the file, marked or forced the node.
    Reason imposed;
  };

  Reason judge(NodeId id);
  bool passesNoTiling(NodeId id);

  const PartitionModel& model_;
  const PartitionOptions& options_;
  const std::vector<std::vector<NodeId>>& orders_;
  std::vector<Reason>& reasons_;
  std::vector<State> states_;
  std::vector<NodeId> candidates_;
  NodeId badMaxShape_ = kNone;
  bool anyPassedNoTiling_ = false;
};

}  // namespace tilescope

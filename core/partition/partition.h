#pragma once

#include <optional>

#include "partition/options.h"
#include "partition/partition_model.h"
#include "partition/reason.h"

namespace tilescope {

/// GE's own words: `Known` is static and `Unknown` is dynamic.
enum class ClusterKind : uint8_t { Data, Input, NetOutput, Stage, Known, Unknown };

std::string_view nameOf(ClusterKind kind);

struct Cluster {
  SubgraphId unit;
  ClusterKind kind;
  std::vector<NodeId> nodes;
};

/// Inputs, constants, outputs, nodes that GE removes and branches that are never taken are
/// `Neither`.
enum class Placement : uint8_t { Neither, Static, Dynamic };

std::string_view nameOf(Placement placement);

struct Partition {
  PartitionOptions options;
  /// Only for an untouched dump from just before GE partitions, or for GE's own cut.
  bool isExact = false;
  /// The file holds this cut; the options played no part.
  bool isRecorded = false;
  /// Unit by unit, in GE's order. Empty if nothing is cut.
  std::vector<Cluster> clusters;
  std::vector<SubgraphId> unknownGraphs;
  /// Why there are no clusters: the model has an obstacle, or GE would fail the compilation with
  /// `Cycle`, `MaxShape` or `Frames`.
  std::optional<Error> failure;
  /// A node from each cluster of a cycle, in order. With no `failure`, GE lets the cycle through.
  std::vector<NodeId> cycle;
  std::vector<Message> warnings;

  // For each node.
  std::vector<int32_t> clusterOf;  ///< kNone in a graph that is not cut.
  std::vector<Placement> placements;
  std::vector<Reason> reasons;

  /// Whether it is static or dynamic, as every count of nodes asks.
  bool runs(NodeId id) const { return placements[id] != Placement::Neither; }
  int64_t count(Placement placement) const;
  int64_t count(ClusterKind kind) const;
  /// The static share of the nodes that are static or dynamic; 1 if there are none.
  double staticShare() const;
  std::string_view fidelity() const { return isExact ? "exact" : "estimated"; }
};

/// Looks at the clusters of a unit after merging, and may have the unit cut again.
class PartitionerPass {
 public:
  struct Forcing {
    NodeId node;
    Reason reason;
  };

  virtual ~PartitionerPass() = default;

  /// The nodes to force dynamic. If any was not forced already, the unit is cut again.
  virtual std::vector<Forcing> review(const PartitionModel& model,
                                      std::span<const Cluster> clusters) const = 0;
};

/// GE's only pass: the Stack operators of one handle must be all static or all dynamic.
const PartitionerPass& stackPass();

/// Cuts as GE's dynamic-shape partitioner does.
Partition partitionGraph(const PartitionModel& model, const PartitionOptions& options,
                         const std::vector<const PartitionerPass*>& passes = {&stackPass()});

/// The cut that a dump from after partitioning holds, if it does.
std::optional<Partition> recordedPartition(const PartitionModel& model);

}  // namespace tilescope

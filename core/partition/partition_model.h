#pragma once

#include <optional>
#include <span>

#include "graph/shapes.h"
#include "partition/assumptions.h"

namespace tilescope {

/// One end of an edge, seen from the other.
struct Edge {
  NodeId node;
  bool isControl;
};

/// All that cutting needs to know of a node.
struct PartitionNode {
  std::string_view name;
  std::string_view geType;
  int64_t outputBytes = 0;
  std::optional<int64_t> controlFlowGroup;
  std::optional<int64_t> dataFlowHandle;
  int32_t inputPorts = 0;
  /// How many of GE's nodes it stands for, and so counts as towards the threshold.
  int32_t weight = 1;
  /// What it reads in place of its first input, if that is at the end of a chain of reshapes.
  TensorId firstInput = kNone;
  /// The ONNX branches that are never taken are left out.
  std::vector<SubgraphId> subgraphs;

  bool isData = false;
  bool isConstant = false;  ///< An ONNX node that folds counts.
  bool isNetOutput = false;
  /// An ONNX node that GE drops, or merges with its equal, before it cuts.
  bool isRemoved = false;
  bool isStage = false;
  bool isRefVariable = false;
  bool isMultiBatchCase = false;

  bool hasUnknownShape = false;
  bool isMarkedUnknown = false;  ///< `_is_unknown_shape`
  bool isForced = false;         ///< `_force_unknown_shape`
  bool runsOnHost = false;
  bool tilingNeedsValue = false;
  /// The value is needed for the output's shape too, so tiling on the device would not help.
  bool shapeNeedsValue = false;
  bool lacksAddressRefresh = false;

  bool isMarkedNoTiling = false;  ///< `_op_no_tiling`
  bool neverTiles = false;        ///< By its type.
  bool canSkipTiling = false;     ///< By its engine, its ranges and its producers.
  bool hasBadMaxShape = false;

  /// Data, constants and outputs are no work, so they are neither static nor dynamic.
  bool isBoundary() const { return isData || isConstant || isNetOutput; }
};

/// Lists of edges for every node, stored end to end.
class EdgeLists {
 public:
  EdgeLists() = default;
  explicit EdgeLists(const std::vector<std::vector<Edge>>& lists);
  /// Node n has the edges from `starts[n]` up to `starts[n + 1]`.
  EdgeLists(std::vector<Edge> edges, std::vector<uint32_t> starts)
      : edges_(std::move(edges)), starts_(std::move(starts)) {}

  std::span<const Edge> operator[](NodeId node) const {
    return std::span(edges_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }
  std::vector<std::vector<Edge>> unpacked() const;

 private:
  std::vector<Edge> edges_;
  std::vector<uint32_t> starts_ = {0};
};

/// Producers come data first; consumers by output port, then control, in GE's order.
struct PartitionEdges {
  EdgeLists producers, consumers;
};

/// A graph as GE's partitioner would see it. It does not depend on the options, so it is made once
/// for each binding. Nodes keep their ids. It refers to the graph and the traits, which must
/// outlive it.
struct PartitionModel {
  const Graph* graph;
  std::vector<PartitionNode> nodes;
  PartitionEdges edges;
  /// For each tensor: whether its shape is unknown, after any causes are removed.
  std::vector<bool> isUnknown;
  /// For each ONNX tensor: the one that its readers read once nodes are removed.
  std::vector<TensorId> sources;
  /// No binding, trait or assumption has changed what the file says.
  bool isAsStored = true;
  /// Why the graph cannot be cut at all, though it can be looked at.
  std::optional<Error> obstacle;
};

/// Whether an ONNX node gives other values on each run.
bool drawsRandomly(const Node& node);

class CauseMap;

/// `causes` may be null unless causes are removed, by `assumptions` or by binding a GE dump.
Result<PartitionModel> makePartitionModel(const Graph& graph, const Shapes& shapes,
                                          const TraitTable& traits, const Assumptions& assumptions,
                                          const CauseMap* causes);

/// Whether `makePartitionModel` needs the causes.
bool removesCauses(const Graph& graph, const Shapes& shapes, const Assumptions& assumptions);

}  // namespace tilescope

#include "partition/placement.h"

#include <algorithm>
#include <array>

namespace tilescope {
namespace {

using Kind = Reason::Kind;

Reason ownReason(const PartitionNode& node) {
  if (node.hasUnknownShape) return {Kind::Shape};
  if (node.isForced || node.isMarkedUnknown) return {Kind::Forced};
  if (node.runsOnHost) return {Kind::Host};
  if (node.tilingNeedsValue) return {Kind::ValueTiling};
  return {node.lacksAddressRefresh ? Kind::NoAddressRefresh : Kind::None};
}

class Placer {
 public:
  Placer(const PartitionModel& model, Partition& partition)
      : model_(model),
        graph_(*model.graph),
        partition_(partition),
        isUnknown_(graph_.subgraphs.size()) {
    for (const SubgraphId id : partition.unknownGraphs) isUnknown_[id] = true;
  }

  /// Returns a node at any depth of the subgraph that is dynamic in itself, or kNone.
  NodeId place(SubgraphId subgraph) {
    const auto& nodes = graph_.subgraphs[subgraph].nodes;
    NodeId culprit = kNone;
    for (const NodeId id : nodes) {
      if (model_.nodes[id].isRemoved) continue;
      for (const SubgraphId inner : model_.nodes[id].subgraphs) {
        if (const NodeId found = place(inner); culprit == kNone) culprit = found;
      }
      if (culprit == kNone && ownReason(model_.nodes[id])) culprit = id;
    }
    const NodeId parent = graph_.subgraphs[subgraph].parent;
    const bool blamesParent =
        culprit == kNone && parent != kNone && ownReason(model_.nodes[parent]);
    for (const NodeId id : nodes)
      placeNode(id, isUnknown_[subgraph], blamesParent ? parent : culprit);
    return culprit;
  }

  /// A link may lead to a node that need not be dynamic itself, such as an input.
  void endChains() {
    for (const Reason& reason : partition_.reasons) {
      const NodeId next = reason.because;
      if (next != kNone && !partition_.reasons[next]) {
        partition_.reasons[next] = ownReason(model_.nodes[next]);
      }
    }
  }

 private:
  void placeNode(NodeId id, bool isInUnknownGraph, NodeId culprit) {
    const int32_t cluster = partition_.clusterOf[id];
    const bool isDynamic = cluster == kNone
                               ? isInUnknownGraph
                               : partition_.clusters[cluster].kind == ClusterKind::Unknown;
    const bool isFrame = partition_.isRecorded && cluster == kNone &&
                         !partition_.clusters.empty() &&
                         model_.nodes[id].geType == "PartitionedCall";
    if (model_.nodes[id].isBoundary() || model_.nodes[id].isRemoved || isFrame) return;
    partition_.placements[id] = isDynamic ? Placement::Dynamic : Placement::Static;
    Reason& reason = partition_.reasons[id];
    if (isDynamic && !reason) reason = ownReason(model_.nodes[id]);
    if (isDynamic && !reason)
      reason = {culprit != kNone ? Kind::InDynamicGraph : Kind::Recorded, culprit};
  }

  const PartitionModel& model_;
  const Graph& graph_;
  Partition& partition_;
  std::vector<bool> isUnknown_;
};

}  // namespace

void placeNodes(const PartitionModel& model, Partition& partition) {
  const Graph& graph = *model.graph;
  partition.clusterOf.assign(graph.nodes.size(), kNone);
  partition.placements.assign(graph.nodes.size(), Placement::Neither);
  partition.reasons.resize(graph.nodes.size());
  if (partition.failure) return;
  for (int32_t index = 0; index < std::ssize(partition.clusters); ++index) {
    for (const NodeId id : partition.clusters[index].nodes) partition.clusterOf[id] = index;
  }
  Placer placer(model, partition);
  for (SubgraphId id = 0; id < std::ssize(graph.subgraphs); ++id) {
    if (graph.subgraphs[id].parent == kNone) placer.place(id);
  }
  placer.endChains();
}

int64_t Partition::count(Placement placement) const {
  return std::ranges::count(placements, placement);
}

int64_t Partition::count(ClusterKind kind) const {
  return std::ranges::count(clusters, kind, &Cluster::kind);
}

double Partition::staticShare() const {
  const auto staticNodes = static_cast<double>(count(Placement::Static));
  const double all = staticNodes + static_cast<double>(count(Placement::Dynamic));
  return all > 0 ? staticNodes / all : 1;
}

std::string_view nameOf(ClusterKind kind) {
  constexpr std::array<std::string_view, 6> kNames = {"data",  "input", "netoutput",
                                                      "stage", "known", "unknown"};
  return kNames[static_cast<size_t>(kind)];
}

std::string_view nameOf(Placement placement) {
  constexpr std::array<std::string_view, 3> kNames = {"neither", "static", "dynamic"};
  return kNames[static_cast<size_t>(placement)];
}

}  // namespace tilescope

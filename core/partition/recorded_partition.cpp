// Reads the cut back from a dump that GE wrote after partitioning.

#include <algorithm>

#include "partition/frames.h"
#include "partition/placement.h"

namespace tilescope {
namespace {

/// The subgraph that a node calls, if that is a frame.
std::optional<SubgraphId> frameCalledBy(const Graph& graph, NodeId id) {
  const Node& node = graph.nodes[id];
  if (node.type != "PartitionedCall" || node.subgraphs.size() != 1 ||
      !frameKindOf(graph.subgraphs[node.subgraphs.front()].name)) {
    return std::nullopt;
  }
  return node.subgraphs.front();
}

/// The flags inside a frame can contradict each other, so its name decides.
Cluster clusterIn(const Graph& graph, SubgraphId frame, SubgraphId unit) {
  const Subgraph& subgraph = graph.subgraphs[frame];
  Cluster cluster{unit, frameKindOf(subgraph.name).value_or(ClusterKind::Unknown)};
  for (const NodeId id : subgraph.nodes) {
    const Node& node = graph.nodes[id];
    const bool isPort = (node.type == "Data" && node.name.find("_Data_") != std::string::npos) ||
                        (node.type == "NetOutput" && node.name.ends_with("_Node_Output"));
    if (!isPort || node.name.find("_sub_") == std::string::npos) cluster.nodes.push_back(id);
  }
  return cluster;
}

/// A ref variable stays in the unit if the node that it follows does.
bool followsUnframedNode(const PartitionModel& model, NodeId id) {
  const auto producers = model.edges.producers[id];
  return model.nodes[id].isRefVariable && !producers.empty() &&
         !frameCalledBy(*model.graph, producers.front().node) &&
         std::ranges::count(producers, producers.front().node, &Edge::node) ==
             std::ssize(producers);
}

void readUnit(const PartitionModel& model, SubgraphId unit, std::vector<Cluster>& clusters) {
  // Late stages unfold the dynamic frames into their unit again.
  Cluster unfolded{unit, ClusterKind::Unknown};
  std::map<NodeId, size_t> unframed;
  for (const NodeId id : model.graph->subgraphs[unit].nodes) {
    const PartitionNode& node = model.nodes[id];
    const auto source = followsUnframedNode(model, id)
                            ? unframed.find(model.edges.producers[id].front().node)
                            : unframed.end();
    if (const auto frame = frameCalledBy(*model.graph, id)) {
      clusters.push_back(clusterIn(*model.graph, *frame, unit));
    } else if (source != unframed.end()) {
      unframed[id] = source->second;
      clusters[source->second].nodes.push_back(id);
    } else if (node.isData || node.isNetOutput || node.isStage) {
      const ClusterKind kind = node.isData ? ClusterKind::Data : ClusterKind::NetOutput;
      unframed[id] = clusters.size();
      clusters.push_back({unit, node.isStage ? ClusterKind::Stage : kind, {id}});
    } else {
      unfolded.nodes.push_back(id);
    }
  }
  if (!unfolded.nodes.empty()) clusters.push_back(std::move(unfolded));
}

}  // namespace

std::optional<Partition> recordedPartition(const PartitionModel& model) {
  const Graph& graph = *model.graph;
  if (graph.isOnnx() || graph.stage == "Before_DSP") return std::nullopt;
  Partition partition{.isExact = true, .isRecorded = true};
  const auto callsFrame = [&](NodeId id) { return frameCalledBy(graph, id).has_value(); };
  // GE cuts the root last.
  for (SubgraphId next = 1; next <= std::ssize(graph.subgraphs); ++next) {
    const auto id = static_cast<SubgraphId>(next % graph.subgraphs.size());
    const Subgraph& subgraph = graph.subgraphs[id];
    const bool isPartitioned = std::ranges::any_of(subgraph.nodes, callsFrame);
    if (isPartitioned) readUnit(model, id, partition.clusters);
    if (isPartitioned ||
        (subgraph.attributes.isTrue("_graph_unknown_flag") && !frameKindOf(subgraph.name))) {
      partition.unknownGraphs.push_back(id);
    }
  }
  std::ranges::sort(partition.unknownGraphs);
  const bool rootIsFlagged =
      !partition.unknownGraphs.empty() && partition.unknownGraphs[0] == kRoot;
  if (partition.clusters.empty() && !rootIsFlagged && graph.stage != "After_DSP")
    return std::nullopt;
  placeNodes(model, partition);
  return partition;
}

}  // namespace tilescope

#include "partition/frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/sorted.h"
#include "base/text.h"

namespace tilescope {
namespace {

constexpr auto kSuffixes =
    std::to_array<std::pair<ClusterKind, std::string_view>>({{ClusterKind::Known, "know"},
                                                             {ClusterKind::Unknown, "unknow"},
                                                             {ClusterKind::Input, "input"}});

std::string_view suffixOf(ClusterKind kind) {
  const auto* found =
      std::ranges::find(kSuffixes, kind, [](const auto& entry) { return entry.first; });
  return found != kSuffixes.end() ? found->second : "";
}

}  // namespace

bool isFramed(ClusterKind kind) { return !suffixOf(kind).empty(); }

std::optional<ClusterKind> frameKindOf(std::string_view subgraphName) {
  const size_t start = subgraphName.rfind("_sub_");
  if (start == std::string_view::npos) return std::nullopt;
  const auto parts = splitAt(subgraphName.substr(start + 5), "_");
  for (const auto& [kind, suffix] : kSuffixes) {
    if (parts.size() == 2 && parseInteger(parts[0]) && parts[1] == suffix) return kind;
  }
  return std::nullopt;
}

std::vector<TensorId> loweredInputs(const PartitionModel& model, NodeId id) {
  const PartitionNode& facts = model.nodes[id];
  if (facts.isRemoved || (model.graph->isOnnx() && facts.isConstant)) return {};
  const Node& node = model.graph->nodes[id];
  std::vector<TensorId> inputs = node.inputs;
  inputs.insert(inputs.end(), node.captures.begin(), node.captures.end());
  if (facts.firstInput != kNone) inputs.front() = facts.firstInput;
  for (TensorId& input : inputs) {
    if (input != kNone && !model.sources.empty()) input = model.sources[input];
  }
  return inputs;
}

std::vector<Frame> buildFrames(const PartitionModel& model, const Partition& partition) {
  const Graph& graph = *model.graph;
  std::vector<Frame> frames;
  std::vector<int32_t> frameOf(partition.clusters.size(), kNone);
  std::map<SubgraphId, int> counts;
  for (int32_t index = 0; index < std::ssize(partition.clusters); ++index) {
    const Cluster& cluster = partition.clusters[index];
    if (!isFramed(cluster.kind)) continue;
    const int number = counts[cluster.unit]++;
    const std::string name = fmt::format("{}_sub_{}_{}", graph.subgraphs[cluster.unit].name, number,
                                         suffixOf(cluster.kind));
    frameOf[index] = static_cast<int32_t>(frames.size());
    frames.push_back({index, name, fmt::format("{}_PartitionedCall_{}", name, number)});
  }

  const auto frameAround = [&](NodeId id) {
    const int32_t cluster = partition.clusterOf[id];
    return cluster != kNone && frameOf[cluster] != kNone ? &frames[frameOf[cluster]] : nullptr;
  };
  for (const Cluster& cluster : partition.clusters) {
    for (const NodeId id : cluster.nodes) {
      Frame* here = frameAround(id);
      const auto inputs = loweredInputs(model, id);
      for (size_t slot = 0; slot < inputs.size(); ++slot) {
        Frame* there =
            inputs[slot] != kNone ? frameAround(graph.tensors[inputs[slot]].producer) : here;
        if (there == here) continue;
        if (here != nullptr) here->inputs.push_back({inputs[slot], id, slot});
        if (there != nullptr) there->outputs.push_back(inputs[slot]);
      }
      for (const NodeId producer : graph.nodes[id].controlInputs) {
        Frame* there = frameAround(producer);
        if (there != here && there != nullptr) there->controlOutputs.push_back(producer);
      }
    }
  }
  for (Frame& frame : frames) {
    sortUnique(frame.outputs);
    sortUnique(frame.controlOutputs);
  }
  return frames;
}

}  // namespace tilescope

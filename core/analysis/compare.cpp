#include "analysis/partition_diff.h"

#include <algorithm>

#include "analysis/compare.h"
#include "base/hash.h"

namespace tilescope {
namespace {

Message placeOf(const Analysis& analysis, NodeId id) {
  const Partition& partition = analysis.partition();
  const int32_t index = partition.clusterOf[id];
  if (index == kNone) return {"no cluster ({})", nameOf(partition.placements[id])};
  const Cluster& cluster = partition.clusters[index];
  return {"cluster {} ({}, size {})", index, nameOf(cluster.kind), cluster.nodes.size()};
}

/// Pairs each of our clusters with the one of GE's that shares most nodes, each at most once.
std::map<int32_t, int32_t> pairClusters(const Partition& ours, const Partition& ges,
                                        const std::vector<NodePair>& nodes) {
  std::map<std::pair<int32_t, int32_t>, int64_t> shared;
  for (const auto& [mine, theirs] : nodes) ++shared[{ours.clusterOf[mine], ges.clusterOf[theirs]}];
  std::vector<std::pair<std::pair<int32_t, int32_t>, int64_t>> largest(shared.begin(),
                                                                       shared.end());
  std::ranges::stable_sort(largest, std::greater(), [](const auto& entry) { return entry.second; });
  std::map<int32_t, int32_t> pairs = {{kNone, kNone}};
  std::set<int32_t> taken = {kNone};
  for (const auto& [pair, count] : largest) {
    if (pairs.contains(pair.first) || taken.contains(pair.second)) continue;
    if (ours.clusters[pair.first].kind != ges.clusters[pair.second].kind) continue;
    pairs.insert(pair);
    taken.insert(pair.second);
  }
  return pairs;
}

}  // namespace

PartitionDiff diffPartitions(const Analysis& before, const Analysis& after) {
  PartitionDiff diff{diffGraphs(before.graph(), before.shapes(), after.graph(), after.shapes())};
  if (before.partition().failure || after.partition().failure) return diff;
  for (const NodePair& pair : diff.graph.kept) {
    const bool was = before.partition().placements[pair.before] == Placement::Dynamic;
    const bool is = after.partition().placements[pair.after] == Placement::Dynamic;
    if (was != is) (is ? diff.turnedDynamic : diff.turnedStatic).push_back(pair);
  }
  return diff;
}

Result<std::vector<ClusterDifference>> checkAgainstGe(const Analysis& ours, const Analysis& ges) {
  if (!ges.partition().isRecorded) {
    return fail(Errc::NoRecordedPartition,
                "it does not hold GE's own cut; give the After_DSP dump");
  }
  const GraphDiff diff = diffGraphs(ours.graph(), ours.shapes(), ges.graph(), ges.shapes());
  const Partition& mine = ours.partition();
  const Partition& theirs = ges.partition();
  const auto pairs = pairClusters(mine, theirs, diff.kept);
  std::vector<ClusterDifference> differences;
  for (const auto& [id, twin] : diff.kept) {
    const auto paired = pairs.find(mine.clusterOf[id]);
    // Dumps do not always flag the subgraphs of If and While, so only the root's flag is compared.
    const bool isPlacedAlike =
        ours.graph().nodes[id].owner != kRoot || mine.placements[id] == theirs.placements[twin];
    if (paired != pairs.end() && paired->second == theirs.clusterOf[twin] && isPlacedAlike)
      continue;
    differences.push_back({ours.graph().pathOf(id),
                           {"we put it in {}, GE in {}", placeOf(ours, id), placeOf(ges, twin)}});
  }
  for (const NodeId id : diff.removed) {
    if (mine.clusterOf[id] != kNone)
      differences.push_back({ours.graph().pathOf(id), "GE's dump lacks it"});
  }
  for (const NodeId id : diff.added) {
    if (theirs.clusterOf[id] != kNone)
      differences.push_back({ges.graph().nodes[id].name, "only GE's dump has it"});
  }
  return differences;
}

std::string partitionFingerprint(const Partition& partition) {
  std::vector<int32_t> numbers = {partition.failure ? 1 : 0, partition.cycle.empty() ? 0 : 1};
  std::vector<NodeId> firstNodes(partition.clusters.size(), kNone);
  for (NodeId id = 0; id < std::ssize(partition.clusterOf); ++id) {
    const int32_t cluster = partition.clusterOf[id];
    if (cluster != kNone && firstNodes[cluster] == kNone) firstNodes[cluster] = id;
    numbers.push_back(cluster != kNone ? firstNodes[cluster] : kNone);
    numbers.push_back(static_cast<int32_t>(partition.placements[id]));
  }
  return hashOf({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(int32_t)});
}

std::string partitionDigest(const Graph& graph, const Partition& partition) {
  std::string text(partition.failure ? nameOf(partition.failure->code) : "");
  const auto add = [&](std::string_view word) { text.append(word).push_back('\0'); };
  for (const Cluster& cluster : partition.clusters) {
    std::set<std::string_view> names;
    for (const NodeId id : cluster.nodes) names.insert(graph.nodes[id].name);
    add(nameOf(cluster.kind));
    std::ranges::for_each(names, add);
    text.push_back('\n');
  }
  for (const SubgraphId id : partition.unknownGraphs) add(graph.subgraphs[id].name);
  return hashOf(text);
}

}  // namespace tilescope

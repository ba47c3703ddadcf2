#include "report/cut_strip.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/work.h"
#include "base/text.h"

namespace tilescope {
namespace {

/// Of the strip's width, between two seams that are labelled.
constexpr double kLeastSeamGap = 0.02;

struct Stretch {
  int32_t cluster;
  bool isStatic;
  std::vector<NodeId> nodes;
};

/// A graph that GE does not cut is one stretch.
std::vector<Stretch> stretchesOf(const Analysis& analysis) {
  const Partition& partition = analysis.partition();
  std::vector<Stretch> stretches;
  for (int32_t index = 0; index < std::ssize(partition.clusters); ++index) {
    const Cluster& cluster = partition.clusters[index];
    if (cluster.kind >= ClusterKind::Known && cluster.unit == kRoot)
      stretches.push_back({index, cluster.kind == ClusterKind::Known, cluster.nodes});
  }
  if (!stretches.empty() || partition.failure) return stretches;
  Stretch whole{kNone, partition.count(Placement::Dynamic) == 0};
  std::ranges::copy_if(analysis.graph().subgraphs[kRoot].nodes, std::back_inserter(whole.nodes),
                       [&](NodeId id) { return partition.runs(id); });
  return {whole};
}

/// The root cause that most of the nodes have; empty if none has one.
std::string commonestCause(const Analysis& analysis, const std::vector<NodeId>& nodes) {
  const CauseMap& causes = analysis.causes();
  std::map<CauseSets::Id, int64_t> counts;
  for (const NodeId id : nodes) ++counts[causes.ofNode(id)];
  counts.erase(CauseSets::kEmpty);
  if (counts.empty()) return {};
  const auto commonest =
      std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
  std::vector<std::string> names;
  for (const CauseId id : causes.sets().expand(commonest->first))
    names.push_back(causes.all()[id].name);
  return listText(names, 2);
}

/// What it reads from other clusters that run.
double bytesInto(const Analysis& analysis, const Stretch& stretch,
                 const std::vector<double>& bytes) {
  const Graph& graph = analysis.graph();
  const Partition& partition = analysis.partition();
  std::set<TensorId> crossing;
  for (const NodeId id : stretch.nodes) {
    for (const TensorId input : graph.nodes[id].inputs) {
      const NodeId producer = input != kNone ? graph.tensors[input].producer : id;
      if (partition.clusterOf[producer] != stretch.cluster && partition.runs(producer))
        crossing.insert(input);
    }
  }
  return std::accumulate(crossing.begin(), crossing.end(), 0.0,
                         [&](double sum, TensorId id) { return sum + bytes[id]; });
}

}  // namespace

CutStrip drawCutStrip(const Analysis& analysis, const std::vector<double>& timesUs) {
  std::vector<Stretch> stretches = stretchesOf(analysis);
  const bool isByTime = std::ranges::any_of(timesUs, [](double time) { return time > 0; });
  std::vector<double> weights;
  for (const Stretch& stretch : stretches) {
    weights.push_back(
        std::accumulate(stretch.nodes.begin(), stretch.nodes.end(), 0.0,
                        [&](double sum, NodeId id) { return sum + (isByTime ? timesUs[id] : 1); }));
  }
  // The smallest must still show.
  const double least = std::max(std::reduce(weights.begin(), weights.end()), 1.0) / 60;
  for (double& weight : weights) weight = std::max(weight, least);
  const double total = std::reduce(weights.begin(), weights.end());

  const std::vector<double> bytes = countTensorBytes(analysis.graph(), analysis.shapes());
  CutStrip strip{
      {.title = isByTime ? Message("The clusters in their order, as wide as their imported time")
                         : Message("The clusters in their order, as wide as their nodes"),
       .height = 22}};
  double left = 0;
  std::string lastCause;
  for (size_t i = 0; i < stretches.size(); ++i) {
    Stretch& stretch = stretches[i];
    const std::string own = stretch.isStatic ? "" : commonestCause(analysis, stretch.nodes);
    const std::string cause = own.empty() ? lastCause : own;
    lastCause = own;
    const double crossingBytes = bytesInto(analysis, stretch, bytes);
    const std::string crossing = amountText(crossingBytes, "B");
    const std::string name =
        stretch.cluster == kNone
            ? Message("One graph, which GE does not cut").text()
            : fmt::format("{}{}", stretch.isStatic ? 'S' : 'D', stretch.cluster);
    const Message tip =
        stretch.isStatic ? Message("{}: {} static nodes, which take about {} from other clusters",
                                   name, stretch.nodes.size(), crossing)
                         : Message("{}: {} dynamic nodes, which take about {} from other clusters",
                                   name, stretch.nodes.size(), crossing);
    strip.drawing.patches.push_back(
        {left, 0, weights[i] / total, 1,
         stretch.isStatic ? Drawing::Tone::Blue : Drawing::Tone::Orange, 0.45, name,
         own.empty() ? tip : Message("{}. Dynamic because of {}", tip, own)});
    const auto& seams = strip.drawing.x.ticks;
    const bool hasRoom = seams.empty() || left - seams.back().at > kLeastSeamGap;
    if (i > 0 && hasRoom && (crossingBytes > 0 || !cause.empty()))
      strip.drawing.x.ticks.push_back({left, cause.empty() ? crossing
                                             : crossingBytes > 0
                                                 ? fmt::format("{}, {}", cause, crossing)
                                                 : cause});
    left += weights[i] / total;
    strip.nodes.push_back(std::move(stretch.nodes));
  }
  return strip;
}

}  // namespace tilescope

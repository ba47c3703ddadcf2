// The top level of a cut: which graphs are units, which of them are cut, and what is flagged.

#include "partition/partition.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "partition/frames.h"
#include "partition/marking.h"
#include "partition/merging.h"
#include "partition/ordering.h"
#include "partition/placement.h"

namespace tilescope {
namespace {

using Kind = Reason::Kind;

bool blocksHostScheduling(const PartitionNode& node) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"PartitionedCall", "Case", "If", "While", "StreamActive", "StreamSwitch", "StreamMerge",
       "Enter", "RefEnter", "NextIteration", "RefNextIteration"});
  return !node.subgraphs.empty() || std::ranges::count(kTypes, node.geType) > 0;
}

std::vector<std::vector<NodeId>> fileOrders(const PartitionModel& model) {
  std::vector<std::vector<NodeId>> orders;
  for (const Subgraph& subgraph : model.graph->subgraphs) {
    std::erase_if(orders.emplace_back(subgraph.nodes),
                  [&](NodeId id) { return model.nodes[id].isRemoved; });
  }
  return orders;
}

class Partitioner {
 public:
  Partitioner(const PartitionModel& model, const PartitionOptions& options,
              const std::vector<const PartitionerPass*>& passes)
      : model_(model),
        graph_(*model.graph),
        passes_(passes),
        result_{.options = options,
                .isExact = model.isAsStored && graph_.stage == "Before_DSP",
                .reasons = std::vector<Reason>(graph_.nodes.size())},
        orders_(fileOrders(model)),
        marker_(model, result_.options, orders_, result_.reasons) {}

  Partition run() && {
    const PartitionOptions& options = result_.options;
    const bool isByOption = options.hostExec || options.staticOpsLowerLimit == -1;
    if (model_.obstacle) {
      result_.failure = model_.obstacle;
    } else if (isByOption || hasOnlyUnknownInputs()) {
      isUnknown_.assign(isUnknown_.size(), true);
      if (isByOption) std::ranges::fill(result_.reasons, Reason{Kind::AllDynamicOption});
    } else {
      for (const SubgraphId unit : units()) {
        if (!result_.failure) partitionUnit(unit);
      }
    }
    if (result_.failure) result_.clusters.clear();
    for (SubgraphId id = 0; id < std::ssize(isUnknown_) && !result_.failure; ++id) {
      if (isUnknown_[id]) result_.unknownGraphs.push_back(id);
    }
    placeNodes(model_, result_);
    return std::move(result_);
  }

 private:
  bool has(SubgraphId id, std::string_view attribute) const {
    return graph_.subgraphs[id].attributes.isTrue(attribute);
  }

  bool hasOnlyUnknownInputs() const {
    const auto isPort = [&](NodeId id) {
      return model_.nodes[id].isData || model_.nodes[id].isNetOutput;
    };
    const auto isUnknown = [&](NodeId id) { return model_.nodes[id].hasUnknownShape; };
    return std::ranges::all_of(orders_[kRoot], isPort) &&
           std::ranges::any_of(orders_[kRoot], isUnknown);
  }

  std::vector<SubgraphId> units() const {
    std::vector<SubgraphId> branches;
    std::vector<SubgraphId> stages;
    for (const NodeId id : orders_[kRoot]) {
      const PartitionNode& node = model_.nodes[id];
      if (node.isMultiBatchCase) std::ranges::copy(node.subgraphs, std::back_inserter(branches));
      if (node.geType == "PartitionedCall" && !node.subgraphs.empty())
        stages.push_back(node.subgraphs[0]);
    }
    if (!has(kRoot, "_enable_dynamic_batch")) branches.clear();
    if (!has(kRoot, "_pipeline_partitioned")) stages = {kRoot};
    branches.insert(branches.end(), stages.begin(), stages.end());
    return branches;
  }

  bool hasGearedSubgraph() const {
    return std::ranges::any_of(graph_.nodes, [](const Node& node) {
      return node.owner != kRoot && node.type == "Data" &&
             node.attributes.find("_op_multi_dims_input_dims") != nullptr;
    });
  }

  std::optional<Marker::Findings> mark(SubgraphId unit) {
    const Marker::Findings findings = marker_.mark(unit);
    if (findings.badMaxShape != kNone) {
      result_.failure = {Errc::MaxShape,
                         {"GE would fail: _op_max_shape of {} does not match its outputs",
                          graph_.pathOf(findings.badMaxShape)}};
      return std::nullopt;
    }
    for (const NodeId id : orders_[unit]) {
      hostSchedulingIsBlocked_ |= result_.options.hostSchedulingMaxThreshold > 0 &&
                                  !result_.reasons[id] && blocksHostScheduling(model_.nodes[id]);
    }
    return findings;
  }

  void partitionUnit(SubgraphId unit) {
    if (has(unit, "_no_need_dynamic_shape_partition")) return;
    const auto findings = mark(unit);
    if (!findings) return;
    if (findings->firstDynamic == kNone &&
        (findings->firstCandidate == kNone || marker_.anyPassedNoTiling() ||
         (unit == kRoot && hasGearedSubgraph()))) {
      return keepStatic(unit);
    }
    staticNodesInARow_ = 0;
    isUnknown_[unit] = true;
    if (!has(unit, "_single_op_scene")) {
      moveControlEdgesOffConstants();
      formClusters(unit, findings->firstDynamic != kNone ? findings->firstDynamic
                                                         : findings->firstCandidate);
    }
    if (unit == kRoot) flagSubgraphsOf(kRoot);
  }

  void keepStatic(SubgraphId unit) {
    staticNodesInARow_ += std::ssize(orders_[unit]);
    if (hostSchedulingIsBlocked_ ||
        staticNodesInARow_ >= result_.options.hostSchedulingMaxThreshold)
      return;
    isUnknown_[unit] = true;
    for (const NodeId id : orders_[unit]) result_.reasons[id] = {Kind::HostScheduling};
  }

  void sort(SubgraphId id) {
    orders_[id] = orderNodes(model_, edges(), orders_[id], result_.options, positions_);
  }

  void formClusters(SubgraphId unit, NodeId culprit) {
    while (true) {
      sort(unit);
      ClusterGraph merging(model_, edges(), orders_[unit], result_.reasons, positions_);
      const MergeOutcome outcome =
          mergeClusters(merging, model_, orders_[unit], result_.options, culprit);
      if (outcome != MergeOutcome::Done) return giveUp(outcome, merging);
      std::vector<Cluster> clusters = merging.result(unit);
      if (!anyPassRestarts(clusters)) return accept(merging, std::move(clusters));
      // Sorting the root sorts every subgraph, which matters only to marking again.
      for (SubgraphId id = kRoot + 1; unit == kRoot && id < std::ssize(orders_); ++id) sort(id);
      if (!mark(unit)) return;
    }
  }

  bool anyPassRestarts(const std::vector<Cluster>& clusters) {
    bool restarts = false;
    for (const PartitionerPass* pass : passes_) {
      for (const auto& [node, reason] : pass->review(model_, clusters))
        restarts |= marker_.force(node, reason);
    }
    return restarts;
  }

  void accept(ClusterGraph& merging, std::vector<Cluster> clusters) {
    bool isRisky = merging.dissolveEmptiedStages();
    if (result_.cycle.empty()) {
      result_.cycle = merging.findCycle();
      if (!result_.cycle.empty()) {
        result_.warnings.emplace_back("GE does not notice that these clusters form a cycle: {}",
                                      cycleText());
      }
    }
    for (Cluster& cluster : clusters) {
      for (const NodeId id : cluster.nodes) {
        if (isFramed(cluster.kind)) marker_.markFramed(id, cluster.kind == ClusterKind::Unknown);
        isRisky |= model_.nodes[id].isNetOutput && cluster.nodes.size() > 1;
      }
      result_.clusters.push_back(std::move(cluster));
    }
    if (isRisky) result_.warnings.emplace_back("an output or a stage was merged, so GE may fail");
  }

  std::string cycleText() const {
    std::vector<std::string> names;
    for (const NodeId id : result_.cycle) names.push_back(graph_.nodes[id].name);
    names.push_back(names.front());
    return join(names, " -> ");
  }

  void giveUp(MergeOutcome outcome, ClusterGraph& merging) {
    if (outcome == MergeOutcome::BadFrames) {
      result_.failure = {Errc::Frames,
                         "GE would fail: stable_rdfs joins constants that hold ref variables"};
      return;
    }
    result_.cycle = merging.findCycle();
    result_.failure = {
        Errc::Cycle,
        {"GE would fail: merging leaves a cycle among the clusters of {}; try another {}",
         cycleText(), RequestField{"topo-sort"}}};
  }

  const PartitionEdges& edges() const { return movedEdges_ ? *movedEdges_ : model_.edges; }

  /// In every subgraph, a constant's incoming control edges go to its consumers instead.
  void moveControlEdgesOffConstants() {
    const auto isControlled = [&](NodeId id) {
      return model_.nodes[id].isConstant &&
             std::ranges::any_of(edges().producers[id], &Edge::isControl);
    };
    const auto subgraphs = std::span(orders_).subspan(1);
    const auto hasAny = [&](const auto& nodes) { return std::ranges::any_of(nodes, isControlled); };
    if (std::ranges::none_of(subgraphs, hasAny)) return;
    auto producers = edges().producers.unpacked();
    auto consumers = edges().consumers.unpacked();
    const auto controlEdgeTo = [](NodeId id) {
      return [id](const Edge& edge) { return edge.isControl && edge.node == id; };
    };
    for (const auto& nodes : subgraphs) {
      for (const NodeId id : nodes) {
        if (!model_.nodes[id].isConstant) continue;
        for (const Edge& from : producers[id]) {
          if (!from.isControl) continue;
          std::erase_if(consumers[from.node], controlEdgeTo(id));
          for (const Edge& to : consumers[id]) {
            if (std::ranges::any_of(producers[to.node], controlEdgeTo(from.node))) continue;
            producers[to.node].push_back({from.node, true});
            consumers[from.node].push_back({to.node, true});
          }
        }
        std::erase_if(producers[id], [](const Edge& edge) { return edge.isControl; });
      }
    }
    movedEdges_ = {EdgeLists(producers), EdgeLists(consumers)};
  }

  /// Returns whether the subgraph holds a node of unknown shape, at any depth.
  bool flagSubgraphsOf(SubgraphId subgraph) {
    bool holdsUnknownShape = false;
    for (const NodeId id : orders_[subgraph]) {
      const PartitionNode& node = model_.nodes[id];
      holdsUnknownShape |= node.hasUnknownShape;
      if (subgraph != kRoot && (node.runsOnHost || marker_.isForced(id)))
        isUnknown_[subgraph] = true;
      for (const SubgraphId inner : node.subgraphs) {
        const bool innerIsUnknown = flagSubgraphsOf(inner);
        holdsUnknownShape |= innerIsUnknown;
        if (innerIsUnknown || (node.geType == "PartitionedCall" && node.hasUnknownShape)) {
          isUnknown_[inner] = true;
        }
      }
    }
    return holdsUnknownShape;
  }

  const PartitionModel& model_;
  const Graph& graph_;
  const std::vector<const PartitionerPass*>& passes_;
  Partition result_;
  std::vector<std::vector<NodeId>> orders_;
  Marker marker_;
  std::optional<PartitionEdges> movedEdges_;
  std::vector<bool> isUnknown_ = std::vector<bool>(graph_.subgraphs.size());
  std::vector<int32_t> positions_ = std::vector<int32_t>(graph_.nodes.size());
  int64_t staticNodesInARow_ = 0;
  bool hostSchedulingIsBlocked_ = false;
};

}  // namespace

Partition partitionGraph(const PartitionModel& model, const PartitionOptions& options,
                         const std::vector<const PartitionerPass*>& passes) {
  return Partitioner(model, options, passes).run();
}

}  // namespace tilescope

#include "partition/merging.h"

#include <algorithm>

namespace tilescope {
namespace {

using Id = ClusterGraph::Id;
using Ids = std::vector<Id>;
using enum ClusterKind;

class Merger {
 public:
  Merger(ClusterGraph& clusters, const PartitionOptions& options, NodeId culprit)
      : clusters_(clusters), limit_(options.staticOpsLowerLimit), culprit_(culprit) {}

  void mergeControlFlow(const PartitionModel& model, const std::vector<NodeId>& order) {
    std::map<int64_t, std::vector<int32_t>> groups;
    for (int32_t position = 0; position < std::ssize(order); ++position) {
      if (const auto group = model.nodes[order[position]].controlFlowGroup) {
        groups[*group].push_back(position);
      }
    }
    for (const auto& [value, members] : groups) {
      // Only a stage cluster refuses to merge, so one pass usually joins the whole group.
      bool isJoined = false;
      for (size_t i = 0; i < members.size() && !isJoined; ++i) {
        isJoined = true;
        for (size_t j = i + 1; j < members.size(); ++j) {
          const Id earlier = clusters_.holderOf(members[i]);
          const Id later = clusters_.holderOf(members[j]);
          if (earlier != later) clusters_.pathMerge(later, earlier, false);
          isJoined &= clusters_.holderOf(members[i]) == clusters_.holderOf(members[j]);
        }
      }
    }
  }

  MergeOutcome mergeByRank(bool knownFirst) {
    if (!knownFirst) {
      const auto ranked = clusters_.rerank();
      if (!ranked) return MergeOutcome::Cycle;
      mergeDynamicPaths(ofKinds(*ranked, Unknown, Unknown));
    }
    auto ranked = clusters_.rerank();
    if (!ranked) return MergeOutcome::Cycle;
    const Ids staticOnes = ofKinds(*ranked, Known, Input);
    sweep(staticOnes, Known);
    if (knownFirst) demoteSmall();
    joinAll(ofKinds(staticOnes, Input, Input));
    if (!knownFirst) demoteSmall();
    ranked = clusters_.rerank();
    if (!ranked) return MergeOutcome::Cycle;
    sweep(ofKinds(*ranked, Unknown, Unknown), Unknown);
    return MergeOutcome::Done;
  }

  /// For `stable_rdfs`: joins runs of the node order, whatever the edges.
  MergeOutcome mergeRuns(const PartitionModel& model, const std::vector<NodeId>& order) {
    Ids sequence = ofKinds(clusters_.all(), Known, Unknown);
    std::erase_if(sequence, [&](Id id) { return clusters_.refVariableSource(id) != kNone; });
    for (const Ids& run : runsOf(sequence)) {
      const bool isLoneLast = run.size() == 1 && run.back() == sequence.back();
      int32_t size = 0;
      for (const Id id : run) size += model.nodes[order[id]].weight;
      if (clusters_[run.front()].kind != Known || size >= limit_ || (isLoneLast && size == 1))
        continue;
      demote(run, size);
    }
    for (const Ids& run : runsOf(sequence)) joinAll(run);

    Ids variables = clusters_.all();
    std::erase_if(variables, [&](Id id) { return clusters_.refVariableSource(id) == kNone; });
    for (const Id id : variables) {
      clusters_.neighbours(id, LinkTable::kIns, neighbours_);
      const Id source = neighbours_.empty() ? id : clusters_.holderOf(neighbours_.front());
      if (source != id) clusters_.absorb(source, id, {Reason::Kind::RefVariable});
    }

    const Ids inputs = ofKinds(clusters_.all(), Input, Input);
    const auto isSingle = [&](Id id) { return id == inputs.front() || clusters_[id].size == 1; };
    if (!std::ranges::all_of(inputs, isSingle)) return MergeOutcome::BadFrames;
    joinAll(inputs);
    return MergeOutcome::Done;
  }

 private:
  Ids ofKinds(Ids ids, ClusterKind first, ClusterKind second) const {
    std::erase_if(ids, [&](Id id) {
      return !clusters_.isLive(id) || (clusters_[id].kind != first && clusters_[id].kind != second);
    });
    return ids;
  }

  std::vector<Ids> runsOf(const Ids& sequence) const {
    std::vector<Ids> runs;
    for (const Id id : sequence) {
      if (runs.empty() || clusters_[runs.back().back()].kind != clusters_[id].kind)
        runs.emplace_back();
      runs.back().push_back(id);
    }
    return runs;
  }

  void joinAll(const Ids& ids) {
    for (size_t i = 1; i < ids.size(); ++i) clusters_.absorb(ids.front(), ids[i]);
  }

  void mergeDynamicPaths(const Ids& dynamicOnes) {
    for (const Id a : dynamicOnes) {
      clusters_.neighbours(a, LinkTable::kIns, neighbours_);
      for (const Id b : neighbours_) {
        if (clusters_.isLive(b) && clusters_[b].kind == Unknown) clusters_.pathMerge(a, b, true);
      }
    }
  }

  void sweep(const Ids& ids, ClusterKind kind) {
    for (const Id a : ids) {
      if (const Id source = clusters_.refVariableSource(a); source != kNone) {
        clusters_.absorb(source, a, {Reason::Kind::RefVariable});
        continue;
      }
      clusters_.neighbours(a, LinkTable::kIns, neighbours_);
      for (const Id b : neighbours_) {
        if (clusters_[b].kind == kind) clusters_.safeMerge(a, b);
      }
    }
  }

  void demoteSmall() {
    for (const Id id : ofKinds(clusters_.all(), Known, Known)) {
      if (clusters_[id].size < limit_) demote({id}, clusters_[id].size);
    }
  }

  void demote(const Ids& ids, int32_t size) {
    Reason why{.kind = Reason::Kind::SmallCluster, .size = size};
    for (const Id id : ids) {
      if (why.because == kNone) why.because = clusters_.adjacentDynamicNode(id);
    }
    if (why.because == kNone) why.because = culprit_;
    for (const Id id : ids) clusters_.demote(id, why);
  }

  ClusterGraph& clusters_;
  int64_t limit_;
  NodeId culprit_;
  Ids neighbours_;
};

}  // namespace

MergeOutcome mergeClusters(ClusterGraph& clusters, const PartitionModel& model,
                           const std::vector<NodeId>& order, const PartitionOptions& options,
                           NodeId culprit) {
  Merger merger(clusters, options, culprit);
  merger.mergeControlFlow(model, order);
  if (options.topoSort == TopoSort::StableRdfs) return merger.mergeRuns(model, order);
  return merger.mergeByRank(options.mergeKnownFirst);
}

}  // namespace tilescope

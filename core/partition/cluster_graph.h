#pragma once

#include "partition/link_table.h"
#include "partition/partition.h"

namespace tilescope {

/// The clusters of one unit while they merge. A cluster's id is the position of the node that it
/// started as.
class ClusterGraph {
 public:
  using Id = int32_t;

  struct State {
    ClusterKind kind;
    int32_t lo, hi;  ///< The ranks that it spans.
    int32_t size = 1;
    /// For a dynamic cluster, an earlier dynamic node that reasons can lead to.
    NodeId witness = kNone;
  };

  /// Merging gives a reason to each node that it makes dynamic.
  ClusterGraph(const PartitionModel& model, const PartitionEdges& edges,
               const std::vector<NodeId>& order, std::vector<Reason>& reasons,
               std::vector<int32_t>& positions);

  const State& operator[](Id id) const { return states_[id]; }
  bool isLive(Id id) const { return absorbedBy_[id] == id; }
  /// The cluster that now holds the node at this position.
  Id holderOf(int32_t position);
  /// The live clusters, by their earliest node.
  std::vector<Id> all();
  /// In GE's order.
  void neighbours(Id id, LinkTable::Side side, std::vector<Id>& ids);
  /// The in-neighbour of a ref variable that has exactly one; otherwise kNone.
  Id refVariableSource(Id id);
  /// A node that borders on the cluster, and is dynamic for a better reason than a small cluster.
  NodeId adjacentDynamicNode(Id id) const;

  /// `why` is for the nodes that this makes dynamic; its `because` is filled in if empty.
  void absorb(Id a, Id b, Reason why = {});
  void demote(Id id, const Reason& why);

  /// Absorbs B and the clusters on paths from it to A. `isRanked` promises that no cluster after A
  /// has merged since the last re-rank, which allows a search from either end.
  void pathMerge(Id a, Id b, bool isRanked);
  /// Absorbs B unless another path leads from it to A. It needs the same promise.
  void safeMerge(Id a, Id b);

  /// The clusters by their new rank; nothing if they form a cycle.
  std::optional<std::vector<Id>> rerank();
  /// A node from each cluster of some cycle, in order; empty if there is none.
  std::vector<NodeId> findCycle();

  std::vector<Cluster> result(SubgraphId unit);
  /// A `stage` cluster that loses its node keeps its links while merging goes on. This hands them
  /// over, and returns whether there was such a cluster; GE may then fail.
  bool dissolveEmptiedStages();

 private:
  using LinkId = LinkTable::LinkId;
  enum class Search : uint8_t { Exhausted, FoundDetour, OverBudget };

  Id clusterAt(LinkId link, LinkTable::Side side) const {
    return clusterIn_[links_.holder(link, side)];
  }
  Search search(Id a, Id b, LinkTable::Side side, size_t budget, bool stopsAtDetour);
  Search searchFromEitherEnd(Id a, Id b, bool stopsAtDetour);
  std::vector<Id> clustersBetween(Id a, Id b);
  void takeLinks(Id a, Id b);
  void takeNodes(Id a, Id b, Reason why);
  /// Kahn's order; short if there is a cycle. Leaves what each cluster still waits for in
  /// `waiting`.
  std::vector<Id> topologicalOrder(std::vector<int32_t>& waiting);
  bool visit(Id id);

  const PartitionModel& model_;
  const std::vector<NodeId>& order_;
  std::vector<Reason>& reasons_;
  LinkTable links_;
  std::vector<State> states_;
  std::vector<Id> absorbedBy_;
  std::vector<LinkTable::Slot> slotOf_;
  std::vector<Id> clusterIn_;
  /// Each cluster's positions form a ring.
  std::vector<int32_t> nextMember_;
  std::vector<Id> emptiedStages_;

  // Kept between searches, to spare allocations.
  std::vector<int32_t> visitedIn_;
  int32_t visitRound_ = 0;
  std::vector<Id> frontier_;
  std::vector<LinkId> scanned_, listed_;
};

}  // namespace tilescope

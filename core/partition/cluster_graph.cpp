#include "partition/cluster_graph.h"

#include <algorithm>
#include <numeric>

namespace tilescope {
namespace {

constexpr auto kIns = LinkTable::kIns;
constexpr auto kOuts = LinkTable::kOuts;

ClusterKind initialKind(const PartitionNode& node, std::span<const Edge> producers,
                        bool isDynamic) {
  if (node.isData && std::ranges::all_of(producers, &Edge::isControl)) return ClusterKind::Data;
  if (node.isConstant && producers.empty()) return ClusterKind::Input;
  if (node.isNetOutput) return ClusterKind::NetOutput;
  if (node.isStage) return ClusterKind::Stage;
  return isDynamic ? ClusterKind::Unknown : ClusterKind::Known;
}

/// Finds the links whose end is `id`, among links that are sorted by `end`.
template <typename End>
std::span<const int32_t> linksAt(const std::vector<int32_t>& links, int32_t id, const End& end) {
  return {std::ranges::lower_bound(links, id, {}, end),
          std::ranges::upper_bound(links, id, {}, end)};
}

size_t countEdges(const PartitionEdges& edges, const std::vector<NodeId>& nodes) {
  size_t count = 0;
  for (const NodeId id : nodes) count += edges.producers[id].size();
  return count;
}

std::vector<int32_t> identity(size_t count) {
  std::vector<int32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

ClusterGraph::ClusterGraph(const PartitionModel& model, const PartitionEdges& edges,
                           const std::vector<NodeId>& order, std::vector<Reason>& reasons,
                           std::vector<int32_t>& positions)
    : model_(model),
      order_(order),
      reasons_(reasons),
      links_(order.size(), countEdges(edges, order)),
      absorbedBy_(identity(order.size())),
      slotOf_(absorbedBy_),
      clusterIn_(absorbedBy_),
      nextMember_(absorbedBy_),
      visitedIn_(order.size()) {
  states_.reserve(order.size());
  for (Id id = 0; id < std::ssize(order); ++id) {
    const NodeId node = order[id];
    const bool isDynamic = static_cast<bool>(reasons[node]);
    positions[node] = id;
    states_.push_back({initialKind(model.nodes[node], edges.producers[node], isDynamic), id, id,
                       model.nodes[node].weight, isDynamic ? node : kNone});
    for (const Edge& edge : edges.producers[node]) links_.link(positions[edge.node], id);
  }
}

ClusterGraph::Id ClusterGraph::holderOf(int32_t position) {
  while (absorbedBy_[position] != position) {
    position = absorbedBy_[position] = absorbedBy_[absorbedBy_[position]];
  }
  return position;
}

bool ClusterGraph::visit(Id id) {
  return std::exchange(visitedIn_[id], visitRound_) != visitRound_;
}

std::vector<ClusterGraph::Id> ClusterGraph::all() {
  ++visitRound_;
  std::vector<Id> ids;
  for (int32_t position = 0; position < std::ssize(order_); ++position) {
    if (const Id id = holderOf(position); visit(id)) ids.push_back(id);
  }
  return ids;
}

void ClusterGraph::neighbours(Id id, LinkTable::Side side, std::vector<Id>& ids) {
  links_.ordered(slotOf_[id], side, listed_);
  ids.clear();
  for (const LinkId link : listed_) ids.push_back(clusterAt(link, LinkTable::opposite(side)));
}

ClusterGraph::Id ClusterGraph::refVariableSource(Id id) {
  if (states_[id].size != 1 || !model_.nodes[order_[id]].isRefVariable ||
      links_.degree(slotOf_[id], kIns) != 1) {
    return kNone;
  }
  links_.ordered(slotOf_[id], kIns, listed_);
  return holderOf(clusterAt(listed_.front(), kOuts));
}

NodeId ClusterGraph::adjacentDynamicNode(Id id) const {
  int32_t member = id;
  do {
    for (const EdgeLists* side : {&model_.edges.producers, &model_.edges.consumers}) {
      for (const Edge& edge : (*side)[order_[member]]) {
        const Reason& reason = reasons_[edge.node];
        if (reason && reason.kind != Reason::Kind::SmallCluster &&
            !model_.nodes[edge.node].isBoundary()) {
          return edge.node;
        }
      }
    }
    member = nextMember_[member];
  } while (member != id);
  return kNone;
}

void ClusterGraph::demote(Id id, const Reason& why) {
  states_[id].kind = ClusterKind::Unknown;
  states_[id].witness = why.because;
  int32_t member = id;
  do {
    if (!reasons_[order_[member]]) reasons_[order_[member]] = why;
    member = nextMember_[member];
  } while (member != id);
}

void ClusterGraph::takeNodes(Id a, Id b, Reason why) {
  const bool aIsDynamic = states_[a].kind == ClusterKind::Unknown;
  if (aIsDynamic != (states_[b].kind == ClusterKind::Unknown)) {
    if (why.because == kNone) why.because = states_[aIsDynamic ? a : b].witness;
    const Id turning = aIsDynamic ? b : a;
    const ClusterKind kind = states_[b].kind;
    demote(turning, why);
    states_[b].kind = kind;
  }
  State& state = states_[a];
  state.lo = std::min(state.lo, states_[b].lo);
  state.hi = std::max(state.hi, states_[b].hi);
  state.size += states_[b].size;
  std::swap(nextMember_[a], nextMember_[b]);
  absorbedBy_[b] = a;
}

void ClusterGraph::absorb(Id a, Id b, Reason why) {
  takeNodes(a, b, why);
  takeLinks(a, b);
}

bool ClusterGraph::dissolveEmptiedStages() {
  for (const Id id : emptiedStages_) takeLinks(holderOf(id), id);
  return !std::exchange(emptiedStages_, {}).empty();
}

void ClusterGraph::takeLinks(Id a, Id b) {
  slotOf_[a] = links_.absorb(slotOf_[a], slotOf_[b]);
  clusterIn_[slotOf_[a]] = a;
}

/// Breadth first: along `kOuts` from B as GE does, or along `kIns` from A. A detour is a path
/// from B to A through another cluster. The links that it scans are left in `scanned_`.
ClusterGraph::Search ClusterGraph::search(Id a, Id b, LinkTable::Side side, size_t budget,
                                          bool stopsAtDetour) {
  const Id start = side == kOuts ? b : a;
  const Id goal = side == kOuts ? a : b;
  const int32_t limit = states_[a].hi;
  ++visitRound_;
  visit(a);
  visit(b);
  scanned_.clear();
  frontier_.assign(1, start);
  Search outcome = Search::Exhausted;
  for (size_t next = 0; next < frontier_.size() && outcome == Search::Exhausted; ++next) {
    const Id at = frontier_[next];
    links_.forEach(slotOf_[at], side, [&](LinkId link) {
      const Id reached = clusterAt(link, LinkTable::opposite(side));
      scanned_.push_back(link);
      if (stopsAtDetour && reached == goal && at != start) outcome = Search::FoundDetour;
      if (outcome == Search::Exhausted && scanned_.size() > budget) outcome = Search::OverBudget;
      const bool mayEnter =
          side == kIns || (states_[reached].lo < limit && states_[reached].hi != limit);
      if (mayEnter && visit(reached)) frontier_.push_back(reached);
      return outcome == Search::Exhausted;
    });
  }
  return outcome;
}

/// Costs a small multiple of the cheaper of the two searches.
ClusterGraph::Search ClusterGraph::searchFromEitherEnd(Id a, Id b, bool stopsAtDetour) {
  for (size_t budget = 8;; budget *= 2) {
    for (const auto side : {kIns, kOuts}) {
      const Search outcome = search(a, b, side, budget, stopsAtDetour);
      if (outcome != Search::OverBudget) return outcome;
    }
  }
}

/// From the links of an exhausted search: the clusters that GE's path merge takes, in its order.
std::vector<ClusterGraph::Id> ClusterGraph::clustersBetween(Id a, Id b) {
  const auto source = [&](LinkId link) { return clusterAt(link, kOuts); };
  const auto target = [&](LinkId link) { return clusterAt(link, kIns); };
  if (scanned_.size() < 2) return {};
  const int32_t limit = states_[a].hi;

  // The links that leave a cluster which B reaches.
  std::ranges::sort(scanned_, {}, source);
  std::vector<LinkId> onward;
  ++visitRound_;
  visit(a);
  visit(b);
  frontier_.assign(1, b);
  for (size_t next = 0; next < frontier_.size(); ++next) {
    for (const LinkId link : linksAt(scanned_, frontier_[next], source)) {
      if (next > 0) onward.push_back(link);
      const State& reached = states_[target(link)];
      if (reached.lo < limit && reached.hi != limit && visit(target(link))) {
        frontier_.push_back(target(link));
      }
    }
  }

  std::ranges::sort(onward, {},
                    [&](LinkId link) { return std::pair(target(link), links_.key(link, kIns)); });
  ++visitRound_;
  std::vector<Id> found = {a};
  for (size_t next = 0; next < found.size(); ++next) {
    for (const LinkId link : linksAt(onward, found[next], target)) {
      // This pruning is GE's, and can miss a path; the cycle that results is reported.
      const State& from = states_[source(link)];
      if (from.hi > states_[b].lo && from.hi != states_[b].hi && visit(source(link))) {
        found.push_back(source(link));
      }
    }
  }
  found.erase(found.begin());
  return found;
}

void ClusterGraph::pathMerge(Id a, Id b, bool isRanked) {
  if (states_[b].kind == ClusterKind::Stage) return;
  if (isRanked) {
    searchFromEitherEnd(a, b, false);
  } else {
    search(a, b, kOuts, SIZE_MAX, false);
  }
  const std::vector<Id> between = clustersBetween(a, b);
  const Reason why = isRanked ? Reason{Reason::Kind::OnPath, states_[b].witness, states_[a].witness}
                              : Reason{Reason::Kind::ControlFlowGroup};
  absorb(a, b, why);
  for (const Id id : between) {
    if (states_[id].kind != ClusterKind::Stage) {
      absorb(a, id, why);
    } else if (isLive(id)) {
      takeNodes(a, id, why);
      emptiedStages_.push_back(id);
    }
  }
}

void ClusterGraph::safeMerge(Id a, Id b) {
  if (searchFromEitherEnd(a, b, true) == Search::Exhausted) absorb(a, b);
}

std::vector<ClusterGraph::Id> ClusterGraph::topologicalOrder(std::vector<int32_t>& waiting) {
  waiting.assign(order_.size(), 0);
  for (Id id = 0; id < std::ssize(order_); ++id) {
    // An emptied stage cluster keeps its links.
    if (clusterIn_[slotOf_[id]] == id) waiting[id] = links_.degree(slotOf_[id], kIns);
  }
  std::vector<Id> taken = all();
  std::erase_if(taken, [&](Id id) { return waiting[id] > 0; });
  std::vector<Id> outs;
  for (size_t next = 0; next < taken.size(); ++next) {
    neighbours(taken[next], kOuts, outs);
    for (const Id out : outs) {
      if (--waiting[out] == 0) taken.push_back(out);
    }
  }
  return taken;
}

std::optional<std::vector<ClusterGraph::Id>> ClusterGraph::rerank() {
  std::vector<int32_t> waiting;
  std::vector<Id> ranked = topologicalOrder(waiting);
  if (std::ranges::any_of(waiting, [](int32_t count) { return count > 0; })) return std::nullopt;
  for (int32_t rank = 0; rank < std::ssize(ranked); ++rank) {
    states_[ranked[rank]].lo = states_[ranked[rank]].hi = rank;
  }
  return ranked;
}

std::vector<NodeId> ClusterGraph::findCycle() {
  std::vector<int32_t> waiting;
  topologicalOrder(waiting);
  const auto isStuck = [&](Id id) { return waiting[id] > 0; };
  Id at = 0;
  while (at < std::ssize(order_) && !isStuck(at)) ++at;
  if (at == std::ssize(order_)) return {};
  // Every stuck cluster waits for another, so walking back must come round.
  std::vector<Id> walk;
  std::vector<Id> ins;
  for (++visitRound_; visit(at); at = *std::ranges::find_if(ins, isStuck)) {
    walk.push_back(at);
    neighbours(at, kIns, ins);
  }
  std::vector<NodeId> cycle;
  do {
    cycle.push_back(order_[walk.back()]);
    walk.pop_back();
  } while (cycle.back() != order_[at]);
  return cycle;
}

std::vector<Cluster> ClusterGraph::result(SubgraphId unit) {
  std::vector<Cluster> clusters;
  std::vector<int32_t> indexOf(order_.size());
  for (Id id = 0; id < std::ssize(order_); ++id) {
    if (!isLive(id)) continue;
    indexOf[id] = static_cast<int32_t>(clusters.size());
    clusters.push_back({unit, states_[id].kind});
    clusters.back().nodes.reserve(states_[id].size);
  }
  for (int32_t position = 0; position < std::ssize(order_); ++position) {
    clusters[indexOf[holderOf(position)]].nodes.push_back(order_[position]);
  }
  return clusters;
}

}  // namespace tilescope

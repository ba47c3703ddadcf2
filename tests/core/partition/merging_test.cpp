// The fast merging against the rules done as written: plain lists, and whole searches.

#include <algorithm>

#include "partition/ordering.h"
#include "support/support.h"

namespace tilescope {
namespace {

using enum ClusterKind;

class LiteralMerging {
 public:
  explicit LiteralMerging(const Analysis& analysis)
      : model_(analysis.model()), options_(analysis.partition().options) {
    std::vector<int32_t> positions(model_.nodes.size());
    order_ = orderNodes(model_, model_.edges, analysis.graph().subgraphs[kRoot].nodes, options_,
                        positions);
    for (const NodeId id : order_) {
      const PartitionNode& node = model_.nodes[id];
      const int me = positions[id] = static_cast<int>(all_.size());
      const ClusterKind kind = node.isData                             ? Data
                               : node.isConstant                       ? Input
                               : node.isNetOutput                      ? NetOutput
                               : node.isForced || node.hasUnknownShape ? Unknown
                                                                       : Known;
      all_.push_back({kind, me, me, {id}});
      for (const Edge& edge : model_.edges.producers[id]) link(positions[edge.node], me);
    }
  }

  /// Nothing where GE fails.
  std::optional<std::vector<std::pair<ClusterKind, std::set<NodeId>>>> run() {
    mergeGroups();
    if (!options_.mergeKnownFirst) {
      if (!rerank()) return std::nullopt;
      for (const int a : ranked({Unknown})) {
        for (const int b : Ids(all_[a].ins)) {
          if (!all_[b].nodes.empty() && all_[b].kind == Unknown) pathMerge(a, b);
        }
      }
    }
    if (!rerank()) return std::nullopt;
    sweep(ranked({Known, Input}), Known);
    const Ids inputs = ranked({Input});
    for (size_t i = 1; i < inputs.size(); ++i) absorb(inputs[0], inputs[i]);
    for (Group& group : all_) {
      if (group.kind == Known && std::ssize(group.nodes) < options_.staticOpsLowerLimit)
        group.kind = Unknown;
    }
    if (!rerank()) return std::nullopt;
    sweep(ranked({Unknown}), Unknown);
    std::vector<std::pair<ClusterKind, std::set<NodeId>>> result;
    for (const Group& group : all_) {
      if (!group.nodes.empty()) result.emplace_back(group.kind, group.nodes);
    }
    return result;
  }

 private:
  using Ids = std::vector<int>;
  struct Group {
    ClusterKind kind;
    int lo, hi;
    std::set<NodeId> nodes;
    Ids ins = {}, outs = {};
  };

  static bool has(const Ids& ids, int id) { return std::ranges::count(ids, id) > 0; }

  int holderOf(NodeId node) const {
    return static_cast<int>(
        std::ranges::find_if(all_, [&](const Group& group) { return group.nodes.contains(node); }) -
        all_.begin());
  }

  void link(int from, int to) {
    if (from == to || has(all_[from].outs, to)) return;
    all_[from].outs.push_back(to);
    all_[to].ins.push_back(from);
  }

  void absorb(int a, int b) {
    all_[a].nodes.merge(all_[b].nodes);
    all_[a].lo = std::min(all_[a].lo, all_[b].lo);
    all_[a].hi = std::max(all_[a].hi, all_[b].hi);
    if (all_[b].kind == Unknown) all_[a].kind = Unknown;
    for (const int in : std::exchange(all_[b].ins, {})) {
      std::erase(all_[in].outs, b);
      link(in, a);
    }
    for (const int out : std::exchange(all_[b].outs, {})) {
      std::erase(all_[out].ins, b);
      link(a, out);
    }
  }

  template <typename MayEnter>
  Ids search(int start, Ids Group::*side, const MayEnter& mayEnter) const {
    Ids found = {start};
    for (size_t next = 0; next < found.size(); ++next) {
      for (const int id : all_[found[next]].*side) {
        if (mayEnter(all_[id]) && !has(found, id)) found.push_back(id);
      }
    }
    found.erase(found.begin());
    return found;
  }

  void pathMerge(int a, int b) {
    const Ids forward = search(
        b, &Group::outs, [&](const Group& g) { return g.lo < all_[a].hi && g.hi != all_[a].hi; });
    const Ids backward = search(
        a, &Group::ins, [&](const Group& g) { return g.hi > all_[b].lo && g.hi != all_[b].hi; });
    absorb(a, b);
    for (const int id : backward) {
      if (has(forward, id)) absorb(a, id);
    }
  }

  void safeMerge(int a, int b) {
    for (const int id :
         search(b, &Group::outs, [&](const Group& g) { return g.lo < all_[a].hi; })) {
      if (has(all_[id].outs, a)) return;
    }
    absorb(a, b);
  }

  void mergeGroups() {
    std::map<int64_t, std::vector<NodeId>> groups;
    for (const NodeId id : order_) {
      if (const auto group = model_.nodes[id].controlFlowGroup) groups[*group].push_back(id);
    }
    for (const auto& [value, members] : groups) {
      for (size_t i = 0; i < members.size(); ++i) {
        for (size_t j = i + 1; j < members.size(); ++j) {
          if (holderOf(members[i]) != holderOf(members[j]))
            pathMerge(holderOf(members[j]), holderOf(members[i]));
        }
      }
    }
  }

  bool rerank() {
    Ids live;
    for (const NodeId id : order_) {
      if (!has(live, holderOf(id))) live.push_back(holderOf(id));
    }
    ranked_.clear();
    std::ranges::copy_if(live, std::back_inserter(ranked_),
                         [&](int id) { return all_[id].ins.empty(); });
    std::map<int, size_t> arrived;
    for (int rank = 0; rank < std::ssize(ranked_); ++rank) {
      Group& group = all_[ranked_[rank]];
      group.lo = group.hi = rank;
      for (const int out : group.outs) {
        if (++arrived[out] == all_[out].ins.size()) ranked_.push_back(out);
      }
    }
    return ranked_.size() == live.size();
  }

  Ids ranked(const std::set<ClusterKind>& kinds) const {
    Ids ids;
    std::ranges::copy_if(ranked_, std::back_inserter(ids), [&](int id) {
      return !all_[id].nodes.empty() && kinds.contains(all_[id].kind);
    });
    return ids;
  }

  void sweep(const Ids& ids, ClusterKind kind) {
    for (const int a : ids) {
      if (all_[a].nodes.size() == 1 && model_.nodes[order_[a]].isRefVariable &&
          all_[a].ins.size() == 1) {
        absorb(all_[a].ins[0], a);
        continue;
      }
      for (const int b : Ids(all_[a].ins)) {
        if (all_[b].kind == kind) safeMerge(a, b);
      }
    }
  }

  const PartitionModel& model_;
  PartitionOptions options_;
  std::vector<NodeId> order_;
  std::vector<Group> all_;
  Ids ranked_;
};

TEST(Merging, EqualsTheRulesAsWritten) {
  std::mt19937 random(7);
  int failures = 0;
  for (int round = 0; round < 400; ++round) {
    const int nodes = round % 10 == 0 ? 150 : 40;
    const std::string lines =
        randomDump(random, {nodes, 0.03 + 0.05 * (round % 7), round % 4 != 0});
    const Analysis analysis = analyse(
        geDump(lines), withOptions({{kThresholdOption, std::to_string(random() % 5)},
                                    {kTopoSortOption, std::to_string(random() % 3)},
                                    {"merge_known_first", round % 3 == 0 ? "true" : "false"}}));
    const auto expected = LiteralMerging(analysis).run();
    const Partition& partition = analysis.partition();
    ASSERT_EQ(partition.failure.has_value(), !expected) << lines;
    ASSERT_TRUE(expected || partition.cycle.size() >= 2);
    failures += expected ? 0 : 1;
    std::vector<std::pair<ClusterKind, std::set<NodeId>>> actual;
    for (const Cluster& cluster : partition.clusters)
      actual.emplace_back(cluster.kind, std::set(cluster.nodes.begin(), cluster.nodes.end()));
    ASSERT_EQ(actual, expected.value_or(actual)) << lines;
  }
  EXPECT_GT(failures, 0) << "the graphs must also reach GE's failure";
}

}  // namespace
}  // namespace tilescope

#include "analysis/explain.h"

#include <algorithm>

#include "base/sorted.h"

namespace tilescope {
namespace {

// Each set that is tried costs a cut, and for dimensions an inference.
constexpr size_t kMaxNodeSets = 16;
constexpr size_t kMaxCausesToPare = 8;
// Counting a group's nodes takes a pass over the graph. Later groups go by their widest cause.
constexpr size_t kMaxCountedGroups = 64;

bool isDynamic(const Partition& partition, NodeId id) {
  return partition.placements[id] == Placement::Dynamic;
}

/// The causes at the end of a chain.
CauseSets::Id causesAt(const Analysis& analysis, NodeId last) {
  const bool hasCauses = analysis.partition().reasons[last].kind < Reason::Kind::AllDynamicOption;
  return hasCauses ? analysis.causes().ofNode(last) : CauseSets::kEmpty;
}

CauseSet without(const CauseSet& causes, const CauseSet& removed) {
  CauseSet left;
  std::ranges::copy_if(causes, std::back_inserter(left),
                       [&](CauseId cause) { return !std::ranges::binary_search(removed, cause); });
  return left;
}

/// For each node, the last link of its chain.
std::vector<NodeId> findLastLinks(const Partition& partition) {
  std::vector<NodeId> lastLinks(partition.reasons.size(), kNone);
  std::vector<NodeId> path;
  for (NodeId id = 0; id < std::ssize(lastLinks); ++id) {
    path = {id};
    while (lastLinks[path.back()] == kNone && partition.reasons[path.back()].because != kNone) {
      path.push_back(partition.reasons[path.back()].because);
    }
    const NodeId last = lastLinks[path.back()] != kNone ? lastLinks[path.back()] : path.back();
    for (const NodeId link : path) lastLinks[link] = last;
  }
  return lastLinks;
}

CauseSet removedCauses(const Analysis& analysis) {
  return analysis.causes()
      .resolve(analysis.settings().assumptions.removedCauses)
      .value_or(CauseSet());
}

class Explainer {
 public:
  explicit Explainer(const Analysis& analysis)
      : analysis_(analysis),
        causes_(analysis.causes().all()),
        sets_(analysis.causes().sets()),
        removed_(removedCauses(analysis)) {
    const std::vector<NodeId> lastLinks = findLastLinks(analysis.partition());
    const std::vector<bool> isGone = sets_.findWithin(removed_);
    for (NodeId id = 0; id < std::ssize(lastLinks); ++id) {
      const CauseSets::Id set = causesAt(analysis, lastLinks[id]);
      if (isDynamic(analysis.partition(), id) && set != CauseSets::kEmpty && !isGone[set])
        nodesBySet_[set].push_back(id);
    }
    for (const InputDim& dim : analysis.shapes().inputs.namedDims()) ranges_[dim.name] = dim.range;
  }

  Result<Explanation> explain(const std::stop_token& stop) {
    Explanation explanation{.causes = weights()};
    for (CauseSet set : likelySets(explanation.causes)) {
      const size_t freed = remedyFor(set).freed.size();
      // Pares the set down to the causes that it cannot do without.
      for (size_t i = set.size() <= kMaxCausesToPare ? set.size() : 0; freed > 0 && i-- > 0;) {
        if (stop.stop_requested()) break;
        CauseSet fewer = set;
        fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
        if (!fewer.empty() && remedyFor(fewer).freed.size() >= freed) set = std::move(fewer);
      }
      if (stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
    }
    for (const auto& [set, remedy] : tried_) {
      const auto makesNeedless = [&, &whole = remedy](const auto& other) {
        return other.first != whole.causes && std::ranges::includes(whole.causes, other.first) &&
               other.second.freed.size() >= whole.freed.size();
      };
      if (!remedy.freed.empty() && std::ranges::none_of(tried_, makesNeedless)) {
        explanation.remedies.push_back(remedy);
      }
    }
    std::ranges::stable_sort(explanation.remedies, {}, [](const Remedy& remedy) {
      return std::pair(-std::ssize(remedy.freed), remedy.causes.size());
    });
    addHiddenCauses(explanation);
    addGroups(explanation);
    return explanation;
  }

 private:
  std::vector<Explanation::Weight> weights() const {
    const auto sumByCause = [&](const auto& amountOf) {
      std::vector<double> amounts(sets_.count());
      for (const auto& [set, nodes] : nodesBySet_) amounts[set] = amountOf(nodes);
      return sets_.sumByCause(amounts, causes_.size());
    };
    const auto counts =
        sumByCause([](const auto& nodes) { return static_cast<double>(nodes.size()); });
    const auto flops = sumByCause([&](const auto& nodes) { return work_.of(nodes).flops; });
    const auto bytes = sumByCause([&](const auto& nodes) { return work_.of(nodes).bytes; });
    std::vector<Explanation::Weight> weights;
    for (CauseId cause = 0; cause < std::ssize(counts); ++cause) {
      if (counts[cause] > 0 && !std::ranges::binary_search(removed_, cause))
        weights.push_back({cause,
                           static_cast<int64_t>(counts[cause]),
                           {flops[cause], bytes[cause], work_.total.assumesSizes}});
    }
    std::ranges::stable_sort(weights, std::greater(), &Explanation::Weight::affected);
    return weights;
  }

  /// A cause such as a free size of an unused input ends no chain, but keeps the graph cut once the
  /// others are gone. It affects the nodes that only a set with it frees.
  static void addHiddenCauses(Explanation& explanation) {
    if (explanation.remedies.empty()) return;
    std::set<CauseId> listed;
    for (const Explanation::Weight& weight : explanation.causes) listed.insert(weight.cause);
    const auto isListed = [&](CauseId cause) { return listed.contains(cause); };
    const auto& remedies = explanation.remedies;
    const auto plain = std::ranges::find_if(
        remedies, [&](const Remedy& each) { return std::ranges::all_of(each.causes, isListed); });
    const int64_t gain = std::ssize(remedies.front().freed) -
                         (plain != remedies.end() ? std::ssize(plain->freed) : 0);
    for (const CauseId cause : remedies.front().causes) {
      if (!isListed(cause)) explanation.causes.push_back({cause, gain});
    }
    std::ranges::stable_sort(explanation.causes, std::greater(), &Explanation::Weight::affected);
  }

  void addGroups(Explanation& explanation) const {
    std::map<CauseId, Explanation::Weight> weights;
    std::vector<CauseId> order;
    for (const Explanation::Weight& weight : explanation.causes) {
      weights[weight.cause] = weight;
      order.push_back(weight.cause);
    }
    size_t countsLeft = kMaxCountedGroups;
    for (CauseGroup& members : groupCauses(analysis_, order)) {
      const Explanation::Weight& widest = weights[members.causes.front()];
      Explanation::Group group{std::move(members), widest.affected, widest.work};
      if (group.members.causes.size() > 1 && countsLeft > 0) {
        --countsLeft;
        CauseSet sorted = group.members.causes;
        std::ranges::sort(sorted);
        const std::vector<NodeId> nodes = nodesAffectedBy(sorted);
        group.affected = std::max(group.affected, std::ssize(nodes));
        group.work = work_.of(nodes);
      }
      explanation.groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(explanation.groups, std::greater(), &Explanation::Group::affected);
  }

  std::vector<NodeId> nodesAffectedBy(const CauseSet& set) const {
    const std::vector<bool> isAffected = sets_.findTouching(set);
    std::vector<NodeId> affected;
    for (const auto& [own, nodes] : nodesBySet_) {
      if (isAffected[own]) std::ranges::copy(nodes, std::back_inserter(affected));
    }
    return affected;
  }

  std::vector<CauseSet> commonestSets() const {
    // Short sets may become equal once the removed causes are left out. Long ones go by their id.
    std::map<std::pair<CauseSets::Id, CauseSet>, size_t> counts;
    for (const auto& [set, nodes] : nodesBySet_) {
      const CauseSet* list = sets_.listOf(set);
      counts[list != nullptr ? std::pair(CauseSets::kEmpty, without(*list, removed_))
                             : std::pair(set, CauseSet())] += nodes.size();
    }
    auto ranked = keysOf(counts);
    std::ranges::stable_sort(ranked, std::greater(),
                             [&](const auto& key) { return counts.at(key); });
    ranked.resize(std::min(ranked.size(), kMaxNodeSets));
    std::vector<CauseSet> sets;
    for (const auto& [id, list] : ranked)
      sets.push_back(list.empty() ? without(sets_.expand(id), removed_) : list);
    return sets;
  }

  /// The sets that most nodes suffer from; those of each kind, and all, that end a chain; and all.
  std::vector<CauseSet> likelySets(const std::vector<Explanation::Weight>& weights) const {
    if (weights.empty()) return {};
    std::vector<CauseSet> sets = commonestSets();
    CauseSet ending;
    for (const Explanation::Weight& weight : weights) ending.push_back(weight.cause);
    std::ranges::sort(ending);
    std::map<Cause::Kind, CauseSet> byKind;
    for (const CauseId cause : ending) byKind[causes_[cause].kind].push_back(cause);
    for (const auto& [kind, set] : byKind) sets.push_back(set);
    sets.push_back(ending);
    for (CauseId cause = 0; cause < std::ssize(causes_); ++cause) {
      if (causes_[cause].kind == Cause::Kind::FreeDimension) ending.push_back(cause);
    }
    sortUnique(ending);
    sets.push_back(without(ending, removed_));
    return sets;
  }

  /// With no `sample`, dimensions too are taken as removed.
  Settings settingsWithout(const CauseSet& set, std::optional<int64_t> sample) const {
    Settings settings = analysis_.settings();
    for (const CauseId id : set) {
      const auto dim = ranges_.find(causes_[id].name);
      if (sample && causes_[id].kind == Cause::Kind::FreeDimension && dim != ranges_.end()) {
        const DimRange& range = dim->second;
        settings.binding.dims[dim->first] =
            DimRange::fixed(range.max >= 0 ? range.max : std::max(*sample, range.min));
      } else {
        settings.assumptions.removedCauses.insert(causes_[id].key());
      }
    }
    return settings;
  }

  const Remedy& remedyFor(const CauseSet& set) {
    const auto [entry, isNew] = tried_.try_emplace(set, Remedy{set});
    Remedy& remedy = entry->second;
    if (!isNew) return remedy;
    remedy.affected = nodesAffectedBy(set);
    // Sizes that most models accept; the last try needs none.
    for (const auto sample : std::initializer_list<std::optional<int64_t>>{64, 224, std::nullopt}) {
      remedy.settings = settingsWithout(set, sample);
      const auto after = analysis_.with(remedy.settings);
      if (!after || (sample && after->shapes().inputs.ignoresFormulas &&
                     !analysis_.shapes().inputs.ignoresFormulas))
        continue;
      for (NodeId id = 0; !after->partition().failure && id < std::ssize(after->graph().nodes);
           ++id) {
        if (isDynamic(analysis_.partition(), id) && !isDynamic(after->partition(), id)) {
          remedy.freed.push_back(id);
        }
      }
      break;
    }
    std::set<NodeId> affected(remedy.affected.begin(), remedy.affected.end());
    affected.insert(remedy.freed.begin(), remedy.freed.end());
    remedy.affected.assign(affected.begin(), affected.end());
    return remedy;
  }

  const Analysis& analysis_;
  const std::vector<Cause>& causes_;
  const CauseSets& sets_;
  CauseSet removed_;
  GraphWork work_ = countWork(analysis_);
  std::map<std::string, DimRange> ranges_;
  std::map<CauseSets::Id, std::vector<NodeId>> nodesBySet_;
  std::map<CauseSet, Remedy> tried_;
};

}  // namespace

Chain explainNode(const Analysis& analysis, NodeId id) {
  const Partition& partition = analysis.partition();
  Chain chain;
  if (!isDynamic(partition, id)) return chain;
  for (NodeId at = id; at != kNone; at = partition.reasons[at].because) {
    chain.links.push_back({at, partition.reasons[at]});
  }
  const CauseSets::Id causes = causesAt(analysis, chain.links.back().node);
  chain.causes = without(analysis.causes().sets().expand(causes), removedCauses(analysis));
  return chain;
}

Result<Explanation> explainGraph(const Analysis& analysis, const std::stop_token& stop) {
  return Explainer(analysis).explain(stop);
}

}  // namespace tilescope

#include "partition/explain.h"

#include <algorithm>

namespace tilescope {
namespace {

// Each set that is tried costs a cut, and for dimensions an inference.
constexpr size_t kMaxNodeSets = 16;
constexpr size_t kMaxCausesToPare = 8;

bool isDynamic(const Partition& partition, NodeId id) {
  return partition.placements[id] == Placement::Dynamic;
}

/// The causes at the end of a chain, less those that are removed already.
CauseSet causesAt(const Analysis& analysis, NodeId last, const CauseSet& removed) {
  if (analysis.partition().reasons[last].kind >= Reason::Kind::AllDynamicOption) return {};
  CauseSet causes;
  std::ranges::set_difference(analysis.causes().ofNode(last), removed, std::back_inserter(causes));
  return causes;
}

CauseSet removedCauses(const Analysis& analysis) {
  return analysis.causes()
      .resolve(analysis.settings().assumptions.removedCauses)
      .value_or(CauseSet());
}

class Explainer {
 public:
  explicit Explainer(const Analysis& analysis)
      : analysis_(analysis), causes_(analysis.causes().all()) {
    const Partition& partition = analysis.partition();
    std::map<NodeId, std::vector<NodeId>> byLastLink;
    for (NodeId id = 0; id < std::ssize(partition.placements); ++id) {
      NodeId last = id;
      while (partition.reasons[last].because != kNone) last = partition.reasons[last].because;
      if (isDynamic(partition, id)) byLastLink[last].push_back(id);
    }
    const CauseSet removed = removedCauses(analysis);
    for (const auto& [last, nodes] : byLastLink) {
      std::ranges::copy(nodes, std::back_inserter(nodesBySet_[causesAt(analysis, last, removed)]));
    }
    nodesBySet_.erase(CauseSet());
  }

  Result<Explanation> explain(const std::stop_token& stop) {
    for (CauseSet set : likelySets()) {
      const size_t freed = remedyFor(set).freed.size();
      // Pares the set down to the causes that it cannot do without.
      for (size_t i = set.size() <= kMaxCausesToPare ? set.size() : 0; freed > 0 && i-- > 0;) {
        if (stop.stop_requested()) break;
        CauseSet fewer = set;
        fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
        if (!fewer.empty() && remedyFor(fewer).freed.size() >= freed) set = std::move(fewer);
      }
      if (stop.stop_requested()) return fail("cancelled", "stopped");
    }
    Explanation explanation{.causes = weights()};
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
    return explanation;
  }

 private:
  std::vector<Explanation::Weight> weights() const {
    std::map<CauseId, int64_t> counts;
    for (const auto& [set, nodes] : nodesBySet_) {
      for (const CauseId cause : set) counts[cause] += std::ssize(nodes);
    }
    std::vector<Explanation::Weight> weights;
    weights.reserve(counts.size());
    for (const auto& [cause, count] : counts) weights.push_back({cause, count});
    std::ranges::stable_sort(weights, std::greater(), &Explanation::Weight::affected);
    return weights;
  }

  /// The sets that most nodes suffer from, all causes of each kind, and all causes.
  std::vector<CauseSet> likelySets() const {
    std::vector<CauseSet> sets;
    std::set<CauseId> all;
    for (const auto& [set, nodes] : nodesBySet_) {
      sets.push_back(set);
      all.insert(set.begin(), set.end());
    }
    std::ranges::stable_sort(sets, std::greater(),
                             [&](const CauseSet& set) { return nodesBySet_.at(set).size(); });
    sets.resize(std::min(sets.size(), kMaxNodeSets));
    std::map<Cause::Kind, CauseSet> byKind;
    for (const CauseId cause : all) byKind[causes_[cause].kind].push_back(cause);
    for (const auto& [kind, set] : byKind) sets.push_back(set);
    if (!all.empty()) sets.emplace_back(all.begin(), all.end());
    return sets;
  }

  /// With no `sample`, dimensions too are taken as removed.
  Settings settingsWithout(const CauseSet& set, std::optional<int64_t> sample) const {
    Settings settings = analysis_.settings();
    const auto dims = analysis_.shapes().inputs.namedDims();
    for (const CauseId id : set) {
      const auto dim = std::ranges::find(dims, causes_[id].name, &InputDim::name);
      if (sample && causes_[id].kind == Cause::Kind::FreeDimension && dim != dims.end()) {
        const int64_t size =
            dim->range.max >= 0 ? dim->range.max : std::max(*sample, dim->range.min);
        settings.binding.dims[dim->name] = DimRange::fixed(size);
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
    for (const auto& [own, nodes] : nodesBySet_) {
      const auto isInSet = [&](CauseId cause) { return std::ranges::binary_search(set, cause); };
      if (std::ranges::any_of(own, isInSet))
        std::ranges::copy(nodes, std::back_inserter(remedy.affected));
    }
    // Sizes that most models accept; the last try needs none.
    for (const auto sample : std::initializer_list<std::optional<int64_t>>{64, 224, std::nullopt}) {
      remedy.settings = settingsWithout(set, sample);
      const auto after = analysis_.with(remedy.settings);
      if (!after) continue;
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
  std::map<CauseSet, std::vector<NodeId>> nodesBySet_;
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
  chain.causes = causesAt(analysis, chain.links.back().node, removedCauses(analysis));
  return chain;
}

Result<Explanation> explainGraph(const Analysis& analysis, const std::stop_token& stop) {
  return Explainer(analysis).explain(stop);
}

}  // namespace tilescope

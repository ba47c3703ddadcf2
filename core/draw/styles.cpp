#include "draw/styles.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "draw/node_kinds.h"
#include "partition/ge_node_facts.h"

namespace tilescope {
namespace {

constexpr size_t kLongestLabel = 30;
constexpr std::array<NodeColours, 5> kHues = {{{"#fde0c0", "#b85400"},
                                               {"#c5ebdf", "#00704f"},
                                               {"#f3d9e8", "#9c3f75"},
                                               {"#faf5b8", "#77700a"},
                                               {"#d3ecfa", "#1f7bb0"}}};

std::string boxLabel(const std::string& name) { return shortened(name, kLongestLabel); }

std::string engineAt(const Analysis& analysis, NodeId id) {
  if (analysis.model().nodes[id].runsOnHost) return std::string(kHostEngine);
  const std::string_view stored = engineOf(analysis.graph().nodes[id]);
  return std::string(stored != kHostEngine ? stored : "");
}

/// Gives the commonest keys a hue and a letter each, and the others one class together. A node with
/// no key keeps its class.
template <typename Key, typename KeyOf, typename MeaningOf>
void addCommonest(Colouring& colouring, const KeyOf& keyOf, const MeaningOf& meaningOf) {
  std::map<Key, std::vector<NodeId>> members;
  for (NodeId id = 0; id < std::ssize(colouring.classes); ++id) {
    if (const std::optional<Key> key = keyOf(id)) members[*key].push_back(id);
  }
  std::vector<std::pair<Key, std::vector<NodeId>>> ranked(members.begin(), members.end());
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const auto& each) { return each.second.size(); });
  for (size_t rank = 0; rank < ranked.size(); ++rank) {
    if (rank + 1 < kHues.size() || ranked.size() == rank + 1) {
      if (rank < kHues.size()) {
        colouring.legend.push_back({std::string(1, static_cast<char>('A' + rank)),
                                    meaningOf(ranked[rank].first), kHues[rank]});
      }
    } else if (rank + 1 == kHues.size()) {
      colouring.legend.push_back({"*", {"{} others", ranked.size() - rank}, kHues.back()});
    }
    for (const NodeId id : ranked[rank].second) colouring.classes[id] = colouring.legend.size() - 1;
  }
}

void colourByTime(Colouring& colouring) {
  constexpr std::array kShades = {"#fdf0f6", "#f6c9e0", "#e99ac3", "#d96aa6"};
  colouring.legend = {{"", "no row", coloursOf(Placement::Neither)}};
  colouring.times.resize(colouring.classes.size());
  const double longest = colouring.times.empty() ? 0 : std::ranges::max(colouring.times);
  if (longest <= 0) return;
  // A few nodes take most of the time, so the root spreads the others out.
  for (size_t shade = 1; shade <= kShades.size(); ++shade) {
    const double limit = longest * std::pow(static_cast<double>(shade) / kShades.size(), 2);
    colouring.legend.push_back({"T" + std::to_string(shade),
                                {"up to {}, imported", durationText(limit)},
                                {kShades[shade - 1], "#7a1450"}});
  }
  std::ranges::transform(colouring.times, colouring.classes.begin(), [&](double time) {
    return static_cast<uint8_t>(
        std::ceil(std::sqrt(std::max(0.0, time) / longest) * kShades.size()));
  });
}

/// For each node that is shown, how many that run are hidden behind it.
std::vector<int64_t> countHiddenBehind(const Analysis& analysis, const Outline& outline) {
  std::vector<int64_t> counts(analysis.graph().nodes.size());
  for (NodeId id = 0; id < std::ssize(counts); ++id) {
    const NodeId shown = outline.shownFor(id);
    if (shown != kNone && shown != id && analysis.partition().runs(id)) ++counts[shown];
  }
  return counts;
}

int32_t sharedCluster(const Analysis& analysis, std::span<const NodeId> nodes) {
  std::optional<int32_t> shared;
  for (const NodeId id : nodes) {
    const int32_t cluster = analysis.partition().clusterOf[id];
    if (!analysis.partition().runs(id)) continue;
    if (shared.value_or(cluster) != cluster) return kNone;
    shared = cluster;
  }
  return shared.value_or(kNone);
}

NodeStyle styleOfGroup(const Analysis& analysis, const Outline& outline, GroupId id,
                       const Colouring& colouring, const std::vector<int64_t>& hiddenBehind) {
  const Outline::Group& group = outline[id];
  const auto nodes = outline.nodesOf({kNone, id});
  NodeStyle style{.title = boxLabel(group.label),
                  .shares = std::vector<double>(colouring.legend.size())};
  int64_t running = 0;
  int64_t statics = 0;
  double time = 0;
  int64_t hidden = 0;
  for (const NodeId node : nodes) {
    style.shares[colouring.classes[node]] += 1.0 / static_cast<double>(nodes.size());
    running += analysis.partition().runs(node) ? 1 : 0;
    statics += analysis.partition().placements[node] == Placement::Static ? 1 : 0;
    hidden += hiddenBehind[node];
    if (colouring.by == ColourBy::Time) time += colouring.times[node];
  }
  // The first class is the one that says nothing.
  const auto commonest = std::max_element(style.shares.begin() + 1, style.shares.end());
  const bool isTelling = commonest != style.shares.end() && *commonest > 0;
  const Colouring::Key& key = colouring.legend[isTelling ? commonest - style.shares.begin() : 0];
  style.colours = key.colours;
  style.badge = key.badge;
  if (colouring.by == ColourBy::Cluster) style.cluster = sharedCluster(analysis, nodes);
  if (style.cluster != kNone) style.badge += std::to_string(style.cluster);
  if (group.repeats > 0) style.title += fmt::format(" ×{}", group.repeats);
  const int64_t count = running > 0 ? running : std::ssize(nodes);
  style.subtitle = (hidden > 0   ? Message("{} nodes shown, {} hidden", running, hidden)
                    : count == 1 ? Message("1 node")
                                 : Message("{} nodes", count))
                       .text();
  if (group.cluster != kNone && group.cluster < std::ssize(analysis.partition().clusters)) {
    const auto own = std::ranges::count_if(
        nodes, [&](NodeId node) { return analysis.partition().clusterOf[node] == group.cluster; });
    style.subtitle = Message("{} of its {} nodes shown", own,
                             analysis.partition().clusters[group.cluster].nodes.size())
                         .text();
  }
  if (running > 0) {
    const double share = static_cast<double>(statics) / static_cast<double>(running);
    style.detail = Message("{} static", percentText(share)).text();
  }
  if (time > 0) style.detail = Message("{}, imported", durationText(time)).text();
  return style;
}

/// Up to its last slash, what the names of the group's nodes start with. Those with none aside.
size_t sharedScopeLength(const Graph& graph, const Outline& outline, GroupId group) {
  std::optional<std::string_view> shared;
  for (const Outline::Item& item : outline[group].items) {
    const std::string_view name = graph.nodes[outline.nodesOf(item).front()].name;
    if (name.find('/') == std::string_view::npos) continue;
    shared = name.substr(0, std::ranges::mismatch(name, shared.value_or(name)).in1 - name.begin());
  }
  return shared.value_or("").rfind('/') + 1;
}

}  // namespace

NodeColours coloursOf(Placement placement, int32_t cluster) {
  constexpr std::array kBlues = {"#cfe4f7", "#a9d0f0", "#e4f0fb"};
  constexpr std::array kOranges = {"#fde0c0", "#fac690", "#feefdc"};
  const size_t shade = std::max(cluster, 0) % kBlues.size();
  if (placement == Placement::Static) return {kBlues[shade], "#0b63a5"};
  if (placement == Placement::Dynamic) return {kOranges[shade], "#b85400"};
  return {"#f1f2f4", "#79808a"};
}

Colouring::Colouring(const Analysis& analysis, ColourBy basis, std::vector<double> timesUs)
    : by(basis), classes(analysis.graph().nodes.size()), times(std::move(timesUs)) {
  const std::vector<Placement>& placements = analysis.partition().placements;
  const NodeColours grey = coloursOf(Placement::Neither);
  if (by == ColourBy::Time) {
    colourByTime(*this);
  } else if (by == ColourBy::Engine) {
    legend = {{"", "not run", grey}};
    addCommonest<std::string>(
        *this,
        [&](NodeId id) {
          return analysis.partition().runs(id) ? std::optional(engineAt(analysis, id))
                                               : std::nullopt;
        },
        [](const std::string& engine) {
          return engine.empty() ? Message("the NPU, engine not known") : Message::verbatim(engine);
        });
  } else if (by == ColourBy::Cluster) {
    legend = {{"", "input, output or constant", grey},
              {"S", "static", coloursOf(Placement::Static)},
              {"D", "dynamic", coloursOf(Placement::Dynamic)}};
    std::ranges::transform(placements, classes.begin(),
                           [](Placement each) { return static_cast<uint8_t>(each); });
  } else {
    legend = {{"", "not dynamic", grey},
              {"~", "dynamic through its neighbours", {"#d9dce1", "#4d5560"}}};
    std::ranges::transform(placements, classes.begin(),
                           [](Placement each) { return each == Placement::Dynamic; });
    const CauseMap& causes = analysis.causes();
    addCommonest<CauseSets::Id>(
        *this,
        [&](NodeId id) {
          const bool hasOwn = classes[id] == 1 && causes.ofNode(id) != CauseSets::kEmpty;
          return hasOwn ? std::optional(causes.ofNode(id)) : std::nullopt;
        },
        [&](CauseSets::Id set) {
          std::vector<std::string> names;
          for (const CauseId id : causes.sets().expand(set))
            names.push_back(boxLabel(causes.all()[id].name));
          return Message::verbatim(listText(names, 2));
        });
  }
}

NodeStyle styleOf(const Analysis& analysis, NodeId id, const Colouring& colouring) {
  const Node& node = analysis.graph().nodes[id];
  const Colouring::Key& key = colouring.legend[colouring.classes[id]];
  NodeStyle style{boxLabel(node.type), boxLabel(node.name), "", key.badge, key.colours};
  style.parameters = parametersText(analysis.graph(), node);
  style.stripe = stripeOf(node);
  const int32_t cluster = analysis.partition().clusterOf[id];
  if (colouring.by == ColourBy::Cluster && !key.badge.empty() && cluster != kNone) {
    style.cluster = cluster;
    style.badge += std::to_string(cluster);
    style.colours = coloursOf(analysis.partition().placements[id], cluster);
  }
  if (!node.outputs.empty() && node.outputs.front() != kNone) {
    style.detail = analysis.shapes().shapeText(node.outputs.front());
    if (analysis.shapes().isNotInferred(node.outputs.front())) style.badge += "?";
  }
  if (colouring.by == ColourBy::Time && colouring.times[id] > 0) {
    style.detail = Message("{}, imported", durationText(colouring.times[id])).text();
  }
  return style;
}

std::vector<NodeStyle> stylesOf(const Analysis& analysis, const Picture& picture,
                                const Colouring& colouring, const BriefShapes& brief) {
  const Graph& graph = analysis.graph();
  const std::vector<int64_t> hiddenBehind = countHiddenBehind(analysis, *picture.outline);
  std::map<GroupId, size_t> scopeLengths;
  const auto styleInPlace = [&](NodeId id) {
    const Node& node = graph.nodes[id];
    NodeStyle style = styleOf(analysis, id, colouring);
    const auto [scope, isNew] = scopeLengths.emplace(picture.outline->groupOf(id), 0);
    if (isNew) scope->second = sharedScopeLength(graph, *picture.outline, scope->first);
    if (node.name.find('/') != std::string::npos)
      style.subtitle = boxLabel(node.name.substr(scope->second));
    if (style.detail.starts_with('[')) style.detail = brief.shapeText(node.outputs.front());
    return style;
  };
  std::vector<NodeStyle> styles;
  for (const Picture::Box& box : picture.boxes) {
    const auto [node, group] = box.item;
    if (box.outside != kNone) {
      styles.push_back({.title = boxLabel(node != kNone ? analysis.graph().nodes[node].name
                                                        : (*picture.outline)[group].label),
                        .colours = coloursOf(Placement::Neither)});
    } else {
      styles.push_back(
          node != kNone ? styleInPlace(node)
                        : styleOfGroup(analysis, *picture.outline, group, colouring, hiddenBehind));
    }
  }
  return styles;
}

int64_t countHidden(const Analysis& analysis, const Outline& outline) {
  int64_t hidden = 0;
  for (NodeId id = 0; id < std::ssize(analysis.graph().nodes); ++id)
    hidden += outline.groupOf(id) == kNone && analysis.partition().runs(id) ? 1 : 0;
  return hidden;
}

}  // namespace tilescope

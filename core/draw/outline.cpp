#include "draw/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/arithmetic.h"
#include "base/text.h"
#include "draw/node_kinds.h"
#include "draw/repeats.h"
#include "graph/node_order.h"

namespace tilescope {
namespace {

using Item = Outline::Item;
using GroupKind = Outline::Group::Kind;

// A whole graph of this size is read best as it is. Graphviz takes a tenth of a second for it.
constexpr size_t kMostNodesUngrouped = 300;
constexpr size_t kMostNodesInScope = 60;
constexpr int64_t kMostItems = 120;
// Nodes that no scope groups are drawn flat up to this many, laid out in chunks.
constexpr int64_t kMostFlatItems = 3000;
constexpr int64_t kMostParts = 16;
constexpr size_t kLeastRepeats = 3;
// Repeats that no name shows are stacked if each has at least this many nodes.
constexpr int64_t kLeastNodesInLayer = 16;
constexpr int kDeepestScope = 32;

void addInOrder(const Graph& graph, SubgraphId subgraph, std::vector<NodeId>& nodes) {
  for (const NodeId id : producersFirst(graph, subgraph).nodes) {
    for (const SubgraphId inner : graph.nodes[id].subgraphs) addInOrder(graph, inner, nodes);
    nodes.push_back(id);
  }
}

/// "layers.*" for "layers.12".
std::string patternOf(std::string_view label) {
  std::string pattern;
  for (const char c : label) {
    const bool isDigit = c >= '0' && c <= '9';
    if (!isDigit || !pattern.ends_with('*')) pattern += isDigit ? '*' : c;
  }
  return pattern;
}

/// The values by their keys, in the order in which those first appear. One with no key is alone.
template <typename Value, typename KeyOf>
auto gather(std::span<const Value> values, const KeyOf& keyOf) {
  using Key = decltype(keyOf(values.front()));
  std::vector<std::pair<Key, std::vector<Value>>> sets;
  std::unordered_map<Key, size_t> places;
  for (const Value& value : values) {
    Key key = keyOf(value);
    const size_t place = key.empty() ? sets.size() : places.emplace(key, sets.size()).first->second;
    if (place == sets.size()) sets.push_back({std::move(key), {}});
    sets[place].second.push_back(value);
  }
  return sets;
}

}  // namespace

class OutlineBuilder {
 public:
  OutlineBuilder(const Analysis& analysis, Outline& outline)
      : graph_(analysis.graph()),
        partition_(analysis.partition()),
        outline_(outline),
        groups_(outline.groups_) {}

  void build(std::span<const NodeId> nodes, Grouping grouping) {
    groups_.push_back({GroupKind::Scope});
    for (const Node& node : graph_.nodes) unread_.emplace_back(node.name);
    std::vector<Item> items = grouping == Grouping::Cluster ? byCluster(nodes)
                              : grouping == Grouping::None  ? leavesOf(nodes)
                              : grouping == Grouping::Flat
                                  ? inParts(leavesOf(nodes), kMostFlatItems)
                                  : wholeGraph(nodes);
    groups_.front().items = std::move(items);
    place(Outline::kTop, kNone);
  }

 private:
  std::vector<Item> wholeGraph(std::span<const NodeId> nodes) {
    if (std::ssize(nodes) > kMostFlatItems) return bySubgraph(nodes, kMostNodesInScope, kMostItems);
    return bySubgraph(nodes, kMostNodesUngrouped, kMostFlatItems);
  }

  static std::vector<Item> leavesOf(std::span<const NodeId> nodes) {
    std::vector<Item> items;
    for (const NodeId id : nodes) items.push_back({id});
    return items;
  }

  Item add(GroupKind kind, std::string label, std::vector<Item> items, int64_t repeats = 0) {
    if (items.size() == 1 && kind != GroupKind::Cluster && kind != GroupKind::Body) {
      // A scope with only a scope in it would cost a click and show nothing.
      if (items.front().group != kNone && kind == GroupKind::Scope) {
        groups_[items.front().group].label.insert(0, label + "/");
      }
      return items.front();
    }
    groups_.push_back({kind, std::move(label), kNone, std::move(items), repeats});
    return {kNone, static_cast<GroupId>(groups_.size() - 1)};
  }

  /// That of the outermost graph which is cut, so that every body stays inside its owner.
  int32_t outermostCluster(NodeId id) const {
    int32_t outermost = kNone;
    for (; id != kNone; id = graph_.subgraphs[graph_.nodes[id].owner].parent) {
      const int32_t cluster = partition_.clusterOf[id];
      if (cluster != kNone && partition_.clusters[cluster].kind >= ClusterKind::Known)
        outermost = cluster;
    }
    return outermost;
  }

  std::vector<Item> byCluster(std::span<const NodeId> nodes) {
    const auto labelOf = [&](NodeId id) {
      const int32_t cluster = outermostCluster(id);
      return cluster != kNone ? std::to_string(cluster) : std::string();
    };
    if (std::ranges::all_of(nodes, [&](NodeId id) { return labelOf(id).empty(); })) {
      return wholeGraph(nodes);
    }
    std::vector<Item> items;
    for (const auto& [label, members] : gather(nodes, labelOf)) {
      if (members.size() == 1) {
        items.push_back({members.front()});
        continue;
      }
      items.push_back(add(GroupKind::Cluster, Message("cluster {}", label).text(),
                          bySubgraph(members, kMostNodesInScope, kMostItems)));
      groups_.back().cluster = outermostCluster(members.front());
    }
    return inParts(items);
  }

  /// The body of an If or a Loop is always a group. Up to `mostUngrouped` nodes need no scopes,
  /// and up to `mostItems` items no parts.
  std::vector<Item> bySubgraph(std::span<const NodeId> nodes, size_t mostUngrouped,
                               int64_t mostItems) {
    // A body comes before its owner, so the last node lies in the outermost graph.
    const SubgraphId outer = nodes.empty() ? kRoot : graph_.nodes[nodes.back()].owner;
    std::vector<NodeId> outermost;
    std::map<SubgraphId, std::vector<NodeId>> inner;
    for (const NodeId id : nodes) {
      (graph_.nodes[id].owner == outer ? outermost : inner[graph_.nodes[id].owner]).push_back(id);
    }
    std::vector<Item> items =
        outermost.size() <= mostUngrouped ? leavesOf(outermost) : scopesOf(outermost, 0);
    for (const auto& [id, members] : inner) {
      items.push_back(add(GroupKind::Body, graph_.subgraphs[id].name, byScope(members, 0)));
    }
    return inParts(stacked(items), mostItems);
  }

  /// Takes the first scope off what is left of the node's name.
  std::string_view takeScope(NodeId id) {
    std::string_view& name = unread_[id];
    name.remove_prefix(std::min(name.find_first_not_of('/'), name.size()));
    const size_t end = name.find('/');
    if (end == std::string_view::npos) return {};
    return std::exchange(name, name.substr(end)).substr(0, end);
  }

  std::vector<Item> scopesOf(std::span<const NodeId> nodes, int depth) {
    std::vector<Item> items;
    for (const auto& [scope, members] : gather(nodes, [&](NodeId id) { return takeScope(id); })) {
      // One scope around nearly all is no help, so its content moves up.
      if (members.size() > 1 && 10 * members.size() >= 9 * nodes.size() && depth < kDeepestScope) {
        std::ranges::copy(scopesOf(members, depth + 1), std::back_inserter(items));
      } else {
        items.push_back(add(GroupKind::Scope, std::string(scope), byScope(members, depth + 1)));
      }
    }
    return items;
  }

  std::vector<Item> byScope(std::span<const NodeId> nodes, int depth) {
    const bool isFlat = nodes.size() <= kMostNodesInScope || depth >= kDeepestScope;
    return inParts(isFlat ? leavesOf(nodes) : stacked(scopesOf(nodes, depth)));
  }

  std::vector<Item> stacked(std::span<const Item> items) {
    std::vector<Item> result;
    const auto keyOf = [&](const Item& item) {
      return item.group != kNone ? patternOf(groups_[item.group].label) : std::string();
    };
    for (const auto& [pattern, layers] : gather(items, keyOf)) {
      if (layers.size() < kLeastRepeats || layers.size() == items.size()) {
        result.insert(result.end(), layers.begin(), layers.end());
      } else {
        result.push_back(add(GroupKind::Stack, pattern, inParts(layers), std::ssize(layers)));
      }
    }
    return result;
  }

  void collectNodes(std::span<const Item> items, std::vector<NodeId>& nodes) const {
    for (const Item& item : items) {
      item.node != kNone ? nodes.push_back(item.node)
                         : collectNodes(groups_[item.group].items, nodes);
    }
  }

  /// For each item, how many tensors are made before it and read by it or after it.
  std::vector<int64_t> countCrossings(std::span<const Item> items) const {
    std::unordered_map<NodeId, size_t> places;
    std::vector<NodeId> nodes;
    for (size_t i = 0; i < items.size(); ++i) {
      nodes.clear();
      collectNodes(items.subspan(i, 1), nodes);
      for (const NodeId id : nodes) places[id] = i;
    }
    std::vector<int64_t> crossings(items.size() + 1);
    for (const auto& [id, place] : places) {
      for (const TensorId output : graph_.nodes[id].outputs) {
        if (output == kNone) continue;
        size_t last = place;
        for (const NodeId consumer : graph_.tensors[output].consumers) {
          if (const auto found = places.find(consumer); found != places.end())
            last = std::max(last, found->second);
        }
        ++crossings[place + 1];
        --crossings[last + 1];
      }
    }
    std::partial_sum(crossings.begin(), crossings.end(), crossings.begin());
    return crossings;
  }

  /// "12 Conv, 24 Relu": its layers first, since they tell most.
  std::string contentText(std::span<const Item> items) const {
    std::vector<NodeId> nodes;
    collectNodes(items, nodes);
    auto types = countTypes(graph_, nodes);
    std::stable_partition(types.begin(), types.end(),
                          [](const auto& type) { return isLayer(type.first); });
    std::vector<std::string> texts;
    for (const auto& [type, count] : std::span(types).first(std::min<size_t>(types.size(), 2)))
      texts.push_back(fmt::format("{} {}", count, type));
    return join(texts, ", ");
  }

  Item addPart(int64_t number, std::span<const Item> run, int64_t mostItems) {
    return add(GroupKind::Part, fmt::format("#{}: {}", number, contentText(run)),
               inParts(run, mostItems));
  }

  /// What comes before the layers, their stack, and what comes after. Nothing unless the types of
  /// the nodes repeat.
  std::optional<std::vector<Item>> stackRepeats(std::span<const Item> items, int64_t mostItems) {
    std::vector<std::string_view> types;
    for (const Item& item : items)
      types.push_back(item.node != kNone ? std::string_view(graph_.nodes[item.node].type) : "");
    std::optional<Repetition> run = findRepetition(types);
    if (!run || run->period < kLeastNodesInLayer || run->repeats() < int64_t{kLeastRepeats})
      return std::nullopt;
    // A layer starts where the fewest tensors cross. In the middle, the ends do not distort that.
    const std::vector<int64_t> crossings = countCrossings(items);
    const auto middle = crossings.begin() + run->begin + run->repeats() / 2 * run->period;
    run->begin += std::min_element(middle, middle + run->period) - middle;

    std::vector<Item> layers;
    for (int64_t layer = 0; layer < run->repeats(); ++layer)
      layers.push_back(addPart(
          layer + 1, items.subspan(run->begin + layer * run->period, run->period), mostItems));
    std::vector<Item> result;
    const auto addRest = [&](int64_t number, std::span<const Item> rest) {
      if (rest.size() > kMostNodesInScope)
        return result.push_back(addPart(number, rest, mostItems));
      result.insert(result.end(), rest.begin(), rest.end());
    };
    addRest(1, items.first(run->begin));
    result.push_back(add(GroupKind::Stack, contentText(items.subspan(run->begin, run->period)),
                         inParts(layers), std::ssize(layers)));
    addRest(2, items.subspan(run->begin + run->repeats() * run->period));
    return result;
  }

  /// Layers, or else runs of the order, of about one length, that end where few tensors cross.
  std::vector<Item> inParts(std::span<const Item> items, int64_t mostItems = kMostItems) {
    const int64_t count = std::ssize(items);
    if (count <= mostItems) return {items.begin(), items.end()};
    if (auto layered = stackRepeats(items, mostItems)) return std::move(*layered);
    const int64_t parts = std::min(ceilDiv(5 * count, 4 * kMostItems), kMostParts);
    const int64_t slack = count / parts / 8;
    const std::vector<int64_t> crossings = countCrossings(items);
    std::vector<Item> result;
    for (int64_t part = 1, begin = 0; part <= parts; ++part) {
      const auto even = crossings.begin() + count * part / parts;
      const int64_t end =
          part == parts ? count
                        : std::min_element(even - slack, even + slack + 1) - crossings.begin();
      const std::span<const Item> run = items.subspan(begin, end - begin);
      begin = end;
      result.push_back(addPart(part, run, mostItems));
    }
    return result;
  }

  void place(GroupId id, GroupId parent) {
    Outline::Group& group = groups_[id];
    group.parent = parent;
    group.begin = outline_.nodes_.size();
    for (const Item& item : group.items) {
      if (item.node == kNone) {
        place(item.group, id);
        continue;
      }
      outline_.groupOf_[item.node] = id;
      outline_.positionOf_[item.node] = outline_.nodes_.size();
      outline_.nodes_.push_back(item.node);
    }
    group.end = outline_.nodes_.size();
  }

  const Graph& graph_;
  const Partition& partition_;
  Outline& outline_;
  std::vector<Outline::Group>& groups_;
  std::vector<std::string_view> unread_;
};

std::vector<NodeId> allNodesInOrder(const Graph& graph) {
  std::vector<NodeId> nodes;
  for (SubgraphId id = 0; id < std::ssize(graph.subgraphs); ++id) {
    if (graph.subgraphs[id].parent == kNone) addInOrder(graph, id, nodes);
  }
  return nodes;
}

std::vector<NodeId> nodesToDraw(const Graph& graph) {
  std::vector<NodeId> nodes = allNodesInOrder(graph);
  std::erase_if(nodes, [&](NodeId id) { return graph.nodes[id].isConstant(); });
  return nodes;
}

std::vector<NodeId> nodesOnDataPaths(const Graph& graph) {
  std::vector<bool> isFolded(graph.nodes.size());
  std::vector<NodeId> nodes;
  for (const NodeId id : allNodesInOrder(graph)) {
    const Node& node = graph.nodes[id];
    const auto hasNoData = [&](TensorId input) {
      return input == kNone || isFolded[graph.tensors[input].producer];
    };
    isFolded[id] = node.isConstant() || node.type == "Shape" || node.type == "Size" ||
                   (!node.inputs.empty() && node.subgraphs.empty() && node.type != "NetOutput" &&
                    !node.isData() && std::ranges::all_of(node.inputs, hasNoData));
    if (!isFolded[id]) nodes.push_back(id);
  }
  return nodes;
}

Outline::Outline(const Analysis& analysis, std::span<const NodeId> nodes, Grouping grouping)
    : groupOf_(analysis.graph().nodes.size(), kNone),
      positionOf_(groupOf_.size(), SIZE_MAX),
      shownFor_(groupOf_.size(), kNone) {
  OutlineBuilder(analysis, *this).build(nodes, grouping);
  const Graph& graph = analysis.graph();
  for (const NodeId id : nodes) shownFor_[id] = id;
  for (std::vector<NodeId> pending(nodes.rbegin(), nodes.rend()); !pending.empty();) {
    const NodeId reader = pending.back();
    pending.pop_back();
    for (const TensorId input : graph.nodes[reader].inputs) {
      if (input == kNone || shownFor_[graph.tensors[input].producer] != kNone) continue;
      shownFor_[pending.emplace_back(graph.tensors[input].producer)] = shownFor_[reader];
    }
  }
}

std::span<const NodeId> Outline::nodesOf(const Item& item) const {
  if (item.node != kNone) return {&nodes_[positionOf_[item.node]], 1};
  const Group& group = groups_[item.group];
  return std::span(nodes_).subspan(group.begin, group.end - group.begin);
}

bool Outline::holds(GroupId group, NodeId id) const {
  return positionOf_[id] >= groups_[group].begin && positionOf_[id] < groups_[group].end;
}

size_t Outline::indexIn(GroupId group, NodeId id) const {
  const std::vector<Item>& items = groups_[group].items;
  const auto startOf = [&](const Item& item) { return nodesOf(item).data(); };
  return std::ranges::upper_bound(items, &nodes_[positionOf_[id]], {}, startOf) - items.begin() - 1;
}

std::vector<std::string> Outline::pathOf(GroupId id) const {
  std::vector<std::string> path;
  for (; id != kTop; id = groups_[id].parent) path.insert(path.begin(), groups_[id].label);
  return path;
}

GroupId Outline::follow(const std::vector<std::string>& path) const {
  GroupId id = kTop;
  for (const std::string& label : path) {
    const auto next = std::ranges::find_if(groups_[id].items, [&](const Item& item) {
      return item.group != kNone && groups_[item.group].label == label;
    });
    if (next == groups_[id].items.end()) break;
    id = next->group;
  }
  return id;
}

}  // namespace tilescope

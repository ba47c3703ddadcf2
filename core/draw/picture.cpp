#include "draw/picture.h"

#include <algorithm>

#include "draw/frames.h"
#include "draw/node_kinds.h"

namespace tilescope {
namespace {

constexpr double kNodeHeight = 50;
constexpr double kGroupWidth = 230;
constexpr double kGroupHeight = 60;
constexpr double kOutsideHeight = 24;
constexpr size_t kMostOutside = 6;
constexpr int kMostArrowsAtABox = 12;

Box sizeOf(const Graph& graph, const Node& node) {
  constexpr double kLineHeight = 14;
  const size_t parameters = parametersText(graph, node).size();
  constexpr double kCharacterWidth = 6.6;
  constexpr size_t kRoomForBadge = 9;
  constexpr size_t kRoomForShape = 22;
  constexpr size_t kLongestShownLabel = 30;
  const size_t characters =
      std::max({std::min(node.type.size(), kLongestShownLabel) * 9 / 8 + kRoomForBadge,
                std::min(node.name.size(), kLongestShownLabel),
                std::min(parameters, kLongestShownLabel), kRoomForShape});
  return {.width = static_cast<double>(characters) * kCharacterWidth + 16,
          .height = kNodeHeight + (parameters > 0 ? kLineHeight : 0)};
}

class DiagramBuilder {
 public:
  DiagramBuilder(const Graph& graph, Picture& picture, bool showsNeighbours)
      : graph_(graph),
        picture_(picture),
        outline_(*picture.outline),
        group_(picture.group),
        showsNeighbours_(showsNeighbours) {}

  void run() {
    for (const Outline::Item& item : outline_[group_].items) {
      picture_.boxes.push_back({item});
      picture_.diagram.boxes.push_back(item.node != kNone ? sizeOf(graph_, graph_.nodes[item.node])
                                                          : Box{{}, kGroupWidth, kGroupHeight});
    }
    for (const NodeId id : outline_.nodesOf({kNone, group_})) addEdgesAt(id);
    hideCrowds();
  }

 private:
  void addEdgesAt(NodeId id) {
    const Node& node = graph_.nodes[id];
    for (const TensorId input : node.inputs) {
      if (input != kNone) connect(graph_.tensors[input].producer, id, input);
    }
    for (const NodeId producer : node.controlInputs) connect(producer, id, kNone);
    const NodeId owner = graph_.subgraphs[node.owner].parent;
    if (node.type == "NetOutput" && owner != kNone) connect(id, owner, kNone);
    if (group_ == Outline::kTop) return;
    for (const TensorId output : node.outputs) {
      if (output == kNone) continue;
      for (const NodeId consumer : graph_.tensors[output].consumers) {
        if (!outline_.holds(group_, consumer)) connect(id, consumer, output);
      }
    }
  }

  /// A node outside the group stands as what the nearest group around both shows of it.
  std::optional<size_t> boxOf(NodeId id, bool isSource) {
    if (outline_.holds(group_, id)) return outline_.indexIn(group_, id);
    GroupId around = group_;
    while (!outline_.holds(around, id)) around = outline_[around].parent;
    const size_t index = outline_.indexIn(around, id);
    auto& known = outside_[isSource ? 0 : 1];
    if (const auto found = known.find({around, index}); found != known.end()) return found->second;
    if (known.size() == kMostOutside) return std::nullopt;
    picture_.boxes.push_back({outline_[around].items[index], id});
    picture_.diagram.boxes.push_back({{}, kGroupWidth * 0.8, kOutsideHeight});
    return known[{around, index}] = picture_.boxes.size() - 1;
  }

  void connect(NodeId producer, NodeId consumer, TensorId tensor) {
    if (outline_.groupOf(producer) == kNone || outline_.groupOf(consumer) == kNone) return;
    if (!showsNeighbours_ &&
        !(outline_.holds(group_, producer) && outline_.holds(group_, consumer)))
      return;
    const auto from = boxOf(producer, true);
    const auto to = boxOf(consumer, false);
    if (!from || !to) {
      ++picture_.boxes[from ? *from : *to].hiddenEdges;
    } else if (*from != *to) {
      const auto [place, isNew] = arrows_.emplace(std::pair(*from, *to), picture_.links.size());
      Picture::Link& link = isNew ? picture_.links.emplace_back(Picture::Link{tensor, 0})
                                  : picture_.links[place->second];
      if (isNew) picture_.diagram.arrows.push_back({*from, *to});
      ++link.edges;
      if (link.tensor == kNone) link.tensor = tensor;
    }
  }

  /// A mask that feeds every layer would bury the picture, and slow Graphviz down.
  void hideCrowds() {
    std::vector<int> leaving(picture_.boxes.size());
    std::vector<int> arriving(picture_.boxes.size());
    for (const Arrow& arrow : picture_.diagram.arrows) {
      ++leaving[arrow.from];
      ++arriving[arrow.to];
    }
    std::vector<bool> hasFirst(2 * picture_.boxes.size());
    for (size_t i = 0; i < picture_.links.size(); ++i) {
      Arrow& arrow = picture_.diagram.arrows[i];
      const bool fansOut = leaving[arrow.from] > kMostArrowsAtABox;
      if (!fansOut && arriving[arrow.to] <= kMostArrowsAtABox) continue;
      // One arrow stays, and keeps the box near its neighbours.
      const size_t crowded = fansOut ? arrow.from : arrow.to;
      auto isPlaced = hasFirst[2 * crowded + (fansOut ? 1 : 0)];
      arrow.isFree = isPlaced;
      if (isPlaced) picture_.boxes[crowded].hiddenEdges += picture_.links[i].edges;
      isPlaced = true;
    }
  }

  const Graph& graph_;
  Picture& picture_;
  const Outline& outline_;
  GroupId group_;
  bool showsNeighbours_;
  std::array<std::map<std::pair<GroupId, size_t>, size_t>, 2> outside_;
  std::map<std::pair<size_t, size_t>, size_t> arrows_;
};

Result<Picture> drawWithFrames(const Graph& graph, Picture picture, bool showsNeighbours,
                               LayoutCache& layouts, const std::stop_token& stop,
                               const std::set<GroupId>& opened) {
  DiagramBuilder(graph, picture, showsNeighbours).run();
  picture.diagram = TS_TRY(layouts.layOut(picture.diagram, stop));
  std::vector<std::pair<size_t, Picture>> contents;
  for (size_t box = 0; box < picture.boxes.size(); ++box) {
    const GroupId group = picture.boxes[box].item.group;
    if (picture.boxes[box].outside != kNone || !opened.contains(group)) continue;
    Picture content =
        TS_TRY(drawWithFrames(graph, {picture.outline, group}, false, layouts, stop, opened));
    growToHold(picture.diagram, box, content.diagram);
    contents.emplace_back(box, std::move(content));
  }
  for (const auto& [box, content] : contents) {
    const size_t first = picture.boxes.size();
    picture.boxes[box].firstInside = first;
    for (Picture::Box inner : content.boxes) {
      if (inner.firstInside) *inner.firstInside += first;
      picture.boxes.push_back(inner);
    }
    picture.links.insert(picture.links.end(), content.links.begin(), content.links.end());
    placeInside(picture.diagram, box, content.diagram);
  }
  return picture;
}

}  // namespace

std::optional<size_t> Picture::boxOf(NodeId id) const {
  if (!outline->holds(group, id)) return std::nullopt;
  size_t box = outline->indexIn(group, id);
  while (boxes[box].firstInside)
    box = *boxes[box].firstInside + outline->indexIn(boxes[box].item.group, id);
  return box;
}

Result<Picture> drawGroup(const Graph& graph, std::shared_ptr<const Outline> outline, GroupId group,
                          LayoutCache& layouts, const std::stop_token& stop,
                          const std::set<GroupId>& opened) {
  return drawWithFrames(graph, {std::move(outline), group}, true, layouts, stop, opened);
}

Result<Picture> drawNodes(const Analysis& analysis, std::span<const NodeId> nodes,
                          Grouping grouping, const std::stop_token& stop) {
  LayoutCache layouts;
  return drawGroup(analysis.graph(), std::make_shared<const Outline>(analysis, nodes, grouping),
                   Outline::kTop, layouts, stop);
}

}  // namespace tilescope

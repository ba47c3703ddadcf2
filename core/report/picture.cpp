#include "report/picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "graph/node_order.h"

namespace tilescope {
namespace {

constexpr double kBoxHeight = 50;
constexpr double kCharacterWidth = 6.6;
constexpr size_t kLongestLabel = 30;

/// Keeps the end, where exporters put what tells nodes apart. Never splits a UTF-8 character.
std::string shortened(const std::string& text) {
  if (text.size() <= kLongestLabel) return text;
  size_t start = text.size() - kLongestLabel + 1;
  while (start < text.size() && (text[start] & 0xc0) == 0x80) ++start;
  return "…" + text.substr(start);
}

double widthFor(const Node& node) {
  constexpr size_t kRoomForBadge = 9;
  constexpr size_t kRoomForShape = 20;
  const size_t characters =
      std::max({std::min(node.type.size(), kLongestLabel) * 9 / 8 + kRoomForBadge,
                std::min(node.name.size(), kLongestLabel), kRoomForShape});
  return static_cast<double>(characters) * kCharacterWidth + 16;
}

void addInOrder(const Graph& graph, SubgraphId subgraph, std::vector<NodeId>& nodes) {
  std::vector<NodeId> order = producersFirst(graph, subgraph).nodes;
  for (const NodeId id : order) {
    for (const SubgraphId inner : graph.nodes[id].subgraphs) addInOrder(graph, inner, nodes);
    if (!graph.nodes[id].isConstant()) nodes.push_back(id);
  }
}

}  // namespace

std::vector<NodeId> nodesToDraw(const Graph& graph) {
  std::vector<NodeId> nodes;
  for (SubgraphId id = 0; id < std::ssize(graph.subgraphs); ++id) {
    if (graph.subgraphs[id].parent == kNone) addInOrder(graph, id, nodes);
  }
  return nodes;
}

Result<Picture> drawNodes(const Graph& graph, std::vector<NodeId> nodes,
                          const std::stop_token& stop) {
  Picture picture{std::move(nodes)};
  std::vector<int32_t> boxOf(graph.nodes.size(), kNone);
  for (const NodeId id : picture.nodes) {
    boxOf[id] = static_cast<int32_t>(picture.diagram.boxes.size());
    picture.diagram.boxes.push_back({.width = widthFor(graph.nodes[id]), .height = kBoxHeight});
  }
  std::set<std::pair<NodeId, NodeId>> drawn;
  const auto connect = [&](NodeId from, NodeId to, bool isDashed) {
    if (boxOf[from] == kNone || boxOf[to] == kNone || from == to || !drawn.emplace(from, to).second)
      return;
    picture.diagram.arrows.push_back(
        {static_cast<size_t>(boxOf[from]), static_cast<size_t>(boxOf[to])});
    picture.isDashed.push_back(isDashed);
  };
  for (const NodeId id : picture.nodes) {
    const Node& node = graph.nodes[id];
    for (const TensorId input : node.inputs) {
      if (input != kNone) connect(graph.tensors[input].producer, id, false);
    }
    for (const NodeId producer : node.controlInputs) connect(producer, id, true);
    const NodeId owner = graph.subgraphs[node.owner].parent;
    if (node.type == "NetOutput" && owner != kNone) connect(id, owner, true);
  }
  picture.diagram = TS_TRY(layOut(std::move(picture.diagram), stop));
  return picture;
}

NodeColors colorsOf(Placement placement, int32_t cluster) {
  constexpr std::array kBlues = {"#cfe4f7", "#a9d0f0", "#e4f0fb"};
  constexpr std::array kOranges = {"#fde0c0", "#fac690", "#feefdc"};
  const size_t shade = std::max(cluster, 0) % kBlues.size();
  if (placement == Placement::Static) return {kBlues[shade], "#0b63a5"};
  if (placement == Placement::Dynamic) return {kOranges[shade], "#b85400"};
  return {"#f1f2f4", "#79808a"};
}

NodeColors colorsOfTime(double share) {
  constexpr std::array kShades = {"#fdf0f6", "#f8d5e7", "#f0b0d2", "#e585b8", "#d95fa0"};
  if (share <= 0) return colorsOf(Placement::Neither);
  // A few nodes take most of the time, so the root spreads the others out.
  return {kShades[std::min<size_t>(std::sqrt(share) * kShades.size(), kShades.size() - 1)],
          "#7a1450"};
}

NodeTimes NodeTimes::of(std::vector<double> microseconds) {
  const double longest = microseconds.empty() ? 0 : std::ranges::max(microseconds);
  return {std::move(microseconds), longest};
}

NodeLook lookOf(const Analysis& analysis, NodeId id, const NodeTimes& times) {
  const Node& node = analysis.graph().nodes[id];
  const Placement placement = analysis.partition().placements[id];
  const int32_t cluster = analysis.partition().clusterOf[id];
  NodeLook look{.title = shortened(node.type),
                .subtitle = shortened(node.name),
                .colors = colorsOf(placement, cluster)};
  if (placement != Placement::Neither) {
    look.badge = (placement == Placement::Static ? "S" : "D") +
                 (cluster != kNone ? std::to_string(cluster) : "");
  }
  if (!node.outputs.empty() && node.outputs.front() != kNone) {
    look.shape = analysis.shapes().shapeText(node.outputs.front());
    if (analysis.shapes().isNotInferred(node.outputs.front())) look.badge += "?";
  }
  if (times.empty()) return look;
  const double time = times.microseconds[id];
  look.colors = colorsOfTime(time / times.longest);
  if (time > 0) look.shape = Message("{} µs, imported", fmt::format("{:.1f}", time)).text();
  return look;
}

}  // namespace tilescope

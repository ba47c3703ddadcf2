#include "graph/extract.h"

#include "base/text.h"

namespace tilescope {
namespace {

using Adjacency = std::vector<std::vector<NodeId>>;

struct Directions {
  Adjacency up, down;
};

Directions directionsOf(const Graph& graph) {
  Directions edges{Adjacency(graph.nodes.size()), Adjacency(graph.nodes.size())};
  for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
    edges.up[id] = graph.producersOf(id);
    for (const NodeId producer : edges.up[id]) edges.down[producer].push_back(id);
  }
  return edges;
}

std::vector<bool> reach(const Adjacency& edges, NodeId start, int64_t radius = INT64_MAX) {
  std::vector<bool> isReached(edges.size());
  isReached[start] = true;
  for (std::vector<NodeId> frontier = {start}; radius > 0 && !frontier.empty(); --radius) {
    for (const NodeId id : std::exchange(frontier, {})) {
      for (const NodeId next : edges[id]) {
        if (!isReached[next]) frontier.push_back(next);
        isReached[next] = true;
      }
    }
  }
  return isReached;
}

template <typename Combine>
std::vector<NodeId> select(const std::vector<bool>& a, const std::vector<bool>& b,
                           Combine combine) {
  std::vector<NodeId> nodes;
  for (NodeId id = 0; id < std::ssize(a); ++id) {
    if (combine(a[id], b[id])) nodes.push_back(id);
  }
  return nodes;
}

}  // namespace

std::vector<NodeId> neighbourhood(const Graph& graph, NodeId center, int64_t radius) {
  const Directions edges = directionsOf(graph);
  return select(reach(edges.up, center, radius), reach(edges.down, center, radius),
                std::logical_or());
}

Result<std::vector<NodeId>> nodesBetween(const Graph& graph, NodeId a, NodeId b) {
  const Directions edges = directionsOf(graph);
  for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
    auto nodes = select(reach(edges.down, from), reach(edges.up, to), std::logical_and());
    if (!nodes.empty()) return nodes;
  }
  return fail(Errc::NoPath, "no path joins {} and {}", graph.pathOf(a), graph.pathOf(b));
}

std::vector<NodeId> trace(const Graph& graph, NodeId start, bool isUpstream) {
  const Directions edges = directionsOf(graph);
  const std::vector<bool> reached = reach(isUpstream ? edges.up : edges.down, start);
  return select(reached, reached, std::logical_or());
}

}  // namespace tilescope

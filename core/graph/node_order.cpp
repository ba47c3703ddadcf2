#include "graph/node_order.h"

#include <algorithm>

namespace tilescope {

namespace {

/// The usual case, which needs no search.
bool isSortedById(const Graph& graph, const std::vector<NodeId>& nodes) {
  return std::ranges::is_sorted(nodes) && std::ranges::all_of(nodes, [&](NodeId id) {
           const Node& node = graph.nodes[id];
           const auto isEarlier = [&](TensorId input) {
             return input == kNone || graph.tensors[input].producer < id;
           };
           return std::ranges::all_of(node.inputs, isEarlier) &&
                  std::ranges::all_of(node.captures, isEarlier) &&
                  std::ranges::all_of(node.controlInputs, [&](NodeId from) { return from < id; });
         });
}

}  // namespace

NodeOrder producersFirst(const Graph& graph, SubgraphId subgraph) {
  enum class State : uint8_t { New, Open, Done };
  struct Visit {
    NodeId node;
    std::vector<NodeId> producers;
    size_t next = 0;
  };
  const auto& members = graph.subgraphs[subgraph].nodes;
  if (isSortedById(graph, members)) return {members};
  NodeOrder order;
  const auto [first, last] = std::ranges::minmax(members);
  std::vector<State> states(last - first + 1, State::New);
  std::vector<Visit> stack;
  const auto enter = [&, first = first](NodeId id) {
    if (graph.nodes[id].owner != subgraph) return;
    State& state = states[id - first];
    if (state == State::Open) order.onCycle = id;
    if (state != State::New) return;
    state = State::Open;
    stack.push_back({id, graph.producersOf(id)});
  };
  for (const NodeId start : members) {
    for (enter(start); !stack.empty();) {
      Visit& top = stack.back();
      if (top.next < top.producers.size()) {
        enter(top.producers[top.next++]);
        continue;
      }
      states[top.node - first] = State::Done;
      order.nodes.push_back(top.node);
      stack.pop_back();
    }
  }
  return order;
}

}  // namespace tilescope

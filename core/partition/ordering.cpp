#include "partition/ordering.h"

#include <algorithm>
#include <deque>
#include <queue>

namespace tilescope {
namespace {

class Sorter {
 public:
  Sorter(const PartitionModel& model, const PartitionEdges& edges, const std::vector<NodeId>& nodes,
         std::vector<int32_t>& positions)
      : facts_(model.nodes), edges_(edges), nodes_(nodes), positions_(positions) {
    number(nodes_);
    order_.reserve(nodes_.size());
  }

  std::vector<NodeId> sort(const PartitionOptions& options) && {
    const bool isBfs = options.topoSort == TopoSort::Bfs;
    if (options.topoSort == TopoSort::StableRdfs) {
      walkBackwards(true);
    } else if (options.topoSort == TopoSort::Rdfs) {
      walkBackwards(false);
      delay();
    } else if (options.memoryPriority) {
      byMemory(isBfs);
      delay();
    } else if (isBfs) {
      breadthFirst();
    } else {
      depthFirst();
    }
    return std::move(order_);
  }

 private:
  void number(const std::vector<NodeId>& nodes) {
    for (size_t i = 0; i < nodes.size(); ++i) positions_[nodes[i]] = static_cast<int32_t>(i);
  }

  /// Also starts the count of edges that each node waits for.
  std::vector<NodeId> seeds() {
    std::vector<NodeId> sources;
    for (const NodeId id : nodes_) {
      waiting_.push_back(edges_.producers[id].size());
      if (waiting_.back() == 0) sources.push_back(id);
    }
    std::stable_partition(sources.begin(), sources.end(), [&](NodeId id) {
      const std::string_view type = facts_[id].geType;
      return facts_[id].isData || type == "Input" || type == "Recv" || type == "Send";
    });
    return sources;
  }

  template <typename OnReady>
  void emit(NodeId id, const OnReady& onReady) {
    order_.push_back(id);
    for (const Edge& edge : edges_.consumers[id]) {
      if (--waiting_[positions_[edge.node]] == 0) onReady(edge.node);
    }
  }

  void depthFirst() {
    std::vector<NodeId> stack = seeds();
    std::ranges::reverse(stack);
    while (!stack.empty()) {
      const NodeId id = stack.back();
      stack.pop_back();
      emit(id, [&](NodeId ready) { stack.push_back(ready); });
    }
  }

  void breadthFirst() {
    std::deque<std::pair<std::string_view, NodeId>> queue;
    const auto push = [&](NodeId id) { queue.emplace_back(facts_[id].name, id); };
    for (const NodeId seed : seeds()) {
      for (push(seed); !queue.empty(); queue.pop_front()) {
        const auto before = std::ssize(queue);
        emit(queue.front().second, push);
        std::sort(queue.begin() + before, queue.end());
      }
    }
  }

  void byMemory(bool oneSeedAtATime) {
    using Entry = std::tuple<int64_t, int64_t, std::string_view, NodeId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready;
    const auto push = [&](NodeId id) {
      ready.emplace(std::ranges::count(edges_.consumers[id], false, &Edge::isControl),
                    facts_[id].outputBytes, facts_[id].name, id);
    };
    const auto drain = [&] {
      while (!ready.empty()) {
        const NodeId id = std::get<NodeId>(ready.top());
        ready.pop();
        emit(id, push);
      }
    };
    for (const NodeId seed : seeds()) {
      push(seed);
      if (oneSeedAtATime) drain();
    }
    drain();
  }

  /// Post-order through producers.
  void walkBackwards(bool isStable) {
    enum class State : uint8_t { New, Open, Done };
    std::vector<State> states(nodes_.size(), State::New);
    const auto visitsLater = [&](NodeId a, NodeId b) {
      if (isStable) return positions_[a] > positions_[b];
      return std::tie(facts_[a].outputBytes, facts_[a].name) >
             std::tie(facts_[b].outputBytes, facts_[b].name);
    };
    std::vector<NodeId> stack;
    for (const NodeId start : nodes_) {
      if (isStable || edges_.consumers[start].empty()) stack.push_back(start);
      while (!stack.empty()) {
        const NodeId id = stack.back();
        State& state = states[positions_[id]];
        if (state != State::New) {
          if (state == State::Open) order_.push_back(id);
          state = State::Done;
          stack.pop_back();
          continue;
        }
        state = State::Open;
        const auto before = std::ssize(stack);
        for (const Edge& edge : edges_.producers[id]) stack.push_back(edge.node);
        std::sort(stack.begin() + before, stack.end(), visitsLater);
      }
    }
  }

  bool readsOnlyLastingMemory(NodeId id) const {
    bool readsData = false;
    for (const Edge& edge : edges_.producers[id]) {
      if (edge.isControl) continue;
      const PartitionNode& producer = facts_[edge.node];
      const std::string_view type = producer.geType;
      if (!producer.isConstant && !producer.isData && type != "FileConstant" &&
          type != "ConstPlaceHolder" && type != "Variable" && type != "VariableV2") {
        return false;
      }
      readsData = true;
    }
    return readsData;
  }

  /// Moves chains that start from lasting memory to just before their first consumer.
  void delay() {
    number(order_);
    const auto count = static_cast<int32_t>(order_.size());
    // Position i holds a list that runs from heads[i] through `next` and ends with its own node.
    std::vector<int32_t> heads(count);
    std::vector<int32_t> next(count, kNone);
    std::vector<bool> isPinned(count);
    for (int32_t i = 0; i < count; ++i) heads[i] = i;
    for (int32_t i = 0; i < count; ++i) {
      const NodeId id = order_[i];
      const auto consumers = edges_.consumers[id];
      int32_t target = count;
      for (const Edge& edge : consumers) target = std::min(target, positions_[edge.node]);
      if (target == count || target <= i + 1 || isPinned[i]) continue;
      if (heads[i] == i ? !readsOnlyLastingMemory(id) : facts_[id].inputPorts != 1) continue;
      next[i] = std::exchange(heads[target], std::exchange(heads[i], kNone));
      if (consumers.size() > 1) isPinned[target] = true;
    }
    std::vector<NodeId> delayed;
    for (const int32_t head : heads) {
      for (int32_t at = head; at != kNone; at = next[at]) delayed.push_back(order_[at]);
    }
    order_ = std::move(delayed);
  }

  const std::vector<PartitionNode>& facts_;
  const PartitionEdges& edges_;
  const std::vector<NodeId>& nodes_;
  std::vector<int32_t>& positions_;
  std::vector<size_t> waiting_;
  std::vector<NodeId> order_;
};

}  // namespace

std::vector<NodeId> orderNodes(const PartitionModel& model, const PartitionEdges& edges,
                               const std::vector<NodeId>& nodes, const PartitionOptions& options,
                               std::vector<int32_t>& positions) {
  return Sorter(model, edges, nodes, positions).sort(options);
}

}  // namespace tilescope

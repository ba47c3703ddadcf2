// Nodes are first put into slots, as early as they can run. Even slots are for the NPU, and odd
// ones for the host. The slots that are in use become the pieces.

#include "rewrite/seams.h"

#include <algorithm>

#include "analysis/work.h"
#include "base/sorted.h"
#include "rewrite/declarations.h"
#include "rewrite/min_cut.h"

namespace tilescope {
namespace {

// What follows a step on the host stays there, unless it has a matrix product or a convolution, or
// at least this share of the FLOPs.
constexpr double kLeastNpuShare = 0.05;

bool isHostSlot(int32_t slot) { return slot % 2 == 1; }

bool usesCubeUnit(const Node& node) {
  const auto isInType = [&](const char* word) { return node.type.find(word) != std::string::npos; };
  return std::ranges::any_of(
      std::array{"Attention", "Conv", "Einsum", "GRU", "Gemm", "LSTM", "MatMul", "RNN"}, isInType);
}

class SeamChooser {
 public:
  SeamChooser(const Analysis& analysis, const std::vector<NodeId>& splitAt)
      : graph_(analysis.graph()),
        shapes_(analysis.shapes()),
        ends_(splitAt.begin(), splitAt.end()) {
    weighNodes();
    findHostNodes(analysis.causes());
    findReads();
  }

  Seams choose() && {
    Seams seams{.reasons = {ends_.begin(), ends_.end()}};
    std::ranges::copy_if(placed_, std::back_inserter(seams.reasons),
                         [&](NodeId id) { return needsHost_[id]; });
    sortUnique(seams.reasons);
    do {
      placeEarly();
      mergeLightSlots();
    } while (hideUndeclarableTensors());
    const std::vector<int32_t> used = usedSlots();
    for (auto slot = used.begin(); slot != used.end(); ++slot) {
      const auto next = std::find_if_not(slot + 1, used.end(), isHostSlot);
      if (!isHostSlot(*slot) && next != used.end()) narrowSeam(*slot, *next);
    }
    numberPieces(seams);
    return seams;
  }

 private:
  NodeId topOf(NodeId id) const {
    while (graph_.nodes[id].owner != kRoot) id = graph_.subgraphs[graph_.nodes[id].owner].parent;
    return id;
  }

  NodeId producerOf(TensorId id) const { return graph_.tensors[id].producer; }

  void weighNodes() {
    const std::vector<Work> work = countNodeWork(graph_, shapes_);
    for (NodeId id = 0; id < std::ssize(work); ++id) {
      flops_[topOf(id)] += work[id].flops;
      totalFlops_ += work[id].flops;
      if (usesCubeUnit(graph_.nodes[id])) isHeavy_[topOf(id)] = true;
    }
  }

  void findHostNodes(const CauseMap& causes) {
    for (const Cause& cause : causes.all()) {
      const NodeId id = topOf(cause.node);
      // Where an If or a Loop holds the model itself, the host would run the model.
      const bool holdsModel =
          !graph_.nodes[id].subgraphs.empty() && isHeavy_[id] && flops_[id] > totalFlops_ / 2;
      if ((cause.kind == Cause::Kind::DataDependent || cause.kind == Cause::Kind::ValueTiling) &&
          !holdsModel)
        needsHost_[id] = true;
    }
  }

  void findReads() {
    const auto isData = [&](TensorId id) {
      return id != kNone && shapes_.tensors[id].isRuntimeData;
    };
    for (const NodeId id : graph_.subgraphs[kRoot].nodes) {
      const Node& node = graph_.nodes[id];
      for (const auto* tensors : {&node.inputs, &node.captures}) {
        for (const TensorId input : *tensors) {
          if (input != kNone) std::ranges::copy(dataBehind(input), std::back_inserter(reads_[id]));
        }
      }
      sortUnique(reads_[id]);
      if (!node.isImplicit && std::ranges::any_of(node.outputs, isData)) placed_.push_back(id);
    }
  }

  /// The tensor itself, or the tensors whose shapes it is computed from.
  std::vector<TensorId> dataBehind(TensorId id) const {
    const bool isPlaced = std::ranges::binary_search(placed_, producerOf(id));
    return isPlaced || graph_.nodes[producerOf(id)].isData() ? std::vector{id}
                                                             : reads_[producerOf(id)];
  }

  void placeEarly() {
    for (const NodeId id : placed_) {
      int32_t slot = 0;
      for (const TensorId read : reads_[id]) {
        const NodeId producer = producerOf(read);
        slot = std::max(
            slot, slots_[producer] + (ends_.contains(producer) && !needsHost_[producer] ? 1 : 0));
      }
      slots_[id] = std::min(slot + (isHostSlot(slot) != needsHost_[id] ? 1 : 0), kMaxPieces - 1);
    }
  }

  std::vector<int32_t> usedSlots() const {
    std::vector<int32_t> used;
    for (const NodeId id : placed_) used.push_back(slots_[id]);
    sortUnique(used);
    return used;
  }

  void mergeLightSlots() {
    std::map<int32_t, double> shares;
    for (const NodeId id : placed_)
      shares[slots_[id]] += isHeavy_[id] ? 1 : flops_[id] / std::max(totalFlops_, 1.0);
    std::map<int32_t, int32_t> targets;
    int32_t last = kNone;
    for (const auto& [slot, share] : shares) {
      const bool touchesHost = shares.contains(slot - 1) || shares.contains(slot + 1);
      const bool goesToHost =
          isHostSlot(slot) || (slot > 0 && touchesHost && share < kLeastNpuShare);
      last = targets[slot] = !goesToHost        ? slot
                             : isHostSlot(last) ? last
                                                : slot - (isHostSlot(slot) ? 0 : 1);
    }
    for (const NodeId id : placed_) slots_[id] = targets[slots_[id]];
  }

  /// A sequence, or a tensor of unknown rank, cannot cross a seam. This moves both of its ends to
  /// the host, and if they are there already, all that is between. Returns whether anything moved.
  bool hideUndeclarableTensors() {
    std::vector<NodeId> moving;
    std::set<int32_t> swallowed;
    for (const NodeId id : placed_) {
      for (const TensorId read : reads_[id]) {
        const NodeId producer = producerOf(read);
        if (graph_.nodes[producer].isImplicit || slots_[producer] == slots_[id] ||
            canDeclare(shapes_.tensors[read]))
          continue;
        moving.insert(moving.end(), {producer, id});
        for (int32_t slot = slots_[producer];
             needsHost_[producer] && needsHost_[id] && slot < slots_[id]; ++slot)
          swallowed.insert(slot);
      }
    }
    std::ranges::copy_if(placed_, std::back_inserter(moving),
                         [&](NodeId id) { return swallowed.contains(slots_[id]); });
    std::erase_if(moving, [&](NodeId id) { return needsHost_[id]; });
    for (const NodeId id : moving) needsHost_[id] = true;
    return !moving.empty();
  }

  /// The nodes of `slot` that neither the user nor a slot before `next` holds there.
  std::vector<bool> findMovable(int32_t slot, int32_t next) const {
    std::vector<bool> isMovable(graph_.nodes.size());
    for (const NodeId id : placed_) isMovable[id] = slots_[id] == slot && !ends_.contains(id);
    for (auto id = placed_.rbegin(); id != placed_.rend(); ++id) {
      if (isMovable[*id] || slots_[*id] >= next) continue;
      for (const TensorId read : reads_[*id]) isMovable[producerOf(read)] = false;
    }
    return isMovable;
  }

  /// Moves nodes from `slot` to `next`, if fewer bytes then go into that and the later ones.
  void narrowSeam(int32_t slot, int32_t next) {
    const std::vector<bool> isMovable = findMovable(slot, next);
    MinCut network;
    std::vector<size_t> vertices(graph_.nodes.size(), MinCut::kSource);
    bool isNeeded = false;
    for (const NodeId id : placed_) {
      if (isMovable[id] || slots_[id] >= next)
        vertices[id] = isMovable[id] ? network.addVertex() : MinCut::kSink;
      isNeeded |= slots_[id] == slot && !isMovable[id];
    }
    // A tensor costs its bytes once, however many nodes read it, so it has a vertex of its own.
    std::map<TensorId, size_t> tensors;
    for (const NodeId id : placed_) {
      for (const TensorId read : reads_[id]) {
        const size_t from = vertices[producerOf(read)];
        if (vertices[id] == MinCut::kSource || from == MinCut::kSink) continue;
        const auto [tensor, isNew] = tensors.try_emplace(read);
        if (isNew) {
          tensor->second = network.addVertex();
          const bool mayCross = from == MinCut::kSource || canDeclare(shapes_.tensors[read]);
          network.addEdge(from, tensor->second, mayCross ? bytes_[read] : MinCut::kUncuttable);
        }
        network.addEdge(tensor->second, vertices[id], MinCut::kUncuttable);
        // No node may run before its producer.
        if (isMovable[id] && from != MinCut::kSource)
          network.addEdge(vertices[id], from, MinCut::kUncuttable);
      }
    }
    const std::vector<bool> isLate = network.findSinkSide();
    for (const NodeId id : placed_) {
      if (isMovable[id] && (isLate[vertices[id]] || !isNeeded)) slots_[id] = next;
    }
  }

  void numberPieces(Seams& seams) const {
    std::map<int32_t, int32_t> pieces;
    for (const int32_t slot : usedSlots()) {
      const bool joinsLast =
          isHostSlot(slot) && !seams.runsOnHost.empty() && seams.runsOnHost.back();
      if (!joinsLast) seams.runsOnHost.push_back(isHostSlot(slot));
      pieces[slot] = static_cast<int32_t>(seams.runsOnHost.size()) - 1;
    }
    // A model that would be all on the host gains nothing.
    if (seams.runsOnHost.size() <= 1) seams.runsOnHost = {false};
    seams.pieceOf.assign(graph_.nodes.size(), kNone);
    for (const NodeId id : placed_) seams.pieceOf[id] = pieces[slots_[id]];
    for (const TensorId output : graph_.subgraphs[kRoot].outputs) {
      int32_t& piece = seams.pieceOfOutput.emplace_back(0);
      for (const TensorId read : dataBehind(output))
        piece = std::max(piece, seams.pieceOf[producerOf(read)]);
    }
  }

  const Graph& graph_;
  const Shapes& shapes_;
  std::set<NodeId> ends_;
  std::vector<double> bytes_ = countTensorBytes(graph_, shapes_);
  /// The nodes that belong to one piece, producers first. In normal form that is by id.
  std::vector<NodeId> placed_;

  // For each node of the main graph, with its subgraphs.
  std::vector<double> flops_ = std::vector<double>(graph_.nodes.size());
  std::vector<bool> isHeavy_ = std::vector<bool>(graph_.nodes.size());
  std::vector<bool> needsHost_ = std::vector<bool>(graph_.nodes.size());
  /// The run-time tensors that it needs, for their elements or for their shapes.
  std::vector<std::vector<TensorId>> reads_{graph_.nodes.size()};
  std::vector<int32_t> slots_ = std::vector<int32_t>(graph_.nodes.size());
  double totalFlops_ = 0;
};

}  // namespace

Seams chooseSeams(const Analysis& analysis, const std::vector<NodeId>& splitAt) {
  return SeamChooser(analysis, splitAt).choose();
}

}  // namespace tilescope

#include "partition/marking.h"

namespace tilescope {

using Kind = Reason::Kind;

Marker::Marker(const PartitionModel& model, const PartitionOptions& options,
               const std::vector<std::vector<NodeId>>& orders, std::vector<Reason>& reasons)
    : model_(model), options_(options), orders_(orders), reasons_(reasons) {
  states_.reserve(model.nodes.size());
  for (const PartitionNode& node : model.nodes) {
    states_.push_back({node.isMarkedUnknown, node.isForced, node.isMarkedNoTiling});
  }
}

Marker::Findings Marker::mark(SubgraphId unit) {
  const auto& nodes = orders_[unit];
  candidates_.clear();
  Findings findings;
  for (const NodeId id : nodes) {
    reasons_[id] = judge(id);
    if (reasons_[id] && findings.firstDynamic == kNone) findings.firstDynamic = id;
  }
  for (const NodeId id : nodes) {
    if (!reasons_[id] || reasons_[id].kind == Kind::FeedsDynamic) continue;
    for (const Edge& edge : model_.edges.producers[id]) {
      if (!edge.isControl && model_.nodes[edge.node].isConstant && !reasons_[edge.node]) {
        reasons_[edge.node] = {Kind::FeedsDynamic, id};
      }
    }
  }
  for (const NodeId id : candidates_) {
    if (findings.firstCandidate == kNone) findings.firstCandidate = id;
    if (findings.firstDynamic == kNone) break;
    states_[id].skipsTiling = false;
    if (!reasons_[id]) reasons_[id] = {Kind::Mixed};
  }
  findings.badMaxShape = badMaxShape_;
  return findings;
}

bool Marker::force(NodeId id, const Reason& reason) {
  if (states_[id].isForced) return false;
  states_[id].isForced = true;
  states_[id].imposed = reasons_[id] ? reasons_[id] : reason;
  return true;
}

void Marker::markFramed(NodeId id, bool isUnknown) {
  states_[id].isMarkedUnknown = isUnknown;
  if (isUnknown) states_[id].imposed = reasons_[id];
}

bool Marker::passesNoTiling(NodeId id) {
  const PartitionNode& node = model_.nodes[id];
  State& state = states_[id];
  if (!state.skipsTiling && !node.neverTiles && !node.canSkipTiling) return false;
  anyPassedNoTiling_ |= state.skipsTiling || !(node.isData || node.isNetOutput);
  state.skipsTiling = true;
  if (node.hasBadMaxShape && badMaxShape_ == kNone) badMaxShape_ = id;
  return true;
}

/// The recursion follows the nesting of subgraphs, which the readers limit.
Reason Marker::judge(NodeId id) {
  const PartitionNode& node = model_.nodes[id];
  State& state = states_[id];
  if (state.isMarkedUnknown || state.isForced) {
    if (state.imposed) return state.imposed;
    return {node.hasUnknownShape && !state.isForced ? Kind::Shape : Kind::Forced};
  }
  if (node.runsOnHost) return {Kind::Host};
  if (node.hasUnknownShape && !passesNoTiling(id)) return {Kind::Shape};
  for (const SubgraphId subgraph : node.subgraphs) {
    for (const NodeId inner : orders_[subgraph]) {
      const Reason reason = judge(inner);
      if (!reason) continue;
      reasons_[inner] = reason;
      state.skipsTiling = false;
      return {Kind::Subgraph, inner};
    }
  }
  if (node.hasUnknownShape) candidates_.push_back(id);
  const bool tilesOnDevice = options_.tilingSinkOps.contains(node.geType) ||
                             options_.tilingSinkOps.contains(model_.graph->nodes[id].type);
  const bool needsValue = node.tilingNeedsValue && (node.shapeNeedsValue || !tilesOnDevice);
  if (!needsValue && !node.lacksAddressRefresh) return {};
  state.isForced = true;
  return state.imposed = {needsValue ? Kind::ValueTiling : Kind::NoAddressRefresh};
}

}  // namespace tilescope

#include "analysis/node_workload.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "base/sorted.h"
#include "base/text.h"

namespace tilescope {
namespace {

NodeView::Port portOf(const Analysis& analysis, TensorId id, bool& hasFreeSizes) {
  if (id == kNone) return {};
  const TensorFacts& facts = analysis.shapes().tensors[id];
  hasFreeSizes |= !facts.isStatic();
  NodeView::Port port{facts.type, {}, facts.dims, facts.fixedIntegers()};
  for (const Expr& dim : facts.dims.value_or(Dims()))
    port.shape.push_back(dim.constant().value_or(1));
  const auto& stored = analysis.graph().tensors[id].stored;
  if (stored && stored->layout.starts_with("FRACTAL") && facts.isStatic())
    port.plainShape = stored->originShape;
  return port;
}

Failure freeShape(const Analysis& analysis, NodeId id) {
  if (!analysis.graph().isOnnx())
    return fail(Errc::FreeShape, "the dump does not hold its sizes; type the workload in");
  std::vector<std::string> dims;
  for (const CauseId each : analysis.causes().sets().expand(analysis.causes().ofShapesAt(id))) {
    const Cause& cause = analysis.causes().all()[each];
    if (cause.kind != Cause::Kind::FreeDimension)
      return fail(Errc::FreeShape, "{}", cause.description());
    dims.push_back(cause.name);
  }
  return fail(Errc::FreeShape, "its shape is not fixed; bind {} first", listText(dims));
}

NodeView viewOf(const Analysis& analysis, NodeId id) {
  const Node& node = analysis.graph().nodes[id];
  NodeView view{.isOnnx = analysis.graph().isOnnx(), .type = node.type};
  for (const TensorId input : node.inputs) {
    view.inputs.push_back(portOf(analysis, input, view.hasFreeSizes));
  }
  for (const TensorId output : node.outputs) {
    view.outputs.push_back(portOf(analysis, output, view.hasFreeSizes));
  }
  for (const auto& [name, value] : node.attributes.entries()) {
    if (const auto* list = std::get_if<std::vector<int64_t>>(&value)) view.attributes[name] = *list;
    if (const auto* number = std::get_if<int64_t>(&value)) view.attributes[name] = {*number};
    if (const auto* flag = std::get_if<bool>(&value)) view.attributes[name] = {*flag ? 1 : 0};
  }
  return view;
}

/// 0 for a workload that is refused.
int64_t bytesMovedBy(const Workload& work, const OperatorSet& operators) {
  const auto tiling =
      findSoc(kDefaultSoc).and_then([&](const Soc& soc) { return operators.tile(work, soc, {}); });
  return tiling && tiling->plan ? tiling->plan->launch.bytesMoved() : 0;
}

/// Such a node is no obstacle either, whatever its sizes.
bool isNeedless(const NodeView& view, const OperatorSet& operators) {
  if (!view.hasFreeSizes) return false;
  const auto matches = operators.match(view);
  return matches && std::ranges::none_of(*matches, &Match::isNeeded);
}

Result<Match> pick(const std::vector<Match>& matches, std::optional<int64_t> operand) {
  std::vector<std::string> operands;
  for (const Match& match : matches) {
    if (match.operand == operand.value_or(match.operand)) return match;
    operands.push_back(std::to_string(match.operand));
  }
  return fail(Errc::NotTunable, "only these of its inputs give a workload: {}", listText(operands));
}

}  // namespace

Result<std::vector<Match>> matchNode(const Analysis& analysis, NodeId id,
                                     const OperatorSet& operators) {
  const NodeView view = viewOf(analysis, id);
  auto matches = operators.match(view);
  const bool isServed = matches || matches.error().code != Errc::NoKernel;
  if (isServed && view.hasFreeSizes) return freeShape(analysis, id);
  return matches;
}

Result<Workload> workloadOf(const Analysis& analysis, NodeId id, const OperatorSet& operators,
                            std::optional<int64_t> operand) {
  return TS_TRY(pick(TS_TRY(matchNode(analysis, id, operators)), operand)).workload;
}

Result<FreeWorkload> freeWorkloadOf(const Analysis& analysis, NodeId id,
                                    const OperatorSet& operators, std::optional<int64_t> operand) {
  const Match match = TS_TRY(pick(TS_TRY(operators.match(viewOf(analysis, id))), operand));
  const auto isKnown = [](const Dims& sizes) { return std::ranges::all_of(sizes, &Expr::isKnown); };
  bool isExpressible = match.free && isKnown(match.free->shape);
  if (isExpressible) {
    for (const auto& [name, sizes] : match.free->arguments) isExpressible &= isKnown(sizes);
  }
  if (isExpressible) return *match.free;
  return fail(Errc::FreeShape, "this {} cannot be planned with free sizes", match.workload.op);
}

GraphWorkloads findWorkloads(std::span<const Analysis> analyses, const OperatorSet& operators,
                             std::span<const double> timesUs) {
  std::map<std::string, GraphWorkloads::Entry> entries;
  std::map<std::string, GraphWorkloads::Obstacle> obstacles;
  for (const Analysis& analysis : analyses) {
    for (NodeId id = 0; id < std::ssize(analysis.graph().nodes); ++id) {
      if (analysis.shapes().deadSubgraphs.contains(analysis.graph().nodes[id].owner)) continue;
      if (isNeedless(viewOf(analysis, id), operators)) continue;
      const auto matches = matchNode(analysis, id, operators);
      if (matches) {
        for (const Match& match : *matches) {
          if (!match.isNeeded) continue;
          GraphWorkloads::Entry& entry = entries[match.workload.text()];
          entry.workload = match.workload;
          entry.nodes.push_back(id);
          // A node's time counts once, under the first binding.
          if (match.isWholeNode && !timesUs.empty() && &analysis == &analyses.front()) {
            entry.profiledUs += timesUs[id];
          }
        }
      } else if (const Error& error = matches.error(); error.code != Errc::NoKernel) {
        obstacles.try_emplace(error.message.text(), GraphWorkloads::Obstacle{error})
            .first->second.nodes.push_back(id);
      }
    }
  }
  GraphWorkloads found;
  for (auto& [text, entry] : entries) {
    sortUnique(entry.nodes);
    entry.bytes = bytesMovedBy(entry.workload, operators);
    found.entries.push_back(std::move(entry));
  }
  for (auto& [text, obstacle] : obstacles) {
    sortUnique(obstacle.nodes);
    found.obstacles.push_back(std::move(obstacle));
  }
  std::ranges::stable_sort(found.entries, std::greater(), [](const GraphWorkloads::Entry& entry) {
    return std::pair(entry.profiledUs, saturatingMul(entry.bytes, std::ssize(entry.nodes)));
  });
  return found;
}

}  // namespace tilescope

#include "analysis/node_workload.h"

#include <algorithm>

#include "analysis/kernel_time.h"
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

/// A refused workload moves nothing.
void weigh(GraphWorkloads::Entry& entry, const OperatorSet& operators, const Soc& chip) {
  const auto op = operators.find(entry.workload.op);
  if (!op) return;
  const Soc usual = op->tiler->usualSoc().empty() ? findSoc(kDefaultSoc).value_or(chip) : chip;
  const Tiling tiling = tileWith(*op->tiler, entry.workload, usual, {});
  entry.bytes = tiling.plan ? tiling.plan->launch.bytesMoved() : 0;
  const auto forecast = op->tiler->forecast(entry.workload, chip);
  entry.estimatedUs = forecast ? forecast->microseconds
                               : estimateKernelUs({0, static_cast<double>(entry.bytes)}, chip);
}

/// `tunedUs` has the estimate of each node that a workload stands for in full.
void weighOthers(const Analysis& analysis, const std::map<NodeId, double>& tunedUs, const Soc& chip,
                 GraphWorkloads& found) {
  const GraphWork work = countWork(analysis);
  std::map<std::string, GraphWorkloads::Other> others;
  for (NodeId id = 0; id < std::ssize(work.nodes); ++id) {
    const Node& node = analysis.graph().nodes[id];
    if (const auto tuned = tunedUs.find(id); tuned != tunedUs.end()) {
      found.tunableUs += tuned->second;
    } else if (work.nodes[id].bytes > 0 && launchesKernel(node)) {
      GraphWorkloads::Other& other =
          others.try_emplace(node.type, GraphWorkloads::Other{node.type}).first->second;
      other.nodes.push_back(id);
      other.estimatedUs += estimateKernelUs(work.nodes[id], chip);
    }
  }
  found.totalUs = found.tunableUs;
  for (auto& [type, other] : others)
    found.totalUs += found.others.emplace_back(std::move(other)).estimatedUs;
  std::ranges::stable_sort(found.others, std::greater(), &GraphWorkloads::Other::estimatedUs);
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
                             std::span<const double> timesUs, const Soc& soc) {
  const Soc chip =
      soc.architecture == kArchitecture910B && soc.mhz > 0 ? soc : findSoc(kCubeSoc).value_or(soc);
  std::map<NodeId, double> tunedUs;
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
          GraphWorkloads::Entry& entry =
              entries.try_emplace(match.workload.text(), GraphWorkloads::Entry{match.workload})
                  .first->second;
          if (entry.nodes.empty()) weigh(entry, operators, chip);
          entry.nodes.push_back(id);
          // A node's time counts once, under the first binding.
          if (!match.isWholeNode || &analysis != &analyses.front()) continue;
          tunedUs[id] = entry.estimatedUs;
          if (!timesUs.empty()) entry.profiledUs += timesUs[id];
        }
      } else if (const Error& error = matches.error(); error.code != Errc::NoKernel) {
        obstacles.try_emplace(error.message.text(), GraphWorkloads::Obstacle{error})
            .first->second.nodes.push_back(id);
      }
    }
  }
  GraphWorkloads found{.soc = chip.name};
  if (!analyses.empty()) weighOthers(analyses.front(), tunedUs, chip, found);
  for (auto& [text, entry] : entries) {
    sortUnique(entry.nodes);
    found.entries.push_back(std::move(entry));
  }
  for (auto& [text, obstacle] : obstacles) {
    sortUnique(obstacle.nodes);
    found.obstacles.push_back(std::move(obstacle));
  }
  std::ranges::stable_sort(found.entries, std::greater(), [](const GraphWorkloads::Entry& entry) {
    return std::pair(entry.profiledUs, entry.estimatedUs * static_cast<double>(entry.nodes.size()));
  });
  return found;
}

}  // namespace tilescope

#include "session/node_workload.h"

#include "report/table.h"

namespace tilescope {
namespace {

/// A free size stands in as 1, which is enough to learn whether any operator serves the node.
NodeView::Port portOf(const Shapes& shapes, TensorId id, bool& isStatic) {
  if (id == kNone) return {};
  const TensorFacts& facts = shapes.tensors[id];
  isStatic &= facts.isStatic();
  NodeView::Port port{facts.type, {}, facts.fixedIntegers()};
  for (const Expr& dim : facts.dims.value_or(Dims()))
    port.shape.push_back(dim.constant().value_or(1));
  return port;
}

Failure freeShape(const Analysis& analysis, NodeId id) {
  if (!analysis.graph().isOnnx())
    return fail("free_shape", "the dump does not hold its sizes; type the workload in");
  std::vector<std::string> dims;
  for (const CauseId each : analysis.causes().ofShapesAt(id)) {
    const Cause& cause = analysis.causes().all()[each];
    if (cause.kind != Cause::Kind::FreeDimension)
      return fail("free_shape", "{}", cause.description());
    dims.push_back(cause.name);
  }
  return fail("free_shape", "its shape is not fixed; bind {} first", listText(dims));
}

}  // namespace

Result<Workload> workloadOf(const Analysis& analysis, NodeId id, const OperatorSet& operators) {
  const Node& node = analysis.graph().nodes[id];
  NodeView view{.isOnnx = analysis.graph().isOnnx(), .type = node.type};
  bool isStatic = true;
  for (const TensorId input : node.inputs)
    view.inputs.push_back(portOf(analysis.shapes(), input, isStatic));
  for (const TensorId output : node.outputs)
    view.outputs.push_back(portOf(analysis.shapes(), output, isStatic));
  for (const auto& [name, value] : node.attributes.entries()) {
    if (const auto* list = std::get_if<std::vector<int64_t>>(&value)) view.attributes[name] = *list;
    if (const auto* number = std::get_if<int64_t>(&value)) view.attributes[name] = {*number};
  }
  auto work = operators.match(view);
  const bool isServed = work || work.error().code != "no_kernel";
  if (isServed && !isStatic) return freeShape(analysis, id);
  return work;
}

}  // namespace tilescope

#include "import/torchair.h"

#include <algorithm>

#include "base/text.h"
#include "graph/node_order.h"

namespace tilescope {

bool readTorchMeta(std::string_view meta, TensorDesc& desc) {
  if (meta.starts_with("SymInt(")) {
    desc.shape.emplace();
    return true;
  }
  const size_t start = meta.find("([");
  const size_t end = meta.rfind("])");
  if (!meta.starts_with("Tensor(") || end == std::string_view::npos || end < start) return false;
  const std::string_view sizes = meta.substr(start + 2, end - start - 2);
  desc.shape.emplace();
  // A size may be a call with commas of its own, such as Max(1, s0).
  int depth = 0;
  for (size_t at = 0, first = 0; !sizes.empty() && at <= sizes.size(); ++at) {
    const char c = at < sizes.size() ? sizes[at] : ',';
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (c != ',' || depth > 0) continue;
    desc.shape->push_back(parseInteger(sizes.substr(first, at - first)).value_or(-1));
    first = at + 1;
  }
  return true;
}

void completeTorchShapes(const std::vector<bool>& isBlank, Graph& graph) {
  int64_t blanks = 0;
  for (SubgraphId subgraph = 0; subgraph < std::ssize(graph.subgraphs); ++subgraph) {
    for (const NodeId id : producersFirst(graph, subgraph).nodes) {
      Node& node = graph.nodes[id];
      bool readsDynamic = false;
      for (size_t i = 0; i < node.inputs.size(); ++i) {
        if (node.inputs[i] == kNone || !graph.tensors[node.inputs[i]].stored) continue;
        const TensorDesc& source = *graph.tensors[node.inputs[i]].stored;
        readsDynamic |= !source.isStatic();
        if (i < node.inputDescs.size()) node.inputDescs[i].shape = source.shape;
      }
      for (const TensorId output : node.outputs) {
        if (!isBlank[output]) continue;
        ++blanks;
        auto& stored = graph.tensors[output].stored;
        stored = readsDynamic ? std::optional(TensorDesc{.type = stored->type}) : std::nullopt;
      }
    }
  }
  if (blanks == 0) return;
  graph.warnings.emplace_back(
      "this TorchAir dump has no shape for {} tensors; each is taken to be as static as its node's "
      "inputs",
      blanks);
}

}  // namespace tilescope

#pragma once

#include "graph/graph.h"
#include "import/limits.h"

namespace tilescope {

/// A node as every GE format has it: tied to others by name.
struct GeNode {
  Node node;
  /// "producer:port", "producer:-1" for a control edge, or empty for an unconnected port.
  std::vector<std::string> inputs;
  std::vector<TensorDesc> outputs;
  std::vector<std::string> subgraphNames;
};

struct GeGraph {
  std::string name;
  Attributes attributes;
  std::vector<GeNode> nodes;
};

/// Resolves the names. The first graph is the root.
Result<Graph> assembleGeGraph(std::vector<GeGraph> graphs, Format format,
                              const ImportLimits& limits);

/// For "DT_FLOAT16" and its kin; Undefined for a name that is not known.
DataType geDataType(std::string_view name);

/// Nothing for GE's unknown rank, [-2].
std::optional<std::vector<int64_t>> geShape(std::vector<int64_t> dims);

}  // namespace tilescope

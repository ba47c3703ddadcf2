#pragma once

// What a node's box says of it, whatever the shapes and the cut.

#include "graph/graph.h"

namespace tilescope {

/// The colour of its kind of operator, as "#rrggbb"; null for plain arithmetic and the unknown.
const char* stripeOf(const Node& node);

/// "W" or "B" for the weights and the bias of a layer; empty for any other input.
std::string_view inputRoleOf(const Node& node, size_t port);

/// "W 64×3×7×7, stride 2": the shapes of its weights, and its main attributes. It may be empty.
std::string parametersText(const Graph& graph, const Node& node);

/// The shape of a constant; nothing for any other tensor.
std::optional<std::vector<int64_t>> constantShapeOf(const Graph& graph, TensorId id);

/// The types of the nodes that run, each with its count, the commonest first.
std::vector<std::pair<std::string, int64_t>> countTypes(const Graph& graph,
                                                        std::span<const NodeId> nodes);

/// Whether the type holds most of a model's weights and work, as Conv and MatMul do.
bool isLayer(std::string_view type);

}  // namespace tilescope

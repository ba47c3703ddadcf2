#pragma once

// What a model says about the types and shapes of its tensors.

#include <onnx/onnx_pb.h>

#include "graph/shapes.h"

namespace tilescope {

/// The name of the size that a node takes from data: "encoder_Range_size" for "/encoder/Range".
std::string sizeNameOf(const Node& node);

/// For each symbol that is not an input's, a name that is an identifier and says where it is from.
std::map<std::string, std::string> nameDataSizes(const Graph& graph, const Shapes& shapes);

/// Whether the tensor can be an input or an output, for which ONNX requires a type and a rank.
bool canDeclare(const TensorFacts& facts);

/// Writes the name, the type and the shape. Symbols go by `names`, or else by their own.
void declare(onnx::ValueInfoProto& info, const std::string& name, const TensorFacts& facts,
             const std::map<std::string, std::string>& names = {});

/// Brings the stored shapes of the main graph up to date. A free size keeps the name that it has.
void updateStoredShapes(onnx::GraphProto& proto, const Graph& graph, const Shapes& shapes);

}  // namespace tilescope

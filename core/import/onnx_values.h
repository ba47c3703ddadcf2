#pragma once

// ONNX's tensors, types and attributes in the terms of the Graph.

#include <onnx/onnx_pb.h>

#include "graph/graph.h"

namespace tilescope {

std::shared_ptr<const Constant> constantOf(const onnx::TensorProto& tensor);
std::shared_ptr<const Constant> constantOf(const onnx::SparseTensorProto& tensor);

/// An optional is described as what it holds.
TensorDesc descOf(const onnx::TypeProto& type);

/// Nothing for a graph, a type, or a list of tensors.
std::optional<AttributeValue> valueOf(const onnx::AttributeProto& attribute);

/// The bytes of each value of a string or message field that the ONNX library may be too old for.
std::vector<std::string> newerField(const google::protobuf::Message& message, int number);

}  // namespace tilescope

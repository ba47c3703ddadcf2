#pragma once

// Small helpers for ONNX's messages.

#include <onnx/onnx_pb.h>

#include <functional>

#include "base/array.h"

namespace tilescope {

/// ONNX's number for a type; 0 if it has none, or several.
int32_t onnxNumberOf(DataType type);

onnx::TensorProto tensorOf(const Array& array, const std::string& name);

/// The tensor must hold its elements itself. Nothing if they are not all there, or of a type that
/// an Array does not take.
std::optional<Array> arrayOf(const onnx::TensorProto& tensor);

/// Replaces any attribute of that name.
onnx::AttributeProto& resetAttribute(onnx::NodeProto& node, const std::string& name,
                                     onnx::AttributeProto::AttributeType type);

/// In the order in which a Graph lists a node's subgraphs.
std::vector<onnx::GraphProto*> subgraphsOf(onnx::NodeProto& node);

/// Visits the nodes of subgraphs too.
void forEachNode(onnx::GraphProto& graph, const std::function<void(onnx::NodeProto&)>& visit);

/// The fields of a message that are set, and that are tensors or may lead to some.
std::vector<const google::protobuf::FieldDescriptor*> fieldsWithTensors(
    const google::protobuf::Message& message);

/// The one message of a field, or all of a repeated one.
std::vector<google::protobuf::Message*> childrenOf(google::protobuf::Message& message,
                                                   const google::protobuf::FieldDescriptor& field);

/// Keeps the order of the rest.
template <typename Item, typename Predicate>
void eraseIf(google::protobuf::RepeatedPtrField<Item>& items, const Predicate& isErased) {
  int kept = 0;
  for (int i = 0; i < items.size(); ++i) {
    if (!isErased(items.Get(i))) items.SwapElements(kept++, i);
  }
  items.DeleteSubrange(kept, items.size() - kept);
}

}  // namespace tilescope

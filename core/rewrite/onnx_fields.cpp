#include "rewrite/onnx_fields.h"

#include <algorithm>
#include <cstring>

#include "base/arithmetic.h"

namespace tilescope {
namespace {

/// Each element takes the low bytes of one entry.
template <typename Repeated>
std::optional<Array> fromEntries(const Repeated& entries, DataType type,
                                 std::vector<int64_t> shape) {
  if (entries.size() != saturatingProduct(shape)) return std::nullopt;
  Array array(type, std::move(shape));
  for (int i = 0; i < entries.size(); ++i)
    std::memcpy(&array.bytes()[i * bytesOf(type)], entries.data() + i, bytesOf(type));
  return array;
}

}  // namespace

int32_t onnxNumberOf(DataType type) {
  constexpr int32_t kNumbers = 32;
  int32_t found = 0;
  for (int32_t number = 1; number < kNumbers && type != DataType::Undefined; ++number) {
    if (onnxDataType(number) == type && std::exchange(found, number) != 0) return 0;
  }
  return found;
}

onnx::TensorProto tensorOf(const Array& array, const std::string& name) {
  onnx::TensorProto tensor;
  tensor.set_name(name);
  tensor.set_data_type(onnxNumberOf(array.type()));
  tensor.mutable_dims()->Add(array.shape().begin(), array.shape().end());
  tensor.set_raw_data(array.bytes());
  return tensor;
}

std::optional<Array> arrayOf(const onnx::TensorProto& tensor) {
  const DataType type = onnxDataType(tensor.data_type());
  std::vector<int64_t> shape(tensor.dims().begin(), tensor.dims().end());
  if (!Array::supports(type) || std::ranges::any_of(shape, [](int64_t size) { return size < 0; }))
    return std::nullopt;
  if (tensor.has_raw_data()) {
    if (std::ssize(tensor.raw_data()) != saturatingMul(saturatingProduct(shape), bytesOf(type)))
      return std::nullopt;
    Array array(type, std::move(shape));
    std::ranges::copy(tensor.raw_data(), array.bytes().begin());
    return array;
  }
  switch (type) {
    case DataType::Float32: return fromEntries(tensor.float_data(), type, std::move(shape));
    case DataType::Float64: return fromEntries(tensor.double_data(), type, std::move(shape));
    case DataType::Int64: return fromEntries(tensor.int64_data(), type, std::move(shape));
    case DataType::UInt32: return fromEntries(tensor.uint64_data(), type, std::move(shape));
    default: return fromEntries(tensor.int32_data(), type, std::move(shape));
  }
}

onnx::AttributeProto& resetAttribute(onnx::NodeProto& node, const std::string& name,
                                     onnx::AttributeProto::AttributeType type) {
  eraseIf(*node.mutable_attribute(), [&](const auto& each) { return each.name() == name; });
  onnx::AttributeProto& attribute = *node.add_attribute();
  attribute.set_name(name);
  attribute.set_type(type);
  return attribute;
}

std::vector<onnx::GraphProto*> subgraphsOf(onnx::NodeProto& node) {
  std::vector<onnx::GraphProto*> graphs;
  for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
    if (attribute.has_g()) graphs.push_back(attribute.mutable_g());
    for (onnx::GraphProto& graph : *attribute.mutable_graphs()) graphs.push_back(&graph);
  }
  return graphs;
}

void forEachNode(onnx::GraphProto& graph, const std::function<void(onnx::NodeProto&)>& visit) {
  for (onnx::NodeProto& node : *graph.mutable_node()) {
    visit(node);
    for (onnx::GraphProto* inner : subgraphsOf(node)) forEachNode(*inner, visit);
  }
}

std::vector<const google::protobuf::FieldDescriptor*> fieldsWithTensors(
    const google::protobuf::Message& message) {
  const std::array holders = {
      onnx::AttributeProto::descriptor(),    onnx::FunctionProto::descriptor(),
      onnx::GraphProto::descriptor(),        onnx::NodeProto::descriptor(),
      onnx::SparseTensorProto::descriptor(), onnx::TensorProto::descriptor(),
      onnx::TrainingInfoProto::descriptor()};
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  std::erase_if(fields, [&](const auto* field) {
    return std::ranges::count(holders, field->message_type()) == 0;
  });
  return fields;
}

std::vector<google::protobuf::Message*> childrenOf(google::protobuf::Message& message,
                                                   const google::protobuf::FieldDescriptor& field) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (!field.is_repeated()) return {reflection.MutableMessage(&message, &field)};
  std::vector<google::protobuf::Message*> children(reflection.FieldSize(message, &field));
  for (int i = 0; i < std::ssize(children); ++i)
    children[i] = reflection.MutableRepeatedMessage(&message, &field, i);
  return children;
}

}  // namespace tilescope

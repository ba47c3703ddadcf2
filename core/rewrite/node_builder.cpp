#include "rewrite/node_builder.h"

#include "rewrite/onnx_fields.h"

namespace tilescope {
namespace {

void setOperator(onnx::NodeProto& node, const std::string& type, const NodeBuilder::Names& inputs,
                 const NodeBuilder::Integers& attributes) {
  node.set_op_type(type);
  node.clear_input();
  for (const std::string& input : inputs) node.add_input(input);
  node.clear_attribute();
  for (const auto& [name, value] : attributes)
    resetAttribute(node, name, onnx::AttributeProto::INT).set_i(value);
}

}  // namespace

std::string NodeBuilder::add(const std::string& type, const Names& inputs,
                             const Integers& attributes) {
  const std::string output = editor_.freshName(editor_.node(id_).name + "/" + type + "_output");
  addAs(output, type, inputs, attributes);
  return output;
}

void NodeBuilder::addAs(const std::string& output, const std::string& type, const Names& inputs,
                        const Integers& attributes) {
  onnx::NodeProto node;
  node.set_name(editor_.freshName(editor_.node(id_).name + "/" + type));
  node.add_output(output);
  setOperator(node, type, inputs, attributes);
  editor_.insertBefore(id_, std::move(node));
}

void NodeBuilder::become(const std::string& type, const Names& inputs, const Integers& attributes) {
  setOperator(editor_.editNode(id_), type, inputs, attributes);
}

std::string NodeBuilder::constant(const Array& value) {
  const std::string name = editor_.freshName(editor_.node(id_).name + "/constant");
  *editor_.editGraph(editor_.node(id_).owner).add_initializer() = tensorOf(value, name);
  return name;
}

std::string NodeBuilder::cast(const std::string& x, DataType type) {
  return add("Cast", {x}, {{"to", onnxNumberOf(type)}});
}

std::string NodeBuilder::select(const std::string& condition, const std::string& a,
                                const std::string& b, DataType type) {
  if (isFloating(type) || type == DataType::Int32 || type == DataType::Int64 ||
      type == DataType::UInt8)
    return add("Where", {condition, a, b});
  const DataType wider = bitsOf(type) < 32 ? DataType::Int32 : DataType::Int64;
  return cast(add("Where", {condition, cast(a, wider), cast(b, wider)}), type);
}

std::string NodeBuilder::countElementsOf(const std::string& x) {
  return add("Range", {scalar(0), add("Size", {x}), scalar(1)});
}

std::string NodeBuilder::unravel(const std::string& offsets, const std::string& x, int64_t rank) {
  const std::string shape = add("Shape", {x});
  Names rows(rank);
  std::string rest = reshape(offsets, {1, -1});
  for (int64_t axis = rank - 1; axis > 0; --axis) {
    const std::string size = add("Gather", {shape, scalar(axis)});
    const std::string quotient = add("Div", {rest, size});
    rows[axis] = add("Sub", {rest, add("Mul", {quotient, size})});
    rest = quotient;
  }
  rows.front() = rest;
  return add("Concat", rows, {{"axis", 0}});
}

}  // namespace tilescope

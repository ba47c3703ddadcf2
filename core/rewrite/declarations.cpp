#include "rewrite/declarations.h"

#include <algorithm>
#include <unordered_map>

#include "rewrite/onnx_fields.h"

namespace tilescope {
namespace {

void updateShape(onnx::ValueInfoProto& info, const TensorFacts& facts) {
  if (!facts.dims || !info.type().has_tensor_type()) return;
  onnx::TensorShapeProto& shape = *info.mutable_type()->mutable_tensor_type()->mutable_shape();
  if (shape.dim_size() != std::ssize(*facts.dims)) shape.clear_dim();
  for (int axis = 0; axis < std::ssize(*facts.dims); ++axis) {
    auto& stored = axis < shape.dim_size() ? *shape.mutable_dim(axis) : *shape.add_dim();
    if (const auto size = (*facts.dims)[axis].constant()) {
      stored.set_dim_value(*size);
    } else {
      stored.clear_dim_value();
    }
  }
}

}  // namespace

std::string sizeNameOf(const Node& node) {
  std::string name;
  for (const unsigned char c : node.name + "_size") {
    const bool isPlain = c < 0x80 && (name.empty() ? std::isalpha(c) : std::isalnum(c)) != 0;
    if (isPlain) name += static_cast<char>(c);
    if (!isPlain && !name.empty() && !name.ends_with('_')) name += '_';
  }
  return name;
}

std::map<std::string, std::string> nameDataSizes(const Graph& graph, const Shapes& shapes) {
  std::map<std::string, int64_t> uses;
  for (const InputDim& dim : shapes.inputs.namedDims()) uses[dim.name] = 1;
  std::map<std::string, std::string> names;
  for (const auto& [symbol, info] : shapes.symbols) {
    if (info.kind == SymbolInfo::Kind::Input) continue;
    const std::string stem = sizeNameOf(graph.nodes[info.node]);
    const int64_t use = ++uses[stem];
    names[symbol] = use == 1 ? stem : stem + "_" + std::to_string(use);
  }
  return names;
}

bool canDeclare(const TensorFacts& facts) { return facts.dims && onnxNumberOf(facts.type) != 0; }

void declare(onnx::ValueInfoProto& info, const std::string& name, const TensorFacts& facts,
             const std::map<std::string, std::string>& names) {
  info.set_name(name);
  auto& type = *info.mutable_type()->mutable_tensor_type();
  type.set_elem_type(onnxNumberOf(facts.type));
  type.mutable_shape()->clear_dim();
  const auto rename = [&](const std::string& symbol) -> std::optional<Expr> {
    const auto found = names.find(symbol);
    return found != names.end() ? std::optional(Expr::symbol(found->second, 0)) : std::nullopt;
  };
  for (const Expr& dim : *facts.dims) {
    auto& stored = *type.mutable_shape()->add_dim();
    if (dim.isConstant()) stored.set_dim_value(dim.constantTerm());
    if (!dim.isConstant()) stored.set_dim_param(dim.substitute(rename).text());
  }
}

void updateStoredShapes(onnx::GraphProto& proto, const Graph& graph, const Shapes& shapes) {
  std::unordered_map<std::string_view, TensorId> ids;
  for (TensorId id = 0; id < std::ssize(graph.tensors); ++id) ids[graph.tensors[id].name] = id;
  for (auto* list : {proto.mutable_value_info(), proto.mutable_output()}) {
    for (onnx::ValueInfoProto& info : *list) {
      if (const auto id = ids.find(info.name()); id != ids.end())
        updateShape(info, shapes.tensors[id->second]);
    }
  }
}

}  // namespace tilescope

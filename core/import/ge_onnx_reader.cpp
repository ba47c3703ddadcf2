// GE's dumps in the form of an ONNX model, where tensors are described by node attributes.

#include <map>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/text.h"
#include "import/ge_assembler.h"
#include "import/onnx_values.h"
#include "import/readers.h"

namespace tilescope {
namespace {

using Ints = std::vector<int64_t>;
using Descs = std::map<int64_t, TensorDesc>;

/// The form that a node with 20 or more ports on one side has.
Status readJsonDesc(const std::string& text, TensorDesc& desc) try {
  const Json json = TS_TRY(parseJson(text));
  const auto shapeAt = [&](const char* key) {
    const Json dims = json.value(key, Json::array());
    return geShape(dims.is_null() ? Ints() : integersOf(dims));
  };
  desc.type = geDataType(json.value("dtype", ""));
  desc.layout = json.value("layout", "");
  desc.shape = shapeAt("shape");
  desc.originShape = shapeAt("origin_shape");
  return {};
} catch (const Json::exception& problem) {
  return badJson(problem);
}

/// `name` is "<field>:<port>", "attr_shape_range:<port>_<dim>", or a port alone.
Status readDescField(std::string_view name, const onnx::AttributeProto& value, Descs& descs) {
  if (const auto port = parseInteger(name)) return readJsonDesc(value.s(), descs[*port]);
  const auto parts = splitAt(name, ":");
  const auto port = parseInteger(parts.back().substr(0, parts.back().find('_')));
  if (!port) return {};
  TensorDesc& desc = descs.try_emplace(*port, TensorDesc{.shape = Ints()}).first->second;
  const std::string_view field = parts.front();
  const Ints numbers(value.ints().begin(), value.ints().end());
  if (field == "shape") desc.shape = geShape(numbers);
  if (field == "origin_shape") desc.originShape = geShape(numbers);
  if (field == "dtype") desc.type = geDataType(value.s());
  if (field == "layout") desc.layout = value.s();
  if (field == "attr__parent_node_index") desc.parentIndex = static_cast<int32_t>(value.i());
  if (field == "attr_shape_range" && numbers.size() == 2) {
    desc.ranges.push_back({numbers[0], numbers[1]});
  }
  return {};
}

/// A port that GE left out, because it is unused, gets a scalar.
Result<std::vector<TensorDesc>> inPortOrder(const Descs& descs) {
  constexpr int64_t kMaxGap = 256;
  std::vector<TensorDesc> ordered;
  for (const auto& [port, desc] : descs) {
    if (port < 0 || port > std::ssize(descs) + kMaxGap) {
      return fail(Errc::BadGraph, "it describes port {}, which it cannot have", port);
    }
    ordered.resize(port, TensorDesc{.shape = Ints()});
    ordered.push_back(desc);
  }
  return ordered;
}

Result<GeNode> nodeOf(const onnx::NodeProto& proto) {
  constexpr std::string_view kInput = "input_desc_";
  constexpr std::string_view kOutput = "output_desc_";
  const std::string& type = proto.op_type();
  GeNode node{.node = {.name = proto.name(), .type = type.substr(type.starts_with("ge:") ? 3 : 0)},
              .inputs = {proto.input().begin(), proto.input().end()}};
  Descs inputs;
  Descs outputs;
  for (const onnx::AttributeProto& attribute : proto.attribute()) {
    const std::string_view name = attribute.name();
    if (name.starts_with(kInput)) {
      TS_TRY(readDescField(name.substr(kInput.size()), attribute, inputs));
    } else if (name.starts_with(kOutput)) {
      TS_TRY(readDescField(name.substr(kOutput.size()), attribute, outputs));
    } else if (auto value = valueOf(attribute)) {
      node.node.attributes.add(attribute.name(), std::move(*value));
    }
  }
  node.node.inputDescs = TS_TRY(inPortOrder(inputs));
  node.outputs = TS_TRY(inPortOrder(outputs));
  // This format does not name a node's subgraphs, but a partition's caller is named after it.
  const size_t suffix = proto.name().rfind("_PartitionedCall_");
  if (suffix != std::string::npos) node.subgraphNames = {proto.name().substr(0, suffix)};
  return node;
}

Status addGraph(const onnx::GraphProto& proto, std::vector<GeGraph>& graphs) {
  const size_t index = graphs.size();
  graphs.push_back({.name = proto.name()});
  for (const onnx::NodeProto& node : proto.node()) {
    if (node.op_type() != "subgraph") {
      auto read = nodeOf(node);
      if (!read) return failIn(node.name(), read.error());
      graphs[index].nodes.push_back(std::move(*read));
      continue;
    }
    for (const onnx::AttributeProto& attribute : node.attribute()) {
      if (attribute.has_g()) TS_TRY(addGraph(attribute.g(), graphs));
    }
  }
  return {};
}

}  // namespace

Result<Graph> readGeOnnx(const onnx::ModelProto& model, const ImportLimits& limits) {
  std::vector<GeGraph> graphs;
  TS_TRY(addGraph(model.graph(), graphs));
  return assembleGeGraph(std::move(graphs), Format::GeOnnx, limits);
}

}  // namespace tilescope

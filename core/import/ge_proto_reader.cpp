// GE's ModelDef, which ge_proto dumps, .air and .om files all hold.

#include <ge.pb.h>
#include <algorithm>

#include "import/elements.h"
#include "import/ge_assembler.h"
#include "import/readers.h"
#include "import/torchair.h"

namespace tilescope {
namespace {

using Entries = google::protobuf::RepeatedPtrField<ge::AttrEntry>;
using Ints = std::vector<int64_t>;

/// An .om may replace a node's attribute names, and some string values, with indices into lists.
class NameTable {
 public:
  explicit NameTable(const ge::ModelDef& model) {
    for (const ge::AttrEntry& entry : model.attr()) {
      if (entry.key() == "om_compress_version") isUsed_ = true;
      if (entry.key() == "attr_name_enum") names_ = &entry.value().list();
      if (entry.key() == "attr_value_enum") values_ = &entry.value().list();
      if (entry.key() == "attrs_use_string_value") usesValues_ = &entry.value().list();
    }
  }

  Status expand(std::string& name, AttributeValue& value) const {
    if (!isUsed_ || !name.starts_with('\0')) return {};
    int64_t index = 0;
    for (size_t i = name.size() - 1; i > 0 && index <= INT32_MAX && index >= 0; --i) {
      index = index * 127 + (static_cast<unsigned char>(name[i]) - 1);
    }
    name = TS_TRY(lookUp(*names_, index));
    if (index >= usesValues_->b_size() || !usesValues_->b(static_cast<int>(index))) return {};
    if (const auto* one = std::get_if<int64_t>(&value)) {
      value = TS_TRY(lookUp(*values_, *one));
    } else if (const auto* many = std::get_if<Ints>(&value)) {
      std::vector<std::string> texts;
      for (const int64_t each : *many) texts.push_back(TS_TRY(lookUp(*values_, each)));
      value = std::move(texts);
    }
    return {};
  }

 private:
  static Result<std::string> lookUp(const ge::ListValue& list, int64_t index) {
    if (index >= 0 && index < list.s_size()) return list.s(static_cast<int>(index));
    return fail(Errc::BadFile, "a compressed attribute refers to entry {} of {}", index,
                list.s_size());
  }

  bool isUsed_ = false;
  const ge::ListValue* names_ = &ge::ListValue::default_instance();
  const ge::ListValue* values_ = names_;
  const ge::ListValue* usesValues_ = names_;
};

const ge::AttrEntry* findTorchMeta(const ge::TensorDescriptor& proto) {
  const auto found = std::ranges::find_if(
      proto.attr(), [](const ge::AttrEntry& entry) { return entry.key() == "_meta"; });
  return found != proto.attr().end() ? &*found : nullptr;
}

/// GE keeps `_meta` in its own dumps, but those have a `shape` for every tensor.
bool hasOnlyTorchMeta(const ge::TensorDescriptor& proto) {
  return !proto.has_shape() && findTorchMeta(proto) != nullptr;
}

TensorDesc readGeDesc(const ge::TensorDescriptor& proto) {
  TensorDesc desc{.type = geDataType(ge::DataType_Name(proto.dtype())),
                  .shape = geShape(listOf<int64_t>(proto.shape().dim())),
                  .layout = proto.layout()};
  bool hasOriginShape = true;
  for (const ge::AttrEntry& entry : proto.attr()) {
    const ge::AttrDef& value = entry.value();
    if (entry.key() == "origin_shape")
      desc.originShape = geShape(listOf<int64_t>(value.list().i()));
    if (entry.key() == "origin_shape_initialized") hasOriginShape = value.b();
    if (entry.key() == "_parent_node_index") desc.parentIndex = static_cast<int32_t>(value.i());
    if (entry.key() != "shape_range") continue;
    for (const ge::ListInt& pair : value.list_list_int().list_list_i()) {
      const bool isPair = pair.list_i_size() == 2;
      desc.ranges.push_back({isPair ? pair.list_i(0) : 0, isPair ? pair.list_i(1) : -1});
    }
  }
  if (!hasOriginShape) desc.originShape.reset();
  if (hasOnlyTorchMeta(proto)) readTorchMeta(findTorchMeta(proto)->value().s(), desc);
  return desc;
}

std::shared_ptr<const Constant> readGeConstant(const ge::TensorDescriptor& desc,
                                               std::string_view data) {
  Constant constant{geDataType(ge::DataType_Name(desc.dtype())),
                    listOf<int64_t>(desc.shape().dim())};
  decodeElements(data, constant);
  return std::make_shared<const Constant>(std::move(constant));
}

AttributeValue listValueOf(const ge::ListValue& list) {
  if (!list.s().empty() || list.val_type() == ge::VT_LIST_STRING)
    return listOf<std::string>(list.s());
  if (!list.f().empty()) return listOf<double>(list.f());
  if (!list.b().empty()) return listOf<int64_t>(list.b());
  return listOf<int64_t>(list.dt().empty() ? list.i() : list.dt());
}

/// Nothing for blobs and graphs.
std::optional<AttributeValue> readGeValue(const ge::AttrDef& proto) {
  switch (proto.value_case()) {
    case ge::AttrDef::kB: return proto.b();
    case ge::AttrDef::kI: return proto.i();
    case ge::AttrDef::kDt: return proto.dt();
    case ge::AttrDef::kF: return double{proto.f()};
    case ge::AttrDef::kS: return proto.s();
    case ge::AttrDef::kList: return listValueOf(proto.list());
    case ge::AttrDef::kT: return readGeConstant(proto.t().desc(), proto.t().data());
    case ge::AttrDef::kTd: return readGeConstant(proto.td(), {});
    case ge::AttrDef::kListListInt: {
      Ints flat;
      for (const auto& row : proto.list_list_int().list_list_i()) {
        flat.insert(flat.end(), row.list_i().begin(), row.list_i().end());
      }
      return flat;
    }
    default: return std::nullopt;
  }
}

Status addAttributes(const Entries& entries, const NameTable& table, const std::string& prefix,
                     Attributes& attributes) {
  for (const ge::AttrEntry& entry : entries) {
    std::string name = entry.key();
    const auto given = readGeValue(entry.value());
    AttributeValue value = given.value_or(false);
    TS_TRY(table.expand(name, value));
    if (given) attributes.add(prefix + name, std::move(value));
    if (entry.value().has_func() && prefix.empty()) {
      TS_TRY(addAttributes(entry.value().func().attr(), table, name + "/", attributes));
    }
  }
  return {};
}

Result<GeNode> nodeOf(const ge::OpDef& op, const NameTable& table) {
  GeNode node{.node = {.name = op.name(), .type = op.type()},
              .inputs = listOf<std::string>(op.input()),
              .subgraphNames = listOf<std::string>(op.subgraph_name())};
  TS_TRY(addAttributes(op.attr(), table, "", node.node.attributes));
  for (const auto& desc : op.input_desc()) node.node.inputDescs.push_back(readGeDesc(desc));
  for (const auto& desc : op.output_desc()) node.outputs.push_back(readGeDesc(desc));
  return node;
}

/// In a TorchAir dump, the outputs that have neither kind of shape, by tensor. Empty for any other.
std::vector<bool> findBlankTensors(const ge::ModelDef& model, const Graph& graph) {
  std::vector<bool> isBlank(graph.tensors.size());
  bool isTorchAir = false;
  auto node = graph.nodes.begin();
  for (const ge::GraphDef& proto : model.graph()) {
    for (const ge::OpDef& op : proto.op()) {
      for (int port = 0; port < op.output_desc_size(); ++port) {
        const ge::TensorDescriptor& desc = op.output_desc(port);
        if (desc.has_shape()) continue;
        TensorDesc unused;
        const ge::AttrEntry* meta = findTorchMeta(desc);
        isTorchAir |= meta != nullptr;
        isBlank[node->outputs[port]] =
            !node->isConstant() && !node->isData() &&
            (meta == nullptr || !readTorchMeta(meta->value().s(), unused));
      }
      ++node;
    }
  }
  return isTorchAir ? isBlank : std::vector<bool>();
}

}  // namespace

Result<Graph> readGeModel(const ge::ModelDef& model, Format format, const ImportLimits& limits) {
  const NameTable table(model);
  std::vector<GeGraph> graphs;
  for (const ge::GraphDef& proto : model.graph()) {
    GeGraph& graph = graphs.emplace_back(GeGraph{.name = proto.name()});
    TS_TRY(addAttributes(proto.attr(), table, "", graph.attributes));
    for (const ge::OpDef& op : proto.op()) graph.nodes.push_back(TS_TRY(nodeOf(op, table)));
  }
  Graph graph = TS_TRY(assembleGeGraph(std::move(graphs), format, limits));
  if (const auto isBlank = findBlankTensors(model, graph); !isBlank.empty())
    completeTorchShapes(isBlank, graph);
  return graph;
}

}  // namespace tilescope

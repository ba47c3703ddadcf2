#include "export/ge_values.h"

#include <algorithm>

#include "base/text.h"

namespace tilescope {
namespace {

ge::DataType geTypeOf(DataType type) {
  if (type == DataType::Float32) return ge::DT_FLOAT;
  if (type == DataType::Float64) return ge::DT_DOUBLE;
  if (type == DataType::BFloat16) return ge::DT_BF16;
  if (type == DataType::Float8) return ge::DT_FLOAT8_E4M3FN;
  if (type == DataType::Float6) return ge::DT_FLOAT6_E3M2;
  if (type == DataType::Float4) return ge::DT_FLOAT4_E2M1;
  const std::string name = "DT_" + upperCase(nameOf(type));
  ge::DataType result = ge::DT_UNDEFINED;
  return ge::DataType_Parse(name, &result) ? result : ge::DT_UNDEFINED;
}

ge::AttrDef& entryFor(GeAttributes& attributes, const std::string& name) {
  const auto found = std::ranges::find_if(
      attributes, [&](const ge::AttrEntry& entry) { return entry.key() == name; });
  ge::AttrEntry& entry = found != attributes.end() ? *found : *attributes.Add();
  entry.set_key(name);
  return *entry.mutable_value();
}

struct ValueWriter {
  ge::AttrDef& out;

  void operator()(bool value) const { out.set_b(value); }
  void operator()(int64_t value) const { out.set_i(value); }
  void operator()(double value) const { out.set_f(static_cast<float>(value)); }
  void operator()(const std::string& value) const { out.set_s(value); }

  void operator()(const std::vector<int64_t>& values) const {
    out.mutable_list()->set_val_type(ge::VT_LIST_INT);
    for (const int64_t value : values) out.mutable_list()->add_i(value);
  }
  void operator()(const std::vector<double>& values) const {
    out.mutable_list()->set_val_type(ge::VT_LIST_FLOAT);
    for (const double value : values) out.mutable_list()->add_f(static_cast<float>(value));
  }
  void operator()(const std::vector<std::string>& values) const {
    out.mutable_list()->set_val_type(ge::VT_LIST_STRING);
    for (const std::string& value : values) out.mutable_list()->add_s(value);
  }
  void operator()(const std::shared_ptr<const Constant>& constant) const {
    writeDesc({constant->type, constant->shape}, *out.mutable_t()->mutable_desc());
  }
};

}  // namespace

void setAttribute(GeAttributes& attributes, const std::string& name, const AttributeValue& value) {
  const size_t slash = name.find('/');
  ge::AttrDef& entry = entryFor(attributes, name.substr(0, slash));
  if (slash != std::string::npos)
    return setAttribute(*entry.mutable_func()->mutable_attr(), name.substr(slash + 1), value);
  entry.Clear();
  std::visit(ValueWriter{entry}, value);
}

void writeDesc(const TensorDesc& desc, ge::TensorDescriptor& out) {
  out.set_dtype(geTypeOf(desc.type));
  out.set_layout(desc.layout.empty() ? "ND" : desc.layout);
  ge::ShapeDef& shape = *out.mutable_shape();
  for (const int64_t size : desc.shape.value_or(std::vector<int64_t>{-2})) shape.add_dim(size);
  GeAttributes& attributes = *out.mutable_attr();
  if (desc.originShape) setAttribute(attributes, "origin_shape", *desc.originShape);
  if (desc.parentIndex != kNone)
    setAttribute(attributes, "_parent_node_index", int64_t{desc.parentIndex});
  for (const auto& [min, max] : desc.ranges) {
    ge::ListInt& pair =
        *entryFor(attributes, "shape_range").mutable_list_list_int()->add_list_list_i();
    pair.add_list_i(min);
    pair.add_list_i(max);
  }
}

void writeDesc(const TensorFacts& facts, const std::optional<TensorDesc>& stored,
               ge::TensorDescriptor& out) {
  TensorDesc desc = stored.value_or(TensorDesc{});
  desc.type = facts.type;
  desc.shape.reset();
  if (facts.dims) {
    std::ranges::transform(*facts.dims, std::back_inserter(desc.shape.emplace()),
                           [](const Expr& dim) { return dim.constant().value_or(-1); });
  }
  writeDesc(desc, out);
}

}  // namespace tilescope

#include "import/onnx_values.h"

#include "base/half.h"
#include "import/elements.h"

namespace tilescope {
namespace {

void copyTypedElements(const onnx::TensorProto& tensor, size_t count, Constant& constant) {
  const auto keep = [&](auto elements) {
    if (elements.size() == count) constant.elements = std::move(elements);
  };
  switch (constant.type) {
    case DataType::Float32: return keep(listOf<double>(tensor.float_data()));
    case DataType::Float64: return keep(listOf<double>(tensor.double_data()));
    case DataType::Int64: return keep(listOf<int64_t>(tensor.int64_data()));
    case DataType::UInt32:
    case DataType::UInt64: return keep(listOf<int64_t>(tensor.uint64_data()));
    case DataType::Float16:
    case DataType::BFloat16: {
      const auto widen = constant.type == DataType::Float16 ? float16ToFloat : bfloat16ToFloat;
      std::vector<double> reals;
      for (const int32_t bits : tensor.int32_data()) reals.push_back(widen(bits));
      return keep(std::move(reals));
    }
    default: return keep(listOf<int64_t>(tensor.int32_data()));
  }
}

/// The first ONNX files leave an attribute's type out.
onnx::AttributeProto::AttributeType typeOf(const onnx::AttributeProto& attribute) {
  using A = onnx::AttributeProto;
  if (attribute.type() != A::UNDEFINED) return attribute.type();
  if (attribute.has_f()) return A::FLOAT;
  if (attribute.has_s()) return A::STRING;
  if (attribute.has_t()) return A::TENSOR;
  if (attribute.has_i()) return A::INT;
  if (!attribute.floats().empty()) return A::FLOATS;
  if (!attribute.strings().empty()) return A::STRINGS;
  return attribute.has_g() ? A::GRAPH : A::INTS;
}

template <typename TensorType>
TensorDesc tensorDescOf(const TensorType& type) {
  TensorDesc desc{.type = onnxDataType(type.elem_type())};
  if (!type.has_shape()) return desc;
  desc.shape.emplace().reserve(type.shape().dim_size());
  for (const auto& dim : type.shape().dim()) {
    desc.shape->push_back(dim.has_dim_value() ? std::max<int64_t>(dim.dim_value(), -1) : -1);
    if (dim.dim_param().empty()) continue;
    desc.dimNames.resize(desc.shape->size());
    desc.dimNames.back() = dim.dim_param();
  }
  return desc;
}

}  // namespace

std::shared_ptr<const Constant> constantOf(const onnx::TensorProto& tensor) {
  Constant constant{onnxDataType(tensor.data_type()), listOf<int64_t>(tensor.dims())};
  if (tensor.has_raw_data()) {
    decodeElements(tensor.raw_data(), constant);
  } else if (const auto count = keptElementCount(constant)) {
    copyTypedElements(tensor, *count, constant);
  }
  return std::make_shared<const Constant>(std::move(constant));
}

std::shared_ptr<const Constant> constantOf(const onnx::SparseTensorProto& tensor) {
  return std::make_shared<const Constant>(
      Constant{onnxDataType(tensor.values().data_type()), listOf<int64_t>(tensor.dims())});
}

TensorDesc descOf(const onnx::TypeProto& type) {
  if (type.has_optional_type()) return descOf(type.optional_type().elem_type());
  if (type.has_sparse_tensor_type()) return tensorDescOf(type.sparse_tensor_type());
  if (!type.has_sequence_type()) return tensorDescOf(type.tensor_type());
  TensorDesc desc = descOf(type.sequence_type().elem_type());
  desc.isSequence = true;
  return desc;
}

std::optional<AttributeValue> valueOf(const onnx::AttributeProto& attribute) {
  using A = onnx::AttributeProto;
  switch (typeOf(attribute)) {
    case A::INT: return attribute.i();
    case A::FLOAT: return double{attribute.f()};
    case A::STRING: return attribute.s();
    case A::INTS: return listOf<int64_t>(attribute.ints());
    case A::FLOATS: return listOf<double>(attribute.floats());
    case A::STRINGS: return listOf<std::string>(attribute.strings());
    case A::TENSOR: return constantOf(attribute.t());
    case A::SPARSE_TENSOR: return constantOf(attribute.sparse_tensor());
    default: return std::nullopt;
  }
}

std::vector<std::string> newerField(const google::protobuf::Message& message, int number) {
  google::protobuf::UnknownFieldSet fields;
  std::vector<std::string> values;
  if (!fields.ParseFromString(message.SerializeAsString())) return values;
  for (int i = 0; i < fields.field_count(); ++i) {
    const auto& field = fields.field(i);
    if (field.number() == number && field.type() == field.TYPE_LENGTH_DELIMITED) {
      values.emplace_back(field.length_delimited());
    }
  }
  return values;
}

}  // namespace tilescope

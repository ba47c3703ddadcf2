// Writes the binding into the inputs. A dimension that has a range, or none, stays free.

#include "rewrite/rewrite.h"

namespace tilescope::rewrites {
namespace {

onnx::TensorShapeProto* storedShapeOf(onnx::ValueInfoProto& info) {
  const bool hasShape = info.type().has_tensor_type() && info.type().tensor_type().has_shape();
  return hasShape ? info.mutable_type()->mutable_tensor_type()->mutable_shape() : nullptr;
}

/// Returns whether that bound any dimension.
bool writeDims(const std::vector<InputDim>& dims, onnx::ValueInfoProto& input, Binding& ranges) {
  if (!input.type().has_tensor_type()) return false;
  onnx::TensorShapeProto& shape = *input.mutable_type()->mutable_tensor_type()->mutable_shape();
  bool bindsAny = false;
  for (int axis = 0; axis < std::ssize(dims); ++axis) {
    const InputDim& dim = dims[axis];
    auto& stored = axis < shape.dim_size() ? *shape.mutable_dim(axis) : *shape.add_dim();
    if (dim.name.empty()) continue;
    bindsAny |= dim.range.isFixed();
    if (dim.range.isFixed()) {
      stored.set_dim_value(dim.range.min);
    } else {
      const bool namesBoundSize =
          dim.formula && parseDimFormula(dim.name)->text() != dim.formula->text();
      stored.set_dim_param(namesBoundSize ? dim.formula->text() : dim.name);
      if (dim.range != DimRange()) ranges.dims[dim.name] = dim.range;
    }
  }
  return bindsAny;
}

/// The stored shapes of operators that have no rule still use the names of bound dimensions.
void substituteSizes(const std::map<std::string, int64_t>& sizes, onnx::ValueInfoProto& info) {
  onnx::TensorShapeProto* shape = storedShapeOf(info);
  for (int axis = 0; shape != nullptr && axis < shape->dim_size(); ++axis) {
    const auto size = sizes.find(shape->dim(axis).dim_param());
    if (size != sizes.end()) shape->mutable_dim(axis)->set_dim_value(size->second);
  }
}

void forgetSizes(onnx::ValueInfoProto& info) {
  if (onnx::TensorShapeProto* shape = storedShapeOf(info)) {
    for (auto& dim : *shape->mutable_dim()) dim.clear_dim_value();
  }
}

Result<std::vector<NodeId>> bindDimensions(ModelEditor& editor, const FixOptions& /*options*/) {
  const BoundInputs& bound = editor.shapes().inputs;
  onnx::GraphProto& graph = editor.editGraph(kRoot);
  std::vector<NodeId> inputs;
  std::map<std::string, int64_t> sizes;
  Binding ranges;
  for (int i = 0; i < graph.input_size(); ++i) {
    const auto& [node, dims] = bound.inputs[i];
    if (dims && writeDims(*dims, *graph.mutable_input(i), ranges)) inputs.push_back(node);
    for (const InputDim& dim : dims.value_or(std::vector<InputDim>())) {
      if (!dim.name.empty() && dim.range.isFixed()) sizes[dim.name] = dim.range.min;
    }
  }
  for (auto* list : {graph.mutable_value_info(), graph.mutable_output()}) {
    for (onnx::ValueInfoProto& info : *list) {
      if (bound.overridesModel) forgetSizes(info);
      substituteSizes(sizes, info);
    }
  }
  editor.setBinding(std::move(ranges));
  return inputs;
}

}  // namespace

const Rewrite kBindDimensions = {
    "bind_dimensions",
    [](int64_t count) { return Message("gave fixed sizes to {} inputs", count); },
    Rewrite::Role::RemovesCause, bindDimensions};

}  // namespace tilescope::rewrites

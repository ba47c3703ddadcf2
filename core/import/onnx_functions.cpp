#include "import/onnx_functions.h"

#include "import/onnx_values.h"

namespace tilescope {
namespace {

// Fields that are newer than some ONNX libraries.
constexpr int kNodeOverload = 8;
constexpr int kFunctionDefaults = 11;
constexpr int kFunctionOverload = 13;

}  // namespace

const std::string& OnnxCall::tensorName(const std::string& inner) const {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): `inner` lies in the parsed file.
  if (depth == 0 || inner.empty()) return inner;
  const auto [entry, isNew] = tensorNames.try_emplace(inner);
  if (isNew) entry->second = prefix + inner;
  return entry->second;
}

const onnx::AttributeProto* OnnxCall::resolve(const onnx::AttributeProto& attribute) const {
  if (attribute.ref_attr_name().empty()) return &attribute;
  const auto given = attributes.find(attribute.ref_attr_name());
  return given != attributes.end() ? given->second : nullptr;
}

OnnxFunctions::OnnxFunctions(const onnx::ModelProto& model, const ImportLimits& limits)
    : limits_(limits) {
  for (const onnx::FunctionProto& proto : model.functions()) {
    Function function{&proto};
    for (const std::string& bytes : newerField(proto, kFunctionDefaults)) {
      onnx::AttributeProto attribute;
      if (attribute.ParseFromString(bytes)) function.defaults.push_back(std::move(attribute));
    }
    const auto overload = newerField(proto, kFunctionOverload);
    functions_[{proto.domain(), proto.name(), overload.empty() ? "" : overload.back()}] =
        std::move(function);
    functionNames_.insert(proto.name());
  }
}

const OnnxFunctions::Function* OnnxFunctions::find(const onnx::NodeProto& node) const {
  // The overload is costly to read, and few nodes are calls.
  if (!functionNames_.contains(node.op_type())) return nullptr;
  const auto overload = newerField(node, kNodeOverload);
  const auto found =
      functions_.find({node.domain(), node.op_type(), overload.empty() ? "" : overload.back()});
  return found != functions_.end() ? &found->second : nullptr;
}

const OnnxCall& OnnxFunctions::enter(const onnx::NodeProto& node, const Function& function,
                                     const OnnxCall& outer) {
  // Names of calls may repeat, but those of their outputs may not.
  const std::string& stem = node.output().empty() ? node.name() : node.output(0);
  OnnxCall call{
      .prefix = outer.prefix + (stem.empty() ? std::to_string(calls_.size()) : stem) + "/",
      .depth = outer.depth + 1};
  const onnx::FunctionProto& proto = *function.proto;
  for (int i = 0; i < proto.input_size(); ++i) {
    call.tensorNames[proto.input(i)] = i < node.input_size() ? outer.tensorName(node.input(i)) : "";
  }
  for (int i = 0; i < std::min(proto.output_size(), node.output_size()); ++i) {
    if (!node.output(i).empty())
      call.tensorNames[proto.output(i)] = outer.tensorName(node.output(i));
  }
  for (const auto& attribute : function.defaults) call.attributes[attribute.name()] = &attribute;
  for (const auto& attribute : node.attribute()) {
    if (const auto* value = outer.resolve(attribute)) call.attributes[attribute.name()] = value;
  }
  return calls_.emplace_back(std::move(call));
}

Status OnnxFunctions::inlineCalls(const google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes,
                                  const OnnxCall& call, std::vector<InlinedNode>& inlined) {
  if (call.depth > limits_.nesting) return overLimit("nested function calls", limits_.nesting);
  for (const onnx::NodeProto& node : nodes) {
    if (++nodeCount_ > limits_.nodes) return overLimit("nodes", limits_.nodes);
    if (const Function* function = find(node)) {
      TS_TRY(inlineCalls(function->proto->node(), enter(node, *function, call), inlined));
    } else {
      inlined.push_back({&node, &call});
    }
  }
  return {};
}

}  // namespace tilescope

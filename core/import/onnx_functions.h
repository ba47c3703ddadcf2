#pragma once

#include <onnx/onnx_pb.h>

#include <deque>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "import/limits.h"

namespace tilescope {

/// One call of a model-local function: how its body's names and attributes read from outside.
struct OnnxCall {
  std::string prefix;
  /// Starts with the arguments, and gains the inner names as they are asked for.
  mutable std::unordered_map<std::string, std::string> tensorNames;
  std::unordered_map<std::string, const onnx::AttributeProto*> attributes;
  int64_t depth = 0;

  /// Lives as long as `inner` and this call.
  const std::string& tensorName(const std::string& inner) const;
  /// Null for a reference to an attribute that the caller left out.
  const onnx::AttributeProto* resolve(const onnx::AttributeProto& attribute) const;
};

struct InlinedNode {
  const onnx::NodeProto* proto;
  const OnnxCall* call;
};

/// Replaces calls of a model's functions with their bodies.
class OnnxFunctions {
 public:
  OnnxFunctions(const onnx::ModelProto& model, const ImportLimits& limits);

  /// The "call" that the main graph's nodes are in.
  const OnnxCall& outermost() const { return calls_.front(); }

  Status inlineCalls(const google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes,
                     const OnnxCall& call, std::vector<InlinedNode>& inlined);

 private:
  struct Function {
    const onnx::FunctionProto* proto;
    std::vector<onnx::AttributeProto> defaults;
  };

  const Function* find(const onnx::NodeProto& node) const;
  const OnnxCall& enter(const onnx::NodeProto& node, const Function& function,
                        const OnnxCall& outer);

  const ImportLimits& limits_;
  /// By domain, name and overload.
  std::map<std::array<std::string, 3>, Function> functions_;
  std::unordered_set<std::string_view> functionNames_;
  std::deque<OnnxCall> calls_{1};
  int64_t nodeCount_ = 0;
};

}  // namespace tilescope

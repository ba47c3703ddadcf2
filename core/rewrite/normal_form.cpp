#include "rewrite/normal_form.h"

#include <algorithm>
#include <unordered_set>

#include "import/onnx_functions.h"
#include "import/onnx_values.h"
#include "import/readers.h"
#include "rewrite/onnx_fields.h"

namespace tilescope {
namespace {

// Before it, every initializer had to be an input too.
constexpr int64_t kFirstVersionWithConstants = 4;

/// Walks the message and its Graph together. The reader numbers a subgraph's inputs, initializers
/// and nodes in the order of the file.
class Normaliser {
 public:
  Normaliser(const onnx::ModelProto& model, const Graph& graph)
      : graph_(graph), functions_(model, limits_) {}

  Status run(onnx::GraphProto& root) { return rebuild(root, kRoot, functions_.outermost()); }

 private:
  const std::string& nameOf(TensorId id) const {
    static const std::string kLeftOut;
    return id != kNone ? graph_.tensors[id].name : kLeftOut;
  }

  Status rebuild(onnx::GraphProto& proto, SubgraphId id, const OnnxCall& call) {
    const Subgraph& subgraph = graph_.subgraphs[id];
    NodeId next = std::ranges::min(subgraph.nodes);
    renames_.clear();
    renameSources(proto, next);
    std::vector<InlinedNode> inlined;
    TS_TRY(functions_.inlineCalls(proto.node(), call, inlined));
    for (size_t i = 0; i < inlined.size(); ++i)
      noteOutputs(inlined[i], graph_.nodes[next + i], call);
    for (onnx::ValueInfoProto& info : *proto.mutable_value_info()) {
      if (const auto renamed = renames_.find(info.name()); renamed != renames_.end())
        info.set_name(renamed->second);
    }
    for (int i = 0; i < proto.output_size(); ++i)
      proto.mutable_output(i)->set_name(nameOf(subgraph.outputs[i]));

    google::protobuf::RepeatedPtrField<onnx::NodeProto> nodes;
    for (const NodeId node : subgraph.nodes) {
      if (graph_.nodes[node].isImplicit) continue;
      onnx::NodeProto copy = TS_TRY(rebuildNode(inlined[node - next], graph_.nodes[node]));
      if (!moveToInitializers(copy, graph_.nodes[node], proto)) *nodes.Add() = std::move(copy);
    }
    proto.mutable_node()->Swap(&nodes);
    return {};
  }

  /// Advances `next` past the nodes that stand for inputs and initializers.
  void renameSources(onnx::GraphProto& proto, NodeId& next) {
    std::unordered_set<std::string> initialized;
    for (const auto& tensor : proto.initializer()) initialized.insert(tensor.name());
    eraseIf(*proto.mutable_input(),
            [&](const auto& input) { return initialized.contains(input.name()); });
    const auto rename = [&](auto& item) {
      item.set_name(renames_[item.name()] = nameOf(graph_.nodes[next++].outputs.front()));
    };
    std::ranges::for_each(*proto.mutable_input(), rename);
    std::ranges::for_each(*proto.mutable_initializer(), rename);
    for (auto& sparse : *proto.mutable_sparse_initializer()) rename(*sparse.mutable_values());
  }

  void noteOutputs(const InlinedNode& inlined, const Node& node, const OnnxCall& call) {
    for (int port = 0; inlined.call == &call && port < inlined.proto->output_size(); ++port) {
      if (inlined.proto->output(port) != nameOf(node.outputs[port]))
        renames_[inlined.proto->output(port)] = nameOf(node.outputs[port]);
    }
  }

  Result<onnx::NodeProto> rebuildNode(const InlinedNode& inlined, const Node& node) {
    onnx::NodeProto proto = *inlined.proto;
    proto.set_name(node.name);
    for (int i = 0; i < proto.input_size(); ++i) proto.set_input(i, nameOf(node.inputs[i]));
    for (int i = 0; i < proto.output_size(); ++i) proto.set_output(i, nameOf(node.outputs[i]));
    eraseIf(*proto.mutable_attribute(),
            [&](const auto& each) { return inlined.call->resolve(each) == nullptr; });
    for (onnx::AttributeProto& attribute : *proto.mutable_attribute()) {
      if (attribute.ref_attr_name().empty()) continue;
      const std::string name = attribute.name();
      attribute = *inlined.call->resolve(attribute);
      attribute.set_name(name);
    }
    const std::vector<onnx::GraphProto*> inner = subgraphsOf(proto);
    for (size_t i = 0; i < inner.size(); ++i)
      TS_TRY(rebuild(*inner[i], node.subgraphs[i], *inlined.call));
    return proto;
  }

  bool moveToInitializers(onnx::NodeProto& proto, const Node& node, onnx::GraphProto& owner) const {
    if (node.type != "Constant" || !node.domain.empty() || proto.attribute_size() != 1 ||
        !proto.attribute(0).has_t() || node.outputs.size() != 1 || node.outputs.front() == kNone ||
        std::ranges::count(graph_.subgraphs[node.owner].outputs, node.outputs.front()) > 0) {
      return false;
    }
    onnx::TensorProto& tensor = *owner.add_initializer();
    tensor.Swap(proto.mutable_attribute(0)->mutable_t());
    tensor.set_name(proto.output(0));
    return true;
  }

  ImportLimits limits_;
  const Graph& graph_;
  OnnxFunctions functions_;
  /// For the subgraph at hand: the names of its tensors in the file, and in the Graph.
  std::unordered_map<std::string, std::string> renames_;
};

void dropFunctions(onnx::ModelProto& model) {
  std::unordered_set<std::string> domains;
  for (const auto& opset : model.opset_import()) domains.insert(opset.domain());
  for (const onnx::FunctionProto& function : model.functions()) {
    for (const auto& opset : function.opset_import()) {
      if (domains.insert(opset.domain()).second) *model.add_opset_import() = opset;
    }
  }
  // ATC refuses a domain that it does not know, even if no node is from it.
  std::unordered_set<std::string> unused;
  for (const onnx::FunctionProto& function : model.functions()) unused.insert(function.domain());
  unused.erase("");
  forEachNode(*model.mutable_graph(),
              [&](const onnx::NodeProto& node) { unused.erase(node.domain()); });
  eraseIf(*model.mutable_opset_import(),
          [&](const auto& opset) { return unused.contains(opset.domain()); });
  model.clear_functions();
}

}  // namespace

Status normalise(onnx::ModelProto& model) {
  const Graph graph = TS_TRY(readOnnx(model, {}));
  TS_TRY(Normaliser(model, graph).run(*model.mutable_graph()));
  dropFunctions(model);
  model.set_ir_version(std::max(model.ir_version(), kFirstVersionWithConstants));
  return {};
}

}  // namespace tilescope

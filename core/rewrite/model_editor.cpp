#include "rewrite/model_editor.h"

#include <algorithm>
#include <numeric>

#include "base/arithmetic.h"
#include "import/readers.h"
#include "rewrite/dead_nodes.h"
#include "rewrite/normal_form.h"
#include "rewrite/onnx_fields.h"

namespace tilescope {

Result<std::unique_ptr<ModelEditor>> ModelEditor::open(OnnxModel model, Settings settings) {
  TS_TRY(normalise(model.proto));
  // These name nodes that may go, and say what to pretend, which a file cannot do.
  settings.assumptions = {};
  std::unique_ptr<ModelEditor> editor(new ModelEditor(std::move(model), std::move(settings)));
  editor->deadNodesRemoved_ = removeDeadNodes(*editor->model_.proto.mutable_graph());
  TS_TRY(editor->describe());
  return editor;
}

Status ModelEditor::describe() {
  graph_ = std::make_shared<const Graph>(TS_TRY(readOnnx(model_.proto, {})));
  shapes_ = TS_TRY(inferShapes(*graph_, settings_.binding, {settings_.ignoreStoredShapes}));
  subgraphs_.assign(graph_->subgraphs.size(), nullptr);
  nodes_.assign(graph_->nodes.size(), nullptr);
  constants_.assign(graph_->tensors.size(), nullptr);
  editable_.clear();
  index(*model_.proto.mutable_graph(), kRoot, true);

  hasEdits_ = false;
  insertions_.clear();
  isRemoved_.assign(graph_->nodes.size(), false);
  sources_.resize(graph_->tensors.size());
  std::iota(sources_.begin(), sources_.end(), 0);
  return {};
}

void ModelEditor::index(onnx::GraphProto& proto, SubgraphId id, bool isEditable) {
  subgraphs_[id] = &proto;
  NodeId next = std::ranges::min(graph_->subgraphs[id].nodes) + proto.input_size();
  for (const onnx::TensorProto& tensor : proto.initializer())
    constants_[node(next++).outputs.front()] = &tensor;
  next += proto.sparse_initializer_size();
  for (onnx::NodeProto& each : *proto.mutable_node()) {
    const NodeId at = next++;
    nodes_[at] = &each;
    if (each.op_type() == "Constant" && each.attribute_size() == 1 && each.attribute(0).has_t() &&
        each.output_size() == 1 && !each.output(0).empty()) {
      constants_[node(at).outputs.front()] = &each.attribute(0).t();
    }
    const bool isUnderstood =
        isEditable && hasShapeRule(node(at).domain, node(at).type) && !shapes_.faults.contains(at);
    const std::vector<onnx::GraphProto*> inner = subgraphsOf(each);
    for (size_t i = 0; i < inner.size(); ++i) {
      const SubgraphId subgraph = node(at).subgraphs[i];
      index(*inner[i], subgraph,
            isUnderstood && node(at).domain.empty() && !shapes_.deadSubgraphs.contains(subgraph));
    }
    if (isUnderstood && !each.output().empty()) editable_.push_back(at);
  }
}

bool ModelEditor::isOutput(TensorId id) const {
  return std::ranges::any_of(graph_->tensors[id].consumers,
                             [&](NodeId reader) { return node(reader).isImplicit; });
}

std::optional<NodeId> ModelEditor::findSuccessor(std::string name) const {
  while (successors_.contains(name)) name = successors_.at(name);
  const auto found = std::ranges::find(graph_->nodes, name, &Node::name);
  if (found == graph_->nodes.end() || found->isImplicit) return std::nullopt;
  return static_cast<NodeId>(found - graph_->nodes.begin());
}

const onnx::TensorProto* ModelEditor::constantOf(TensorId id) const {
  return id != kNone ? constants_[id] : nullptr;
}

std::optional<Array> ModelEditor::valueOf(TensorId id, int64_t mostBytes) const {
  const onnx::TensorProto* tensor = constantOf(id);
  if (tensor == nullptr) return std::nullopt;
  const int64_t count = saturatingProduct(std::span(tensor->dims().data(), tensor->dims_size()));
  if (saturatingMul(count, bytesOf(factsOf(id).type)) > mostBytes) return std::nullopt;
  if (tensor->external_data().empty()) return arrayOf(*tensor);
  // A file that cannot be read is reported when the weights are written.
  const auto whole = model_.weights->read(*tensor);
  return whole ? arrayOf(*whole) : std::nullopt;
}

onnx::GraphProto& ModelEditor::editGraph(SubgraphId id) {
  hasEdits_ = true;
  return *subgraphs_[id];
}

onnx::NodeProto& ModelEditor::editNode(NodeId id) {
  hasEdits_ = true;
  return *nodes_[id];
}

void ModelEditor::insertBefore(NodeId id, onnx::NodeProto node) {
  hasEdits_ = true;
  insertions_[id].push_back(std::move(node));
}

void ModelEditor::remove(NodeId id) { hasEdits_ = isRemoved_[id] = true; }

void ModelEditor::redirect(TensorId from, TensorId to) {
  sources_[from] = to;
  successors_[node(graph_->tensors[from].producer).name] = node(graph_->tensors[to].producer).name;
  for (const NodeId reader : graph_->tensors[from].consumers) {
    // A node that only captures the tensor has no such input.
    for (size_t port = 0; port < node(reader).inputs.size(); ++port) {
      if (node(reader).inputs[port] == from)
        editNode(reader).set_input(static_cast<int>(port), nameOf(to));
    }
  }
}

std::string ModelEditor::freshName(const std::string& stem) {
  if (usedNames_.empty()) {
    for (const Node& each : graph_->nodes) usedNames_.insert(each.name);
    for (const Tensor& each : graph_->tensors) usedNames_.insert(each.name);
  }
  std::string name = stem;
  while (!usedNames_.insert(name).second) name = stem + "_" + std::to_string(++stemCounts_[stem]);
  return name;
}

void ModelEditor::applyEdits(SubgraphId id) {
  google::protobuf::RepeatedPtrField<onnx::NodeProto> nodes;
  for (const NodeId each : graph_->subgraphs[id].nodes) {
    if (nodes_[each] == nullptr) continue;
    if (const auto added = insertions_.find(each); added != insertions_.end()) {
      for (onnx::NodeProto& inserted : added->second) *nodes.Add() = std::move(inserted);
    }
    if (!isRemoved_[each]) *nodes.Add() = std::move(*nodes_[each]);
  }
  subgraphs_[id]->mutable_node()->Swap(&nodes);
}

Status ModelEditor::commit() {
  if (!hasEdits_) return {};
  // Inner graphs first, since one goes with the node that holds it.
  for (auto id = static_cast<SubgraphId>(subgraphs_.size()); id-- > 0;) applyEdits(id);
  deadNodesRemoved_ += removeDeadNodes(*model_.proto.mutable_graph());
  return describe();
}

}  // namespace tilescope

#pragma once

#include <unordered_map>
#include <unordered_set>

#include "analysis/analysis.h"
#include "base/array.h"
#include "rewrite/onnx_model.h"

namespace tilescope {

/// An ONNX message that is being rewritten, beside a Graph and Shapes that describe it. Edits do
/// not show in those until `commit`, which also gives every node and tensor a new id.
class ModelEditor {
 public:
  /// The model is brought into normal form.
  static Result<std::unique_ptr<ModelEditor>> open(OnnxModel model, Settings settings);

  const OnnxModel& model() const { return model_; }
  const Graph& graph() const { return *graph_; }
  const Shapes& shapes() const { return shapes_; }
  const Settings& settings() const { return settings_; }
  /// The cut of the model as it is now.
  Result<Analysis> analyse() const { return Analysis::of(graph_, settings_); }

  const Node& node(NodeId id) const { return graph_->nodes[id]; }
  const onnx::NodeProto& proto(NodeId id) const { return *nodes_[id]; }
  const std::string& nameOf(TensorId id) const { return graph_->tensors[id].name; }
  const TensorFacts& factsOf(TensorId id) const { return shapes_.tensors[id]; }
  bool isOutput(TensorId id) const;
  /// The nodes that may be edited, producers first. That leaves out the branches that are never
  /// taken, and the subgraphs of operators whose meaning is not known.
  const std::vector<NodeId>& editableNodes() const { return editable_; }
  /// The node that does what the node of this name once did; nothing if none is needed any more.
  std::optional<NodeId> findSuccessor(std::string name) const;

  /// The initializer, or the value of a Constant; null for any other tensor.
  const onnx::TensorProto* constantOf(TensorId id) const;
  /// Nothing unless the tensor is a constant whose elements are at hand, and at most `mostBytes`.
  std::optional<Array> valueOf(TensorId id, int64_t mostBytes) const;

  onnx::GraphProto& editGraph(SubgraphId id);
  onnx::NodeProto& editNode(NodeId id);
  void insertBefore(NodeId id, onnx::NodeProto node);
  /// Removes the node, whose outputs must get another source.
  void remove(NodeId id);
  /// Makes every reader of `from` read `to`. Neither may have been redirected, and `from` must not
  /// be an output.
  void redirect(TensorId from, TensorId to);
  /// Where `id` has been redirected to, or else itself.
  TensorId sourceOf(TensorId id) const { return id != kNone ? sources_[id] : kNone; }
  /// A name that no node or tensor has.
  std::string freshName(const std::string& stem);
  /// For an edit of the inputs.
  void setBinding(Binding binding) { settings_.binding = std::move(binding); }

  /// Notes that a tensor keeps its name, but no longer holds what it does in the original.
  void noteChanged(TensorId id) { changedTensors_.insert(nameOf(id)); }
  const std::set<std::string>& changedTensors() const { return changedTensors_; }

  bool hasEdits() const { return hasEdits_; }
  /// Applies the edits, removes what they leave dead, and infers the shapes again.
  Status commit();
  int64_t deadNodesRemoved() const { return deadNodesRemoved_; }

 private:
  ModelEditor(OnnxModel model, Settings settings)
      : model_(std::move(model)), settings_(std::move(settings)) {}

  Status describe();
  void index(onnx::GraphProto& proto, SubgraphId id, bool isEditable);
  void applyEdits(SubgraphId id);

  OnnxModel model_;
  Settings settings_;
  std::shared_ptr<const Graph> graph_;
  Shapes shapes_;
  std::vector<NodeId> editable_;

  // The messages, by their ids in the Graph.
  std::vector<onnx::GraphProto*> subgraphs_;
  std::vector<onnx::NodeProto*> nodes_;
  std::vector<const onnx::TensorProto*> constants_;

  bool hasEdits_ = false;
  std::unordered_map<NodeId, std::vector<onnx::NodeProto>> insertions_;
  std::vector<bool> isRemoved_;
  std::vector<TensorId> sources_;

  std::unordered_set<std::string> usedNames_;
  std::unordered_map<std::string, int64_t> stemCounts_;
  std::unordered_map<std::string, std::string> successors_;
  std::set<std::string> changedTensors_;
  int64_t deadNodesRemoved_ = 0;
};

}  // namespace tilescope

#include "rewrite/pieces.h"

#include <algorithm>

#include "rewrite/declarations.h"

namespace tilescope {
namespace {

class PieceCutter {
 public:
  PieceCutter(const ModelEditor& editor, const Seams& seams)
      : editor_(editor),
        graph_(editor.graph()),
        seams_(seams),
        members_(seams.runsOnHost.size()),
        inputs_(members_.size()),
        outputs_(members_.size()),
        blank_(editor.model()) {
    updateStoredShapes(*blank_.proto.mutable_graph(), graph_, editor.shapes());
    whole_ = blank_.proto.graph();
    onnx::GraphProto& rest = *blank_.proto.mutable_graph();
    rest.clear_node();
    rest.clear_input();
    rest.clear_output();
    rest.clear_initializer();
    rest.clear_sparse_initializer();
    rest.clear_value_info();
    rest.clear_quantization_annotation();
  }

  std::vector<OnnxModel> cut() {
    std::vector<std::vector<NodeId>> starts(members_.size());
    for (NodeId id = 0; id < std::ssize(seams_.pieceOf); ++id) {
      if (seams_.pieceOf[id] != kNone) starts[seams_.pieceOf[id]].push_back(id);
    }
    for (int32_t piece = 0; piece < std::ssize(members_); ++piece)
      gather(piece, std::move(starts[piece]));
    std::vector<OnnxModel> pieces;
    for (int32_t piece = 0; piece < std::ssize(members_); ++piece) pieces.push_back(build(piece));
    return pieces;
  }

 private:
  /// Finds the piece's inputs, and the constants and the arithmetic on sizes that it needs.
  void gather(int32_t piece, std::vector<NodeId> pending) {
    const auto need = [&](TensorId id) {
      const NodeId producer = graph_.tensors[id].producer;
      const int32_t owner = seams_.pieceOf[producer];
      if (graph_.nodes[producer].isData() || (owner != kNone && owner != piece)) {
        inputs_[piece].insert(id);
        if (owner != kNone) outputs_[owner].insert(id);
      } else {
        pending.push_back(producer);
      }
    };
    for (size_t i = 0; i < seams_.pieceOfOutput.size(); ++i) {
      if (seams_.pieceOfOutput[i] == piece) need(graph_.subgraphs[kRoot].outputs[i]);
    }
    while (!pending.empty()) {
      const Node& node = graph_.nodes[pending.back()];
      const bool isNew = members_[piece].insert(pending.back()).second;
      pending.pop_back();
      for (const auto* tensors : {&node.inputs, &node.captures}) {
        for (const TensorId input : *tensors) {
          if (isNew && input != kNone) need(input);
        }
      }
    }
  }

  OnnxModel build(int32_t piece) {
    OnnxModel model = blank_;
    onnx::GraphProto& graph = *model.proto.mutable_graph();
    std::unordered_set<std::string_view> inner;
    for (const NodeId id : members_[piece]) {
      const Node& node = graph_.nodes[id];
      if (!node.isImplicit) *graph.add_node() = editor_.proto(id);
      if (const auto* tensor = node.isImplicit ? editor_.constantOf(node.outputs.front()) : nullptr)
        *graph.add_initializer() = *tensor;
      for (const TensorId output : node.outputs) {
        if (output != kNone && !outputs_[piece].contains(output))
          inner.insert(editor_.nameOf(output));
      }
    }
    for (const auto& tensor : whole_.sparse_initializer()) {
      if (inner.contains(tensor.values().name())) *graph.add_sparse_initializer() = tensor;
    }
    for (const auto& info : whole_.value_info()) {
      if (inner.contains(info.name())) *graph.add_value_info() = info;
    }
    declareEnds(piece, graph);
    return model;
  }

  void declareEnds(int32_t piece, onnx::GraphProto& graph) {
    const Subgraph& root = graph_.subgraphs[kRoot];
    for (const TensorId id : inputs_[piece]) {
      const auto own = std::ranges::find(root.inputs, id);
      if (own != root.inputs.end())
        *graph.add_input() = whole_.input(static_cast<int>(own - root.inputs.begin()));
      if (own == root.inputs.end())
        declare(*graph.add_input(), editor_.nameOf(id), editor_.factsOf(id), sizeNames_);
    }
    for (int i = 0; i < whole_.output_size(); ++i) {
      if (seams_.pieceOfOutput[i] != piece) continue;
      *graph.add_output() = whole_.output(i);
      outputs_[piece].erase(root.outputs[i]);
    }
    for (const TensorId id : outputs_[piece])
      declare(*graph.add_output(), editor_.nameOf(id), editor_.factsOf(id), sizeNames_);
  }

  const ModelEditor& editor_;
  const Graph& graph_;
  const Seams& seams_;
  std::map<std::string, std::string> sizeNames_ = nameDataSizes(graph_, editor_.shapes());

  // For each piece.
  std::vector<std::set<NodeId>> members_;
  std::vector<std::set<TensorId>> inputs_;
  /// Those that a later piece reads.
  std::vector<std::set<TensorId>> outputs_;

  /// The model with everything but the content of its graph.
  OnnxModel blank_;
  onnx::GraphProto whole_;
};

}  // namespace

std::vector<OnnxModel> cutIntoPieces(const ModelEditor& editor, const Seams& seams) {
  if (seams.runsOnHost.size() > 1) return PieceCutter(editor, seams).cut();
  OnnxModel model = editor.model();
  updateStoredShapes(*model.proto.mutable_graph(), editor.graph(), editor.shapes());
  return {std::move(model)};
}

}  // namespace tilescope

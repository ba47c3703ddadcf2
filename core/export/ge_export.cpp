// Writes a cut as GE would dump it after partitioning.

#include <ge.pb.h>
#include <google/protobuf/text_format.h>

#include <algorithm>

#include "export/ge_export.h"
#include "export/ge_values.h"
#include "partition/frames.h"

namespace tilescope {
namespace {

class GeExporter {
 public:
  explicit GeExporter(const Analysis& analysis)
      : analysis_(analysis),
        graph_(analysis.graph()),
        partition_(analysis.partition()),
        frames_(partition_.isRecorded ? std::vector<Frame>()
                                      : buildFrames(analysis.model(), partition_)),
        frameOf_(graph_.nodes.size()),
        clustersOf_(graph_.subgraphs.size()) {
    for (const Frame& frame : frames_) {
      for (const NodeId id : partition_.clusters[frame.cluster].nodes) frameOf_[id] = &frame;
    }
    for (const Cluster& cluster : partition_.clusters) {
      if (!partition_.isRecorded) clustersOf_[cluster.unit].push_back(&cluster);
    }
  }

  std::string text() {
    for (SubgraphId id = 0; id < std::ssize(graph_.subgraphs); ++id) {
      if (!isRemoved(id)) writeSubgraph(id);
    }
    std::string out;
    std::ignore = google::protobuf::TextFormat::PrintToString(model_, &out);
    return out;
  }

 private:
  bool isRemoved(SubgraphId id) const {
    const NodeId parent = graph_.subgraphs[id].parent;
    return parent != kNone &&
           (analysis_.model().nodes[parent].isRemoved || isRemoved(graph_.nodes[parent].owner));
  }

  ge::GraphDef& addGraph(const std::string& name) {
    ge::GraphDef& graph = *model_.add_graph();
    graph.set_name(name);
    return graph;
  }

  static ge::OpDef& addOp(ge::GraphDef& graph, const std::string& name, std::string_view type) {
    ge::OpDef& op = *graph.add_op();
    op.set_name(name);
    op.set_type(std::string(type));
    return op;
  }

  void describe(TensorId id, ge::TensorDescriptor& desc) const {
    writeDesc(analysis_.shapes().tensors[id], graph_.tensors[id].stored, desc);
  }

  void addData(ge::GraphDef& graph, const std::string& name, int64_t index, TensorId tensor) const {
    ge::OpDef& data = addOp(graph, name, "Data");
    data.add_input("");
    setAttribute(*data.mutable_attr(), "_parent_node_index", index);
    describe(tensor, *data.add_input_desc());
    describe(tensor, *data.add_output_desc());
  }

  std::string portOf(TensorId id) const {
    return graph_.nodes[graph_.tensors[id].producer].name + ":" +
           std::to_string(graph_.tensors[id].port);
  }

  /// How a node of the unit itself names a tensor.
  std::string outerPortOf(TensorId id) const {
    const Frame* frame = frameOf_[graph_.tensors[id].producer];
    if (frame == nullptr) return portOf(id);
    return frame->callName + ":" +
           std::to_string(std::ranges::lower_bound(frame->outputs, id) - frame->outputs.begin());
  }

  std::string outerControlOf(NodeId id) const {
    return (frameOf_[id] != nullptr ? frameOf_[id]->callName : graph_.nodes[id].name) + ":-1";
  }

  void writeSubgraph(SubgraphId id) {
    const Subgraph& subgraph = graph_.subgraphs[id];
    ge::GraphDef& out = addGraph(subgraph.name);
    for (const auto& [name, value] : subgraph.attributes.entries())
      setAttribute(*out.mutable_attr(), name, value);
    setAttribute(*out.mutable_attr(), "_graph_unknown_flag",
                 std::ranges::binary_search(partition_.unknownGraphs, id));
    // What an ONNX subgraph reads by name, a GE subgraph gets as inputs.
    captured_.clear();
    if (subgraph.parent != kNone) {
      const size_t first = graph_.nodes[subgraph.parent].inputs.size();
      const std::vector<TensorId> inputs = loweredInputs(analysis_.model(), subgraph.parent);
      for (size_t slot = first; slot < inputs.size(); ++slot) {
        const std::string name = subgraph.name + "_Captured_" + std::to_string(slot - first);
        addData(out, name, static_cast<int64_t>(slot), inputs[slot]);
        captured_[inputs[slot]] = name + ":0";
      }
    }
    if (clustersOf_[id].empty()) {
      for (const NodeId node : subgraph.nodes) {
        if (!analysis_.model().nodes[node].isRemoved) writeNode(node, out);
      }
      return;
    }
    setAttribute(*out.mutable_attr(), "_dynamic_shape_partitioned", true);
    for (const Cluster* cluster : clustersOf_[id]) {
      if (const Frame* frame = frameOf_[cluster->nodes.front()]) {
        writeCall(*frame, out);
        writeFrame(*frame);
      } else {
        for (const NodeId node : cluster->nodes) writeNode(node, out);
      }
    }
  }

  void writeCall(const Frame& frame, ge::GraphDef& unit) const {
    const Cluster& cluster = partition_.clusters[frame.cluster];
    ge::OpDef& call = addOp(unit, frame.callName, "PartitionedCall");
    call.add_subgraph_name(frame.subgraphName);
    setAttribute(*call.mutable_attr(), "_is_unknown_shape", cluster.kind == ClusterKind::Unknown);
    for (const Frame::Input& input : frame.inputs) {
      call.add_input(outerPortOf(input.tensor));
      describe(input.tensor, *call.add_input_desc());
    }
    std::set<std::string> controls;
    for (const NodeId id : cluster.nodes) {
      for (const NodeId producer : graph_.nodes[id].controlInputs) {
        if (frameOf_[producer] != &frame) controls.insert(outerControlOf(producer));
      }
    }
    for (const std::string& control : controls) call.add_input(control);
    for (const TensorId output : frame.outputs) describe(output, *call.add_output_desc());
  }

  void writeFrame(const Frame& frame) {
    const Cluster& cluster = partition_.clusters[frame.cluster];
    ge::GraphDef& out = addGraph(frame.subgraphName);
    setAttribute(*out.mutable_attr(), "_graph_unknown_flag", cluster.kind == ClusterKind::Unknown);
    entering_.clear();
    for (const auto& [tensor, consumer, slot] : frame.inputs) {
      const std::string name = frame.subgraphName + "_Data_" + std::to_string(entering_.size());
      addData(out, name, std::ssize(entering_), tensor);
      entering_[{consumer, slot}] = name + ":0";
    }
    for (const NodeId id : cluster.nodes) {
      setAttribute(*writeNode(id, out).mutable_attr(), "_is_unknown_shape",
                   cluster.kind == ClusterKind::Unknown);
    }
    if (frame.outputs.empty() && frame.controlOutputs.empty()) return;
    ge::OpDef& sink = addOp(out, frame.subgraphName + "_Node_Output", "NetOutput");
    for (const TensorId output : frame.outputs) {
      ge::TensorDescriptor& desc = *sink.add_input_desc();
      describe(output, desc);
      setAttribute(*desc.mutable_attr(), "_parent_node_index", int64_t{sink.input_size()});
      sink.add_input(portOf(output));
    }
    for (const NodeId id : frame.controlOutputs) sink.add_input(graph_.nodes[id].name + ":-1");
  }

  std::string sourceOf(NodeId id, size_t slot, TensorId tensor) const {
    if (tensor == kNone) return "";
    if (const auto outer = captured_.find(tensor); outer != captured_.end()) return outer->second;
    if (frameOf_[id] == nullptr) return outerPortOf(tensor);
    const auto data = entering_.find({id, slot});
    return data != entering_.end() ? data->second : portOf(tensor);
  }

  ge::OpDef& writeNode(NodeId id, ge::GraphDef& graph) const {
    const Node& node = graph_.nodes[id];
    const bool isConstant = graph_.isOnnx() && analysis_.model().nodes[id].isConstant;
    ge::OpDef& op =
        addOp(graph, node.name, isConstant ? "Const" : analysis_.model().nodes[id].geType);
    for (const auto& [name, value] : node.attributes.entries()) {
      // The order of consumers that it records is that of edges which no longer exist.
      if (name != kConsumerOrderAttribute) setAttribute(*op.mutable_attr(), name, value);
    }
    const auto inputs = loweredInputs(analysis_.model(), id);
    for (size_t slot = 0; slot < inputs.size(); ++slot) {
      op.add_input(sourceOf(id, slot, inputs[slot]));
      if (!graph_.isOnnx()) continue;
      ge::TensorDescriptor& desc = *op.add_input_desc();
      if (inputs[slot] != kNone) describe(inputs[slot], desc);
    }
    for (const TensorDesc& desc : node.inputDescs) writeDesc(desc, *op.add_input_desc());
    std::set<std::string> controls;
    for (const NodeId producer : node.controlInputs) {
      if (frameOf_[id] != nullptr && frameOf_[id] != frameOf_[producer]) continue;
      const std::string control =
          frameOf_[id] != nullptr ? graph_.nodes[producer].name + ":-1" : outerControlOf(producer);
      if (controls.insert(control).second) op.add_input(control);
    }
    for (const TensorId output : node.outputs) {
      ge::TensorDescriptor& desc = *op.add_output_desc();
      if (output != kNone) describe(output, desc);
    }
    for (const SubgraphId inner : node.subgraphs)
      op.add_subgraph_name(graph_.subgraphs[inner].name);
    return op;
  }

  const Analysis& analysis_;
  const Graph& graph_;
  const Partition& partition_;
  std::vector<Frame> frames_;
  std::vector<const Frame*> frameOf_;
  std::vector<std::vector<const Cluster*>> clustersOf_;
  ge::ModelDef model_;
  // For the graph being written: the Data nodes that stand for what lies outside it.
  std::map<TensorId, std::string> captured_;
  std::map<std::pair<NodeId, size_t>, std::string> entering_;
};

}  // namespace

Result<std::string> makeGeDump(const Analysis& analysis) {
  const Partition& partition = analysis.partition();
  if (partition.failure) return Failure(*partition.failure);
  if (!partition.cycle.empty())
    return fail(Errc::Cycle, "the clusters form a cycle, which no dump can hold");
  return GeExporter(analysis).text();
}

}  // namespace tilescope

// Replaces each node whose outputs are the same on every run with those outputs.

#include <algorithm>

#include "graph/axis_use.h"
#include "graph/evaluate.h"
#include "graph/sample_sizes.h"
#include "rewrite/onnx_fields.h"
#include "rewrite/rewrite.h"

namespace tilescope::rewrites {
namespace {

// Beyond these a node stays, so that neither the memory nor the file grows much. GE folds it.
constexpr int64_t kMostFoldedBytes = int64_t{4} << 20;
constexpr int64_t kMostBytesInAll = int64_t{48} << 20;

class Folder {
 public:
  explicit Folder(ModelEditor& editor) : editor_(editor) {
    for (TensorId id = 0; id < std::ssize(editor.graph().tensors); ++id) {
      if (const auto* tensor = editor.constantOf(id)) bytesHeld_ += std::ssize(tensor->raw_data());
    }
  }

  std::vector<NodeId> foldAll() {
    std::vector<NodeId> folded;
    for (const NodeId id : editor_.editableNodes()) {
      const Node& node = editor_.node(id);
      if (std::ranges::count(node.outputs, kNone) > 0 ||
          editor_.constantOf(node.outputs.front()) != nullptr)
        continue;
      std::vector<Array> outputs = compute(node);
      if (outputs.empty()) outputs = takeInferred(node);
      if (outputs.empty()) continue;
      for (size_t port = 0; port < outputs.size(); ++port)
        keep(node.outputs[port], std::move(outputs[port]));
      for (const TensorId input : node.inputs) release(input);
      editor_.remove(id);
      folded.push_back(id);
    }
    for (const auto& [id, value] : values_) store(id, value.array);
    return folded;
  }

 private:
  struct Value {
    Array array;
    size_t readersLeft;
  };

  void keep(TensorId id, Array array) {
    bytesHeld_ += std::ssize(array.bytes());
    values_.emplace(id, Value{std::move(array), editor_.graph().tensors[id].consumers.size()});
  }

  void release(TensorId id) {
    const auto value = values_.find(id);
    if (value == values_.end() || --value->second.readersLeft > 0) return;
    bytesHeld_ -= std::ssize(value->second.array.bytes());
    values_.erase(value);
  }

  /// What shape inference has followed, which includes the sizes that are fixed among free ones.
  std::vector<Array> takeInferred(const Node& node) const {
    std::vector<Array> outputs;
    for (const TensorId output : node.outputs) {
      auto array = noSampleSizes().elementsOf(editor_.factsOf(output));
      if (!array) return {};
      outputs.push_back(std::move(*array));
    }
    return outputs;
  }

  std::vector<Array> compute(const Node& node) const {
    const auto isAtHand = [&](TensorId id) {
      return id == kNone || values_.contains(id) || editor_.constantOf(id) != nullptr;
    };
    if (!std::ranges::all_of(node.inputs, isAtHand) || !canEvaluate(node)) return {};
    const int64_t mostBytes =
        std::clamp<int64_t>(kMostBytesInAll - bytesHeld_, 1024, kMostFoldedBytes);
    std::vector<Array> outputs;
    for (const TensorId output : node.outputs) {
      const TensorFacts& facts = editor_.factsOf(output);
      auto array = node.type == "NonZero"
                       ? Array::list({})
                       : noSampleSizes().allocate(
                             facts, mostBytes / std::max<int64_t>(1, bytesOf(facts.type)));
      if (!array) return {};
      outputs.push_back(std::move(*array));
    }
    std::vector<std::optional<Array>> loaded(node.inputs.size());
    std::vector<const Array*> inputs;
    for (size_t port = 0; port < node.inputs.size(); ++port) {
      const auto value = values_.find(node.inputs[port]);
      if (value == values_.end())
        loaded[port] = editor_.valueOf(node.inputs[port], kMostFoldedBytes);
      inputs.push_back(value != values_.end() ? &value->second.array
                       : loaded[port]         ? &*loaded[port]
                                              : nullptr);
    }
    return evaluate(node, inputs, outputs) ? outputs : std::vector<Array>();
  }

  void store(TensorId id, const Array& array) {
    const NodeId producer = editor_.graph().tensors[id].producer;
    onnx::TensorProto tensor = tensorOf(array, editor_.nameOf(id));
    if (!editor_.isOutput(id)) {
      *editor_.editGraph(editor_.node(producer).owner).add_initializer() = std::move(tensor);
      return;
    }
    // Not every tool takes an initializer as an output.
    onnx::NodeProto node;
    node.set_name(editor_.freshName(editor_.node(producer).name + "/Constant"));
    node.set_op_type("Constant");
    node.add_output(tensor.name());
    *resetAttribute(node, "value", onnx::AttributeProto::TENSOR).mutable_t() = std::move(tensor);
    editor_.insertBefore(producer, std::move(node));
  }

  ModelEditor& editor_;
  /// The results that a node which stays may still read.
  std::map<TensorId, Value> values_;
  int64_t bytesHeld_ = 0;
};

}  // namespace

const Rewrite kFoldConstants = {
    "fold_constants",
    [](int64_t count) { return Message("folded {} nodes into constants", count); },
    Rewrite::Role::CleansUp,
    [](ModelEditor& editor, const FixOptions& /*options*/) -> Result<std::vector<NodeId>> {
      return Folder(editor).foldAll();
    }};

}  // namespace tilescope::rewrites

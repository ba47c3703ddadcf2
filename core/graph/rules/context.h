#pragma once

// What a shape rule works with. A rule reads its inputs as if they were all known. Where one is
// not, the accessor throws Unresolved, and the outputs that are not yet set stay unknown; that
// keeps the many rules free of checks. Neither exception leaves the inference.

#include <functional>
#include <span>

#include "graph/shapes.h"

namespace tilescope::rules {

using Ints = std::vector<int64_t>;

/// Larger tensors are not evaluated.
inline constexpr int64_t kMaxValues = 1024;
/// Nor are floats beyond so many, which are mostly weights, unless a size is counted from them.
inline constexpr int64_t kMaxUsualReals = 16;
inline constexpr int64_t kMaxRank = 64;

struct Unresolved {};

/// The node cannot run on these inputs.
struct Contradiction {
  Message message;
  NodeId node = kNone;
};

/// Infers a subgraph from facts for its inputs, and returns those of its outputs.
using SubgraphInference =
    std::function<std::vector<TensorFacts>(SubgraphId, std::span<const TensorFacts>)>;

class Context {
 public:
  Context(const Graph& graph, NodeId id, Shapes& shapes, const SubgraphInference& inferSubgraph,
          bool feedsCount)
      : feedsCount_(feedsCount),
        graph_(graph),
        node_(graph.nodes[id]),
        shapes_(shapes),
        inferSubgraph_(inferSubgraph),
        outputs_(node_.outputs.size()) {}

  const Node& node() const { return node_; }
  int64_t opset() const { return graph_.opset; }
  /// How many floats are worth following at this node.
  int64_t mostReals() const { return feedsCount_ ? kMaxValues : kMaxUsualReals; }

  int64_t integer(std::string_view attribute, int64_t otherwise) const {
    return node_.attributes.integer(attribute).value_or(otherwise);
  }
  /// The attribute must be there.
  int64_t integer(std::string_view attribute) const;
  Ints integers(std::string_view attribute, const Ints& otherwise = {}) const;
  std::string_view text(std::string_view attribute, std::string_view otherwise = {}) const {
    return node_.attributes.text(attribute, otherwise);
  }
  bool hasAttribute(std::string_view name) const { return node_.attributes.find(name) != nullptr; }

  size_t inputCount() const { return node_.inputs.size(); }
  bool has(size_t index) const { return index < inputCount() && node_.inputs[index] != kNone; }
  /// Nothing is known of an absent input.
  const TensorFacts& input(size_t index) const;
  const Dims& dims(size_t index) const;
  /// The rank must be at least `leastRank`.
  const Dims& dims(size_t index, size_t leastRank) const;
  /// A negative axis counts from the end. Unknown if the rank is.
  Expr dim(size_t index, int64_t axis) const;

  /// The elements that decide a shape. Those that were not followed are unknown, and if they are
  /// run-time data, so is every size that the rule leaves unknown.
  Scalars scalars(size_t index);
  Scalar scalar(size_t index);
  Dims sizes(size_t index);
  /// What later opsets moved from an attribute to an input. Nothing if neither is given.
  std::optional<Scalars> attributeOrInput(std::string_view attribute, size_t index);

  size_t outputCount() const { return outputs_.size(); }
  /// Writing to an output that the node lacks has no effect.
  TensorFacts& output(size_t index = 0) {
    return index < outputs_.size() ? outputs_[index] : spare_;
  }
  void setDims(Dims dims, size_t index = 0) { output(index).dims = std::move(dims); }
  void setOutput(size_t index, DataType type, Dims dims);
  void setValues(Scalars values) {
    output().values = std::make_shared<const Scalars>(std::move(values));
  }
  /// Gives output 0 its elements, if its shape is fixed and small.
  void evaluate(const std::function<Scalar(std::span<const int64_t> position)>& valueAt);

  /// Sizes that the rule leaves unknown depend on the elements of this input.
  void dependsOnValuesOf(size_t index) { isDataDependent_ |= input(index).isRuntimeData; }
  void markDataDependent() { isDataDependent_ = true; }
  bool isDataDependent() const { return isDataDependent_; }

  SubgraphId subgraph(std::string_view role) const;
  std::vector<TensorFacts> infer(SubgraphId subgraph, std::span<const TensorFacts> inputs) const {
    return inferSubgraph_(subgraph, inputs);
  }
  void setDead(SubgraphId subgraph, bool isDead);
  /// Notes why a branch that run-time data may choose cannot run; nothing if it can.
  void setBlocked(SubgraphId subgraph, const std::optional<Contradiction>& problem);
  /// Whether a subgraph declares its input `index` with rank 1.
  bool declaresList(SubgraphId subgraph, size_t index) const;

 private:
  bool feedsCount_;
  const Graph& graph_;
  const Node& node_;
  Shapes& shapes_;
  const SubgraphInference& inferSubgraph_;
  std::vector<TensorFacts> outputs_;
  TensorFacts spare_;
  bool isDataDependent_ = false;
};

template <typename... Args>
void require(bool holds, const char* pattern, const Args&... args) {
  if (!holds) throw Contradiction{Message(pattern, args...)};
}

template <typename T>
T known(std::optional<T> value) {
  if (!value) throw Unresolved();
  return std::move(*value);
}

}  // namespace tilescope::rules

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "expr/expr.h"
#include "graph/binding.h"
#include "graph/scalar.h"

namespace tilescope {

using Dims = std::vector<Expr>;
using Scalars = std::vector<Scalar>;
using SymbolSet = std::set<std::string>;

struct SequenceFacts;

/// What is known of a tensor under one Binding.
struct TensorFacts {
  DataType type = DataType::Undefined;
  /// Nothing if the rank is unknown, or for a sequence.
  std::optional<Dims> dims;
  /// The elements of a small tensor; some may be unknown.
  std::shared_ptr<const Scalars> values;
  /// Known for a Range and its copies even where they are too long to follow.
  std::optional<int64_t> largestElement;
  std::shared_ptr<const SequenceFacts> sequence;
  /// The elements depend on the model's input values or on chance, not only on sizes and weights.
  bool isRuntimeData = false;
  /// Stands for the shape when the rank is unknown.
  std::string rankSymbol;
  /// Unless `isRuntimeData`: the symbols that elements which were not followed depend on.
  std::shared_ptr<const SymbolSet> valueSymbols;

  std::optional<std::vector<int64_t>> fixedShape() const;
  std::optional<std::vector<int64_t>> fixedIntegers() const;
  bool isStatic() const;
  /// Whether the values are equal on every run, so that a compiler can fold it.
  bool isConstant() const;

  void collectShapeSymbols(SymbolSet& names) const;
  void collectValueSymbols(SymbolSet& names) const;
};

struct SequenceFacts {
  /// Nothing unless their number is known.
  std::optional<std::vector<TensorFacts>> items;
  Expr length = Expr::unknown();
  /// What all items share.
  TensorFacts common;
};

/// Where a symbol comes from.
struct SymbolInfo {
  enum class Kind : uint8_t {
    Input,          ///< A free dimension of an input.
    DataDependent,  ///< A size that a node takes from run-time values.
    NotInferred,    ///< Tilescope has no rule for the node, or its rule fell short.
    Derived,        ///< It follows from `sources`, but no expression says how.
  };

  Kind kind;
  NodeId node;
  /// The symbols that its node reads. They may be Derived too: listing the roots of each would take
  /// quadratic room in a long chain.
  SymbolSet sources;
  /// It is NotInferred, or follows from one that is.
  bool restsOnNotInferred = false;
};

struct Shapes {
  std::vector<TensorFacts> tensors;
  std::map<std::string, SymbolInfo> symbols;
  BoundInputs inputs;
  /// ONNX branches that this binding never takes.
  std::set<SubgraphId> deadSubgraphs;
  /// The dead branches that run-time data may still choose, and why they cannot run.
  std::map<SubgraphId, Message> blockedBranches;
  /// Nodes that cannot run under any binding, and why. Their outputs count as not inferred.
  std::map<NodeId, Message> faults;
  std::vector<Message> warnings;

  /// False for a size that rests on a NotInferred or Derived symbol, that float rounding may
  /// change, or that is unknown in a GE dump.
  bool isExpressible(const Expr& dim) const;
  /// Whether a NotInferred symbol is among the causes of the tensor's shape.
  bool isNotInferred(TensorId tensor) const;

  /// "[batch, 3, h/2, ?]", or "?" if the rank is unknown.
  std::string shapeText(TensorId tensor) const;
};

struct InferenceOptions {
  /// Stored shapes only ever fill in sizes that were not inferred.
  bool ignoreStoredShapes = false;
  /// The inputs of a node whose values a compiler needs to infer any size. Where one is run-time
  /// data, the sizes are left unknown, even those that follow without it.
  std::function<std::span<const int64_t>(const Node&)> neededValues;
  /// Is told of the node that a binding contradicts. Only its last call counts.
  std::function<void(NodeId)> onContradiction;
};

/// Infers an ONNX graph. A GE graph keeps its stored shapes, as they cannot be inferred again.
/// If the binding contradicts the model, the error names the node.
Result<Shapes> inferShapes(const Graph& graph, const Binding& binding,
                           const InferenceOptions& options = {});

/// Whether Tilescope has a shape rule for an ONNX operator.
bool hasShapeRule(std::string_view domain, std::string_view type);

}  // namespace tilescope

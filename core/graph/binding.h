#pragma once

#include <map>
#include <string>
#include <vector>

#include "expr/expr.h"
#include "graph/graph.h"

namespace tilescope {

/// What a user says of one dimension: "8", "1~8", "2~-1", or "-1" for anything.
struct DimRange {
  int64_t min = 1;
  int64_t max = -1;  ///< Negative: unbounded.

  static DimRange fixed(int64_t size) { return {size, size}; }
  bool isFixed() const { return min == max; }
  std::string text() const;
  bool operator==(const DimRange&) const = default;
};

Result<DimRange> parseDimRange(std::string_view text);

/// Values or ranges for dynamic dimensions, by their names or by whole inputs.
struct Binding {
  std::map<std::string, DimRange> dims;
  std::map<std::string, std::vector<DimRange>> inputs;

  /// "NAME=N".
  Status addDim(std::string_view setting);
  /// ATC's form: "x:1,3,-1,-1;y:1~8".
  Status addInputShapes(std::string_view text);
  std::string inputShapesText() const;

  /// Takes over what `newer` says.
  void update(const Binding& newer);

  bool empty() const { return dims.empty() && inputs.empty(); }
  bool operator==(const Binding&) const = default;
};

/// "batch=1,seq=128", or ATC's form.
Result<Binding> parseBinding(const std::string& text);

/// One dimension of a graph's input, with the Binding applied.
struct InputDim {
  std::string name;  ///< Empty if the model fixes it. An unnamed one is "<input>_<axis>".
  DimRange range;
  /// What the file calls it, which `name` is not if that is a placeholder such as "unk".
  std::string storedName;
  /// Its size, if its name is an expression such as "past + seq" that the others decide.
  std::optional<Expr> formula;
};

struct BoundInput {
  NodeId node;
  std::optional<std::vector<InputDim>> dims;  ///< Nothing while the rank is unknown.
};

struct BoundInputs {
  std::vector<BoundInput> inputs;
  /// The binding frees a dimension that the model fixes, so the shapes that it stores are stale.
  bool overridesModel = false;

  /// Names that are expressions were passed over, since the model cannot run at their sizes.
  bool ignoresFormulas = false;

  /// Each named dimension once, in order of appearance, except for those that have a formula.
  std::vector<InputDim> namedDims() const;
};

/// An error names the input, or the dimension, that the binding contradicts.
Result<BoundInputs> bindInputs(const Graph& graph, const Binding& binding,
                               bool ignoresFormulas = false);

/// A dimension's name as an expression of other names; nothing if it is a plain name.
std::optional<Expr> parseDimFormula(std::string name);

/// Whether `Binding::dims` may hold this name for the graph.
bool hasDimension(const Graph& graph, const std::string& name);

}  // namespace tilescope

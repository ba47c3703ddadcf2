#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/json.h"
#include "graph/graph.h"

namespace tilescope {

inline constexpr std::string_view kHostEngine = "DNN_VM_HOST_CPU";

/// What GE knows of an operator type from its registry, which no file holds.
struct OperatorTraits {
  std::string geType;  ///< What GE's parser makes of an ONNX operator; empty for the same name.
  bool isDataDependent = false;
  /// Tiling needs the values of these inputs, so they must be constant.
  std::vector<int64_t> valueInputs;
  bool runsOnHost = false;
  /// Shape inference needs the values of these, so GE knows no output shape unless they are
  /// constant.
  std::vector<int64_t> shapeValueInputs;
  /// The first and last opset that ATC has a parser for; empty if it has none.
  std::vector<int64_t> opsets;
  /// How many nodes the parser makes of it at the least.
  int32_t geNodes = 1;
};

class TraitTable {
 public:
  /// resources/operator_traits.json.
  static const TraitTable& builtin();

  /// Reads the same format. A field given for a type replaces the one known.
  Status extend(const Json& json);

  const OperatorTraits& of(const Graph& graph, const Node& node) const;
  /// Whether an ONNX node of another domain has an entry of its own.
  bool describes(const Node& node) const { return onnx_.contains(node.domain + ":" + node.type); }

 private:
  /// By "type", or "domain:type" outside ONNX's standard domain.
  std::map<std::string, OperatorTraits, std::less<>> onnx_, ge_;
};

/// What a user tells the partitioner beyond the file. Nodes go by Graph::pathOf.
struct Assumptions {
  std::set<std::string> forcedNodes;
  std::map<std::string, std::string> engines;
  /// Root causes to take as removed, by Cause::key.
  std::set<std::string> removedCauses;

  /// Moves a node to the host or off it, or else takes back such a move.
  void toggleHost(const std::string& node, bool runsOnHost);

  bool empty() const { return forcedNodes.empty() && engines.empty() && removedCauses.empty(); }
  bool operator==(const Assumptions&) const = default;
};

}  // namespace tilescope

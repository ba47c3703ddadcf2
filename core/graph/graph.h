#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "graph/attributes.h"

namespace tilescope {

// Indices into the lists of a Graph.
using NodeId = int32_t;
using TensorId = int32_t;
using SubgraphId = int32_t;
inline constexpr int32_t kNone = -1;
inline constexpr SubgraphId kRoot = 0;

/// A GE node's place among the consumers of each of its inputs, control edges last.
inline constexpr std::string_view kConsumerOrderAttribute = "_src_out_peer_index_for_ge_txt_load";

enum class Format : uint8_t { Onnx, GeProto, GeOnnx, GeGraphDef, Air, Om };

std::string_view nameOf(Format format);

/// What a file says about a tensor.
struct TensorDesc {
  struct Range {
    int64_t min, max;  ///< A negative `max` is unbounded.
  };

  DataType type = DataType::Undefined;
  /// Nothing if the rank is unknown; a negative size is unknown.
  std::optional<std::vector<int64_t>> shape;

  // ONNX only.
  std::vector<std::string> dimNames;  ///< By axis, up to the last one that has a name.
  bool isSequence = false;            ///< The rest then describes an element.

  // GE only.
  std::string layout;
  std::optional<std::vector<int64_t>> originShape;  ///< Before GE chose the device's layout.
  std::vector<Range> ranges;
  int32_t parentIndex = kNone;  ///< On a NetOutput's input: the caller's output port.

  bool isStatic() const;
};

struct Tensor {
  std::string name;
  NodeId producer = kNone;
  int32_t port = 0;
  /// Nothing if the file has no description at all.
  std::optional<TensorDesc> stored;
  /// A node is listed once for each of its inputs and captures that reads this.
  std::vector<NodeId> consumers;
};

struct Node {
  std::string name;  ///< Unique within its subgraph, and the same whenever the file is read.
  std::string type;
  std::string domain;  ///< ONNX's; empty for the standard one.
  SubgraphId owner = kRoot;
  /// An ONNX input (`Data`), initializer (`Const`) or output list (`NetOutput`), as GE has them.
  bool isImplicit = false;
  std::vector<TensorId> inputs;   ///< kNone for an unconnected port.
  std::vector<TensorId> outputs;  ///< kNone for an ONNX output that is left out.
  std::vector<NodeId> controlInputs;
  /// Tensors of this node's own subgraph, or outer ones, that its ONNX subgraphs read by name.
  std::vector<TensorId> captures;
  std::vector<SubgraphId> subgraphs;
  Attributes attributes;
  std::vector<TensorDesc> inputDescs;  ///< GE's; they may outnumber the inputs.

  /// Const or Constant.
  bool isConstant() const { return type == "Const" || type == "Constant"; }
  /// A graph's input.
  bool isData() const;
};

struct Subgraph {
  std::string name;
  NodeId parent = kNone;
  std::string role;  ///< The ONNX attribute that holds it, such as `then_branch`.
  /// In file order for GE; producers first for ONNX.
  std::vector<NodeId> nodes;
  std::vector<TensorId> inputs, outputs;  ///< ONNX only.
  Attributes attributes;
};

/// The file's own figures, before implicit nodes are added and functions are expanded.
struct FileCounts {
  int64_t graphs = 0;
  int64_t topLevelNodes = 0;
  int64_t totalNodes = 0;
  int64_t dataEdges = 0;
  int64_t controlEdges = 0;
};

/// A model from any format. It is immutable once loaded.
struct Graph {
  Format format = Format::Onnx;
  int64_t opset = 0;  ///< The version of ONNX's standard domain.
  std::string stage;  ///< A GE dump's stage, from its file name: "Before_DSP".
  std::vector<Subgraph> subgraphs;
  std::vector<Node> nodes;
  std::vector<Tensor> tensors;
  FileCounts counts;
  std::vector<Message> warnings;

  bool isOnnx() const { return format == Format::Onnx; }

  /// By name, root first, or by "subgraph::name".
  Result<NodeId> findNode(std::string_view name) const;
  /// The shortest text that `findNode` is sure to resolve to this node.
  std::string pathOf(NodeId id) const;

  /// Through inputs, captures and control edges, in that order, with repeats.
  std::vector<NodeId> producersOf(NodeId id) const;
};

}  // namespace tilescope

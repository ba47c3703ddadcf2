#pragma once

#include "graph/graph.h"

namespace tilescope {

/// Why one node is dynamic: a link in a chain that ends at a root cause.
struct Reason {
  enum class Kind : uint8_t {
    None,
    // The node's own; the chain ends with its causes.
    Forced,
    Host,
    Shape,
    ValueTiling,
    NoAddressRefresh,
    Mixed,  ///< It could do without tiling, but only in a graph that is otherwise static.
    // Through the node `because`.
    Subgraph,
    FeedsDynamic,
    OnPath,  ///< From `because` to `towards`.
    ControlFlowGroup,
    RefVariable,
    StackGroup,
    SmallCluster,  ///< The cluster has `size` nodes.
    InDynamicGraph,
    // The chain ends with an option.
    AllDynamicOption,
    HostScheduling,
    /// GE's own cut has it so, and the dump does not say why.
    Recorded,
  };

  Kind kind = Kind::None;
  NodeId because = kNone;
  NodeId towards = kNone;
  int32_t size = 0;

  explicit operator bool() const { return kind != Kind::None; }
};

std::string_view nameOf(Reason::Kind kind);

/// Completes the sentence "This node is dynamic because …".
Message describe(const Reason& reason, const Graph& graph);

}  // namespace tilescope

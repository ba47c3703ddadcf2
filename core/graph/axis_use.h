#pragma once

#include "graph/shapes.h"

namespace tilescope {

/// What an ONNX node does with the elements along one axis of one input.
struct AxisUse {
  enum class Kind : uint8_t {
    /// Each position is worked on alone, and all in the same way.
    Separate,
    /// A result depends on its position, or on the positions before it, but on none after it.
    Ordered,
    /// A result can depend on the last positions, so it changes when more are appended.
    Mixed,
    Unknown,
  };

  Kind kind;
  /// The axis of the first output that has the same positions; kNone if none has.
  int64_t outputAxis = kNone;
};

AxisUse useOfAxis(const Graph& graph, const Shapes& shapes, NodeId id, size_t port, int64_t axis);

/// Whether each element of the output is computed from those at the same position of the inputs.
bool isElementwise(const Node& node);

/// Reshape, and the operators that are a Reshape by another name.
bool isView(const Node& node);

/// Whether this input only says how large the output is.
bool onlyGivesSizes(const Node& node, size_t port);

}  // namespace tilescope

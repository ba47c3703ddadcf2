#pragma once

// What the evaluation of one node works with. As with the shape rules, an accessor throws where an
// input is lacking or out of range, which keeps the operators free of checks.

#include <functional>
#include <map>

#include "graph/evaluate.h"

namespace tilescope::evaluation {

using Ints = std::vector<int64_t>;

struct CannotEvaluate {};

inline void need(bool holds) {
  if (!holds) throw CannotEvaluate();
}

struct Call {
  const Node& node;
  std::span<const Array* const> inputs;
  std::vector<Array>& outputs;

  bool has(size_t port) const { return port < node.inputs.size() && node.inputs[port] != kNone; }
  const Array& input(size_t port) const;
  Array& output() const { return outputs.front(); }
  int64_t integer(std::string_view attribute, int64_t otherwise) const {
    return node.attributes.integer(attribute).value_or(otherwise);
  }
  /// What later opsets moved from an attribute to an input. Empty if neither is given.
  Ints attributeOrInput(std::string_view attribute, size_t port) const;
};

/// Resolves a negative axis or index.
int64_t within(int64_t index, int64_t size);

/// Where `position` lies among the elements of `shape`.
int64_t offsetOf(const Ints& position, const Ints& shape);

/// The same for a tensor that is broadcast: `position` may have more axes, and any index along an
/// axis of size 1.
int64_t broadcastOffsetOf(const Ints& position, const Ints& shape);

/// Calls `visit(offset, position)` for each element, in row-major order.
void forEachPosition(const Ints& shape, const std::function<void(int64_t, const Ints&)>& visit);

using Evaluators = std::map<std::string, std::function<void(const Call&)>, std::less<>>;

// One for each file of this folder.
Evaluators arithmeticEvaluators();
Evaluators movementEvaluators();

}  // namespace tilescope::evaluation

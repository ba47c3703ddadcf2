#include "graph/evaluation/call.h"

#include <set>

#include "base/arithmetic.h"

namespace tilescope {
namespace evaluation {
namespace {

const Evaluators& allEvaluators() {
  static const Evaluators kAll = [] {
    Evaluators all = arithmeticEvaluators();
    all.merge(movementEvaluators());
    return all;
  }();
  return kAll;
}

}  // namespace

const Array& Call::input(size_t port) const {
  need(port < inputs.size() && inputs[port] != nullptr);
  return *inputs[port];
}

Ints Call::attributeOrInput(std::string_view attribute, size_t port) const {
  if (has(port)) return input(port).integers();
  const auto* values = node.attributes.get<Ints>(attribute);
  return values != nullptr ? *values : Ints();
}

int64_t within(int64_t index, int64_t size) {
  need(index >= -size && index < size);
  return index < 0 ? index + size : index;
}

int64_t offsetOf(const Ints& position, const Ints& shape) {
  need(position.size() == shape.size());
  int64_t offset = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    need(position[axis] >= 0 && position[axis] < shape[axis]);
    offset = offset * shape[axis] + position[axis];
  }
  return offset;
}

int64_t broadcastOffsetOf(const Ints& position, const Ints& shape) {
  need(position.size() >= shape.size());
  const auto own = std::span(position).last(shape.size());
  int64_t offset = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    need(own[axis] < shape[axis]);
    offset = offset * shape[axis] + own[axis];
  }
  return offset;
}

void forEachPosition(const Ints& shape, const std::function<void(int64_t, const Ints&)>& visit) {
  const int64_t count = saturatingProduct(shape);
  Ints position(shape.size());
  for (int64_t offset = 0; offset < count; ++offset) {
    visit(offset, position);
    for (size_t axis = shape.size(); axis-- > 0; position[axis] = 0) {
      if (++position[axis] < shape[axis]) break;
    }
  }
}

}  // namespace evaluation

std::optional<Array> arrayOf(const Constant& constant) {
  const auto* integers = std::get_if<std::vector<int64_t>>(&constant.elements);
  const auto* reals = std::get_if<std::vector<double>>(&constant.elements);
  if (!Array::supports(constant.type) || (integers == nullptr && reals == nullptr))
    return std::nullopt;
  Array array(constant.type, constant.shape);
  for (int64_t i = 0; i < array.count(); ++i) {
    if (integers != nullptr) array.setInteger(i, (*integers)[i]);
    if (reals != nullptr) array.setReal(i, (*reals)[i]);
  }
  return array;
}

bool canEvaluate(const Node& node) {
  // Before opset 7, this attribute stood for another way of broadcasting.
  return node.domain.empty() && evaluation::allEvaluators().contains(node.type) &&
         !node.attributes.isTrue("broadcast");
}

bool onlyMovesElements(const Node& node) {
  static const std::set<std::string_view> kTypes = {
      "Concat", "Expand", "Flatten", "Gather", "Identity",  "Reshape",
      "Slice",  "Split",  "Squeeze", "Tile",   "Transpose", "Unsqueeze"};
  return node.domain.empty() && kTypes.contains(node.type);
}

bool evaluate(const Node& node, std::span<const Array* const> inputs,
              std::vector<Array>& outputs) try {
  if (!canEvaluate(node) || outputs.empty()) return false;
  evaluation::allEvaluators().find(node.type)->second({node, inputs, outputs});
  return true;
} catch (const evaluation::CannotEvaluate&) {
  return false;
}

}  // namespace tilescope

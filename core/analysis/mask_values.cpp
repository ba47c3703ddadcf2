#include "analysis/mask_values.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "base/text.h"
#include "graph/axis_use.h"
#include "graph/evaluate.h"

namespace tilescope {
namespace {

// Large enough for a dimension that the model divides by 16.
constexpr int64_t kTrueLength = 16;
constexpr int64_t kPaddedLength = 32;
constexpr int64_t kOtherLength = 2;
constexpr int64_t kMostMaskElements = 1 << 20;
constexpr int64_t kMostElementsInAll = 1 << 24;
// BERT's mask is the least negative in use.
constexpr double kVeryNegative = -9000;

SampleSizes::SizeOf sizesWith(const Shapes& shapes, const std::string& padded, int64_t length) {
  return [&shapes, padded, length](const std::string& symbol) -> std::optional<Expr> {
    if (symbol == padded) return length;
    const bool isRoot = shapes.symbols.at(symbol).kind != SymbolInfo::Kind::Derived;
    return isRoot ? std::optional(kOtherLength) : std::nullopt;
  };
}

PaddedValue::Kind classify(double value) {
  return value == 0               ? PaddedValue::Kind::Zero
         : value == 1             ? PaddedValue::Kind::One
         : value <= kVeryNegative ? PaddedValue::Kind::VeryNegative
                                  : PaddedValue::Kind::Anything;
}

/// The axes along which an element lies past `trueShape`, as bits.
uint64_t paddedAxesAt(int64_t offset, const std::vector<int64_t>& shape,
                      const std::vector<int64_t>& trueShape) {
  uint64_t axes = 0;
  for (size_t axis = shape.size(); axis-- > 0; offset /= shape[axis]) {
    if (offset % shape[axis] >= trueShape[axis]) axes |= uint64_t{1} << axis;
  }
  return axes;
}

}  // namespace

bool looksLikeMask(const Node& input, DataType type) {
  const std::string name = lowerCase(input.name);
  return type == DataType::Bool || name.find("mask") != std::string::npos ||
         name.find("valid") != std::string::npos;
}

MaskValues::MaskValues(const Graph& graph, const Shapes& shapes, std::string symbol, int64_t filler)
    : graph_(graph),
      shapes_(shapes),
      symbol_(std::move(symbol)),
      filler_(filler),
      trueSizes_(sizesWith(shapes, symbol_, kTrueLength)),
      paddedSizes_(sizesWith(shapes, symbol_, kPaddedLength)),
      origins_(graph.tensors.size()),
      elementsLeft_(kMostElementsInAll) {
  traceOrigins();
}

void MaskValues::traceOrigins() {
  for (const Subgraph& subgraph : graph_.subgraphs) {
    for (const NodeId id : subgraph.nodes) {
      const Origin origin = originOf(id);
      for (const TensorId output : graph_.nodes[id].outputs) {
        if (output != kNone) origins_[output] = origin;
      }
    }
  }
}

MaskValues::Origin MaskValues::originOf(NodeId id) const {
  const Node& node = graph_.nodes[id];
  if (node.outputs.empty() || node.outputs.front() == kNone) return {};
  const TensorFacts& facts = shapes_.tensors[node.outputs.front()];
  if (!facts.isRuntimeData) return {Source::Sizes};
  if (node.isImplicit) {
    if (node.owner != kRoot) return {};
    if (looksLikeMask(node, facts.type)) return {Source::Mask, id};
    return isInteger(facts.type) && hasPaddedAxis(facts) ? Origin{Source::Ids, id} : Origin();
  }
  Origin origin{canEvaluate(node) ? Source::Sizes : Source::Data};
  for (size_t port = 0; port < node.inputs.size(); ++port) {
    if (node.inputs[port] == kNone || onlyGivesSizes(node, port)) continue;
    const Origin read =
        comparesWithLength(node, port) ? Origin{Source::Mask, id} : origins_[node.inputs[port]];
    if (read.source > origin.source) origin = read;
  }
  if (origin.source != Source::Ids) return origin;
  if (facts.type == DataType::Bool) return {Source::Mask, origin.mask};
  return isView(node) ? origin : Origin();
}

bool MaskValues::comparesWithLength(const Node& node, size_t port) const {
  if ((!node.type.starts_with("Less") && !node.type.starts_with("Greater")) ||
      node.inputs.size() != 2)
    return false;
  const TensorFacts& length = shapes_.tensors[node.inputs[port]];
  const TensorId positions = node.inputs[1 - port];
  return length.isRuntimeData && length.dims && !hasPaddedAxis(length) &&
         origins_[positions].source == Source::Sizes && hasPaddedAxis(shapes_.tensors[positions]);
}

bool MaskValues::hasPaddedAxis(const TensorFacts& facts) const {
  return !facts.isStatic() && trueSizes_.shapeOf(facts) != paddedSizes_.shapeOf(facts);
}

std::optional<Array> MaskValues::sampleMask(const TensorFacts& facts) const {
  auto mask = paddedSizes_.allocate(facts, kMostMaskElements);
  const auto trueShape = trueSizes_.shapeOf(facts);
  if (!mask || !trueShape || *trueShape == mask->shape()) return std::nullopt;
  for (int64_t i = 0; i < mask->count(); ++i)
    mask->setInteger(i, paddedAxesAt(i, mask->shape(), *trueShape) != 0 ? filler_ : 1 - filler_);
  return mask;
}

void MaskValues::compute(NodeId id) {
  const Node& node = graph_.nodes[id];
  std::vector<Array> outputs;
  for (const TensorId output : node.outputs) {
    values_[output] = std::nullopt;
    if (output == kNone) continue;
    auto array =
        paddedSizes_.allocate(shapes_.tensors[output], std::min(kMostMaskElements, elementsLeft_));
    if (array) outputs.push_back(std::move(*array));
  }
  if (outputs.size() != node.outputs.size() || node.type == "NonZero") return;
  elementsLeft_ -= outputs.front().count();
  std::optional<Array> length;
  std::vector<const Array*> inputs;
  for (size_t port = 0; port < node.inputs.size(); ++port) {
    const auto known = values_.find(node.inputs[port]);
    inputs.push_back(known != values_.end() && known->second ? &*known->second : nullptr);
    if (!comparesWithLength(node, port)) continue;
    length = Array::scalar(shapes_.tensors[node.inputs[port]].type, kTrueLength);
    inputs.back() = &*length;
  }
  if (!evaluate(node, inputs, outputs)) return;
  for (size_t port = 0; port < outputs.size(); ++port)
    values_[node.outputs[port]] = std::move(outputs[port]);
}

const Array* MaskValues::valueOf(TensorId wanted) {
  std::vector<TensorId> pending = {wanted};
  while (!pending.empty()) {
    const TensorId id = pending.back();
    const Node& node = graph_.nodes[graph_.tensors[id].producer];
    const TensorFacts& facts = shapes_.tensors[id];
    const Constant* constant = node.isConstant() ? node.attributes.constant("value") : nullptr;
    if (values_.contains(id)) {
      pending.pop_back();
    } else if (origins_[id].source == Source::Data) {
      values_[id] = std::nullopt;
    } else if (node.isData()) {
      values_[id] = sampleMask(facts);
    } else if (constant != nullptr) {
      values_[id] = arrayOf(*constant);
    } else if (auto followed = paddedSizes_.elementsOf(facts)) {
      values_[id] = std::move(followed);
    } else {
      const size_t waiting = pending.size();
      std::ranges::copy_if(node.inputs, std::back_inserter(pending), [&](TensorId input) {
        return input != kNone && !values_.contains(input);
      });
      if (pending.size() == waiting) compute(graph_.tensors[id].producer);
    }
  }
  const std::optional<Array>& value = values_[wanted];
  return value ? &*value : nullptr;
}

std::optional<PaddedValue> MaskValues::at(TensorId id, int64_t axis) {
  const auto [source, mask] = origins_[id];
  if (source >= Source::Ids) return std::nullopt;
  const TensorFacts& facts = shapes_.tensors[id];
  // Of the tensors that are broadcast along the axis, only a single number is worth a look.
  const bool hasAxis = axis >= 0 && facts.dims && !((*facts.dims)[axis] == 1);
  const bool isScalar =
      saturatingProduct(facts.fixedShape().value_or(std::vector<int64_t>{0})) == 1;
  if (!hasAxis && !isScalar) return PaddedValue();
  const Array* value = valueOf(id);
  const auto trueShape = trueSizes_.shapeOf(facts);
  if (value == nullptr || !trueShape)
    return PaddedValue{mask != kNone ? PaddedValue::Kind::Unproven : PaddedValue::Kind::Anything,
                       mask};
  // Where another axis is padded too, the result is thrown away, so the value does not matter.
  std::optional<PaddedValue::Kind> shared;
  for (int64_t i = 0; i < value->count(); ++i) {
    if (hasAxis && paddedAxesAt(i, value->shape(), *trueShape) != uint64_t{1} << axis) continue;
    if (shared && *shared != classify(value->real(i))) return PaddedValue();
    shared = classify(value->real(i));
  }
  return PaddedValue{shared.value_or(PaddedValue::Kind::Anything), mask};
}

}  // namespace tilescope

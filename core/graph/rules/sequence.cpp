// Sequences of tensors, and optional values, which are followed as if they were present.

#include "graph/rules/sequence.h"

#include <algorithm>

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

const SequenceFacts& sequenceInput(const Context& c) {
  if (!c.input(0).sequence) throw Unresolved();
  return *c.input(0).sequence;
}

/// The position that an optional input names, from 0 to `last`. Nothing if it is not known.
std::optional<ptrdiff_t> positionOf(Context& c, size_t input, int64_t count, int64_t last) {
  const auto given = c.has(input) ? c.scalar(input).integer().constant() : last;
  if (!given) return std::nullopt;
  const int64_t position = *given < 0 ? *given + count : *given;
  require(position >= 0 && position <= last, "a sequence of {} has no position {}", count, *given);
  return position;
}

void construct(Context& c) {
  std::vector<TensorFacts> items;
  for (size_t i = 0; i < c.inputCount(); ++i) items.push_back(c.input(i));
  c.output() = sequenceOf(c.output().type, std::move(items));
}

void at(Context& c) {
  const SequenceFacts& sequence = sequenceInput(c);
  c.output() = sequence.common;
  if (!sequence.items) return c.dependsOnValuesOf(0);
  const int64_t count = std::ssize(*sequence.items);
  if (const auto position = positionOf(c, 1, count, count - 1)) {
    c.output() = (*sequence.items)[*position];
  }
}

void insert(Context& c) {
  const SequenceFacts& sequence = sequenceInput(c);
  c.output() =
      sequenceLike(sequence.length == 0 ? c.input(1) : eitherOf(sequence.common, c.input(1)),
                   sequence.length + 1);
  if (!sequence.items || std::ssize(*sequence.items) >= kMaxValues) return;
  auto items = *sequence.items;
  if (const auto position = positionOf(c, 2, std::ssize(items), std::ssize(items))) {
    items.insert(items.begin() + *position, c.input(1));
    c.output() = sequenceOf(c.input(1).type, std::move(items));
  }
}

void erase(Context& c) {
  const SequenceFacts& sequence = sequenceInput(c);
  c.output() = sequenceLike(sequence.common, sequence.length - 1);
  if (!sequence.items) return;
  auto items = *sequence.items;
  if (const auto position = positionOf(c, 1, std::ssize(items), std::ssize(items) - 1)) {
    items.erase(items.begin() + *position);
    c.output() = sequenceOf(c.input(0).type, std::move(items));
  }
}

void length(Context& c) {
  c.setDims({});
  c.setValues({Scalar::size(sequenceInput(c).length)});
}

void splitToSequence(Context& c) {
  const Dims& dims = c.dims(0);
  const size_t axis = axisIn(c.integer("axis", 0), dims.size());
  const bool keepsAxis = c.has(1) || c.integer("keepdims", 1) != 0;
  const auto part = [&](const Expr& size) {
    const Dims head = joined(slice(dims, 0, axis), keepsAxis ? Dims{size} : Dims{});
    return TensorFacts{.type = c.input(0).type,
                       .dims = joined(head, slice(dims, axis + 1)),
                       .isRuntimeData = c.input(0).isRuntimeData};
  };
  Dims sizes;
  if (c.has(1) && !c.dims(1).empty()) {
    sizes = c.sizes(1);
  } else {
    const Expr each = c.has(1) ? c.scalar(1).integer() : 1;
    const Expr count = ceilDiv(dims[axis], each);
    if (!count.isConstant() || count.constantTerm() > kMaxValues) {
      c.output() = sequenceLike(part(each * count == dims[axis] ? each : Expr::unknown()), count);
      return;
    }
    for (int64_t i = 0; i < count.constantTerm(); ++i) {
      sizes.push_back(min(each, dims[axis] - each * i));
    }
  }
  std::vector<TensorFacts> items;
  std::ranges::transform(sizes, std::back_inserter(items), part);
  if (const auto& values = c.input(0).values; values && dims.size() == 1 && !c.has(1)) {
    for (size_t i = 0; i < items.size(); ++i) {
      items[i].values = std::make_shared<const Scalars>(1, (*values)[i]);
    }
  }
  c.output() = sequenceOf(c.input(0).type, std::move(items));
}

void concatFromSequence(Context& c) {
  const SequenceFacts& sequence = sequenceInput(c);
  auto parts = sequence.items.value_or(std::vector{sequence.common});
  const int64_t axis = c.integer("axis");
  for (TensorFacts& part : parts) {
    if (c.integer("new_axis", 0) == 0 || !part.dims) continue;
    const auto position = static_cast<ptrdiff_t>(axisIn(axis, part.dims->size() + 1));
    part.dims->insert(part.dims->begin() + position, 1);
  }
  if (sequence.items) return concat(c, parts, axis);
  Dims dims = known(parts.front().dims);
  Expr& size = dims[axisIn(axis, dims.size())];
  size = size * sequence.length;
  c.setDims(std::move(dims));
}

void mapSequence(Context& c) {
  std::vector<TensorFacts> inputs;
  for (size_t i = 0; i < c.inputCount(); ++i) {
    inputs.push_back(c.input(i).sequence ? c.input(i).sequence->common : c.input(i));
  }
  const auto results = c.infer(c.subgraph("body"), inputs);
  for (size_t i = 0; i < results.size(); ++i) {
    // A size that differs between items must not look like one size.
    TensorFacts common = results[i];
    if (!common.isStatic() && common.dims) common.dims = unknownDims(common.dims->size());
    c.output(i) = sequenceLike(std::move(common), sequenceInput(c).length);
  }
}

}  // namespace

TensorFacts sequenceLike(TensorFacts common, Expr length) {
  if (common.sequence) throw Unresolved();
  TensorFacts facts{.type = common.type, .isRuntimeData = common.isRuntimeData};
  common.values = nullptr;
  facts.sequence = std::make_shared<const SequenceFacts>(
      SequenceFacts{std::nullopt, std::move(length), std::move(common)});
  return facts;
}

TensorFacts sequenceOf(DataType type, std::vector<TensorFacts> items) {
  TensorFacts common = items.empty() ? TensorFacts{.type = type} : items.front();
  for (const TensorFacts& item : items) {
    // ONNX has no sequences of sequences, and following them would nest without bound.
    if (item.sequence) throw Unresolved();
    common = eitherOf(common, item);
  }
  TensorFacts facts{.type = type, .isRuntimeData = common.isRuntimeData};
  const int64_t length = std::ssize(items);
  facts.sequence = std::make_shared<const SequenceFacts>(
      SequenceFacts{std::move(items), length, std::move(common)});
  return facts;
}

void addSequenceRules(RuleTable& table) {
  table.add("SequenceConstruct", construct);
  table.add("SequenceEmpty", construct, {.fixed = DataType::Float32, .attribute = "dtype"});
  table.add("SequenceAt", at);
  table.add("SequenceInsert", insert);
  table.add("SequenceErase", erase);
  table.add("SequenceLength", length, kInt64);
  table.add("SplitToSequence", splitToSequence);
  table.add("ConcatFromSequence", concatFromSequence);
  table.add("SequenceMap", mapSequence);
  table.add("Optional OptionalGetElement", passThrough);
  table.add(
      "OptionalHasElement", [](Context& c) { c.setDims({}); }, kBool);
}

}  // namespace tilescope::rules

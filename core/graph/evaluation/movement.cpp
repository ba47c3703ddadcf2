// Operators that copy elements from one place to another.

#include <algorithm>
#include <numeric>

#include "base/arithmetic.h"
#include "graph/evaluation/call.h"

namespace tilescope::evaluation {
namespace {

/// Fills `result` from `source`. `move(position)` turns a position of the one into that of the
/// other.
void pick(Array& result, const Array& source, const std::function<void(Ints&)>& move) {
  need(result.type() == source.type());
  Ints from;
  forEachPosition(result.shape(), [&](int64_t to, const Ints& at) {
    from = at;
    move(from);
    result.copyElement(to, source, offsetOf(from, source.shape()));
  });
}

/// The rank that the first input and the first output must share.
int64_t sharedRank(const Call& c) {
  need(c.input(0).shape().size() == c.output().shape().size());
  return std::ssize(c.output().shape());
}

void copyAll(const Call& c) {
  need(c.input(0).type() == c.output().type() && c.input(0).count() == c.output().count());
  std::ranges::copy(c.input(0).bytes(), c.output().bytes().begin());
}

void stretch(const Call& c) {
  const Array& x = c.input(0);
  forEachPosition(c.output().shape(), [&](int64_t to, const Ints& at) {
    c.output().copyElement(to, x, broadcastOffsetOf(at, x.shape()));
  });
}

void repeat(const Call& c) {
  const Ints& shape = c.input(0).shape();
  need(sharedRank(c) >= 0 && c.input(0).count() > 0);
  pick(c.output(), c.input(0),
       [&](Ints& at) { std::ranges::transform(at, shape, at.begin(), std::modulus()); });
}

void permute(const Call& c) {
  const int64_t rank = sharedRank(c);
  Ints order = c.attributeOrInput("perm", 1);
  if (order.empty()) {
    order.resize(rank);
    std::iota(order.rbegin(), order.rend(), 0);
  }
  need(std::ssize(order) == rank);
  Ints from(rank);
  pick(c.output(), c.input(0), [&](Ints& at) {
    for (int64_t axis = 0; axis < rank; ++axis) from[within(order[axis], rank)] = at[axis];
    at.swap(from);
  });
}

void cut(const Call& c) {
  const int64_t rank = sharedRank(c);
  const Ints starts = c.attributeOrInput("starts", 1);
  const Ints axes = c.attributeOrInput("axes", 3);
  const Ints steps = c.has(4) ? c.input(4).integers() : Ints(starts.size(), 1);
  need(steps.size() == starts.size() && (axes.empty() || axes.size() == starts.size()));
  Ints firsts(rank, 0);
  Ints strides(rank, 1);
  for (int64_t i = 0; i < std::ssize(starts); ++i) {
    const int64_t axis = within(axes.empty() ? i : axes[i], rank);
    const int64_t size = c.input(0).shape()[axis];
    const int64_t start = starts[i] < 0 ? starts[i] + size : starts[i];
    firsts[axis] = std::max<int64_t>(0, std::min(start, size - 1));
    strides[axis] = steps[i];
  }
  pick(c.output(), c.input(0), [&](Ints& at) {
    for (int64_t axis = 0; axis < rank; ++axis) at[axis] = firsts[axis] + at[axis] * strides[axis];
  });
}

void divide(const Call& c) {
  const int64_t axis = within(c.integer("axis", 0), sharedRank(c));
  int64_t start = 0;
  for (Array& part : c.outputs) {
    need(part.shape().size() == c.output().shape().size());
    pick(part, c.input(0), [&](Ints& at) { at[axis] += start; });
    start += part.shape()[axis];
  }
}

void join(const Call& c) {
  Array& whole = c.output();
  const int64_t axis = within(c.integer("axis", 1), std::ssize(whole.shape()));
  int64_t start = 0;
  for (size_t port = 0; port < c.inputs.size(); ++port) {
    const Array& part = c.input(port);
    if (part.count() == 0) continue;
    need(part.type() == whole.type() && part.shape().size() == whole.shape().size());
    Ints to;
    forEachPosition(part.shape(), [&](int64_t from, const Ints& at) {
      to = at;
      to[axis] += start;
      whole.copyElement(offsetOf(to, whole.shape()), part, from);
    });
    start += part.shape()[axis];
  }
}

void lookUp(const Call& c) {
  const Array& table = c.input(0);
  const Array& indices = c.input(1);
  const int64_t axis = within(c.integer("axis", 0), std::ssize(table.shape()));
  const int64_t size = table.shape()[axis];
  const int64_t inner = saturatingProduct(std::span(table.shape()).subspan(axis + 1));
  need(size > 0 && c.output().count() == table.count() / size * indices.count());
  for (int64_t to = 0; to < c.output().count(); ++to) {
    const int64_t index = within(indices.integer(to / inner % indices.count()), size);
    const int64_t outer = to / inner / indices.count();
    c.output().copyElement(to, table, (outer * size + index) * inner + to % inner);
  }
}

void lookUpElements(const Call& c) {
  const int64_t axis = within(c.integer("axis", 0), sharedRank(c));
  const Array& indices = c.input(1);
  pick(c.output(), c.input(0), [&](Ints& at) {
    at[axis] = within(indices.integer(offsetOf(at, indices.shape())), c.input(0).shape()[axis]);
  });
}

/// Calls `copy(inData, inRows)` for each element that the indices of a GatherND or a ScatterND
/// name.
void forEachIndexed(const Call& c, const Array& rows,
                    const std::function<void(int64_t, int64_t)>& copy) {
  const Ints& shape = c.input(0).shape();
  const Array& indices = c.input(1);
  need(!indices.shape().empty() && rows.type() == c.input(0).type());
  const int64_t depth = indices.shape().back();
  need(depth > 0 && depth <= std::ssize(shape));
  const int64_t inner = saturatingProduct(std::span(shape).subspan(depth));
  need(rows.count() == indices.count() / depth * inner);
  for (int64_t row = 0; row < indices.count() / depth; ++row) {
    int64_t start = 0;
    for (int64_t axis = 0; axis < depth; ++axis)
      start = start * shape[axis] + within(indices.integer(row * depth + axis), shape[axis]);
    for (int64_t i = 0; i < inner; ++i) copy(start * inner + i, row * inner + i);
  }
}

void readRows(const Call& c) {
  need(c.integer("batch_dims", 0) == 0);
  forEachIndexed(c, c.output(),
                 [&](int64_t from, int64_t to) { c.output().copyElement(to, c.input(0), from); });
}

void writeRows(const Call& c) {
  need(c.node.attributes.text("reduction", "none") == "none");
  copyAll(c);
  forEachIndexed(c, c.input(2),
                 [&](int64_t to, int64_t from) { c.output().copyElement(to, c.input(2), from); });
}

void surround(const Call& c) {
  const int64_t rank = sharedRank(c);
  const Ints pads = c.attributeOrInput("pads", 1);
  need(c.node.attributes.text("mode", "constant") == "constant" && !c.has(3) &&
       std::ssize(pads) == 2 * rank && std::ranges::all_of(pads, [](int64_t n) { return n >= 0; }));
  Array& result = c.output();
  const auto* stored = c.node.attributes.get<double>("value");
  const Array filler =
      c.has(2) ? c.input(2) : Array::scalar(result.type(), stored != nullptr ? *stored : 0);
  need(filler.type() == result.type() && filler.count() == 1);
  for (int64_t i = 0; i < result.count(); ++i) result.copyElement(i, filler, 0);
  Ints to(rank);
  forEachPosition(c.input(0).shape(), [&](int64_t from, const Ints& at) {
    for (int64_t axis = 0; axis < rank; ++axis) to[axis] = at[axis] + pads[axis];
    result.copyElement(offsetOf(to, result.shape()), c.input(0), from);
  });
}

void keepTriangle(const Call& c) {
  const int64_t rank = sharedRank(c);
  need(rank >= 2 && (!c.has(1) || c.input(1).count() == 1));
  copyAll(c);
  const int64_t diagonal = c.has(1) ? c.input(1).integer(0) : 0;
  const bool keepsUpper = c.integer("upper", 1) != 0;
  forEachPosition(c.output().shape(), [&](int64_t to, const Ints& at) {
    const int64_t above = at[rank - 1] - at[rank - 2];
    if (keepsUpper ? above < diagonal : above > diagonal) c.output().setInteger(to, 0);
  });
}

}  // namespace

Evaluators movementEvaluators() {
  return {{"Identity", copyAll},
          {"Reshape", copyAll},
          {"Flatten", copyAll},
          {"Squeeze", copyAll},
          {"Unsqueeze", copyAll},
          {"Expand", stretch},
          {"Tile", repeat},
          {"Transpose", permute},
          {"Slice", cut},
          {"Split", divide},
          {"Concat", join},
          {"Gather", lookUp},
          {"GatherElements", lookUpElements},
          {"GatherND", readRows},
          {"ScatterND", writeRows},
          {"Pad", surround},
          {"Trilu", keepTriangle}};
}

}  // namespace tilescope::evaluation

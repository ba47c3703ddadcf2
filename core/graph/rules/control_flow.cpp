// If, Loop and Scan.

#include <algorithm>

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

using FactsList = std::vector<TensorFacts>;

constexpr int64_t kMaxUnrolledTrips = 256;

/// The branch's outputs, or why it cannot run on these shapes.
tl::expected<FactsList, Contradiction> tryBranch(Context& c, SubgraphId branch) {
  try {
    return c.infer(branch, {});
  } catch (const Contradiction& problem) {
    return tl::unexpected(problem);
  }
}

TensorFacts chooseFacts(const Scalar& condition, const TensorFacts& a, const TensorFacts& b) {
  TensorFacts facts = eitherOf(a, b);
  if (!facts.dims || !a.dims || !b.dims) return facts;
  for (size_t axis = 0; axis < facts.dims->size(); ++axis) {
    (*facts.dims)[axis] = choose(condition, (*a.dims)[axis], (*b.dims)[axis]).integer();
  }
  return facts;
}

void setOutputs(Context& c, const FactsList& results) {
  require(results.size() == c.outputCount(), "a subgraph gives {} outputs, not {}", results.size(),
          c.outputCount());
  for (size_t i = 0; i < results.size(); ++i) c.output(i) = results[i];
}

void branch(Context& c) {
  const Scalar condition = c.scalar(0);
  const SubgraphId onTrue = c.subgraph("then_branch");
  const SubgraphId onFalse = c.subgraph("else_branch");
  const auto decided = condition.concrete();
  c.setDead(onTrue, decided == 0);
  c.setDead(onFalse, decided && decided != 0);
  for (const SubgraphId each : {onTrue, onFalse}) c.setBlocked(each, std::nullopt);
  if (decided) {
    std::ignore = tryBranch(c, decided != 0 ? onFalse : onTrue);
    return setOutputs(c, c.infer(decided != 0 ? onTrue : onFalse, {}));
  }
  const auto first = tryBranch(c, onTrue);
  const auto second = tryBranch(c, onFalse);
  if (!first && !second) throw Contradiction(second.error());
  if (!first || !second) {
    const SubgraphId blocked = first ? onFalse : onTrue;
    c.setDead(blocked, true);
    // A condition on sizes alone guards its branch; one on the user's data does not.
    if (c.input(0).isRuntimeData) c.setBlocked(blocked, (first ? second : first).error());
  }
  FactsList results = *(first ? first : second);
  for (size_t i = 0; second && i < std::min(results.size(), second->size()); ++i) {
    results[i] = chooseFacts(condition, results[i], (*second)[i]);
  }
  setOutputs(c, results);
}

/// Whether widening `before` to `after` lost nothing.
bool isSettled(const TensorFacts& before, const TensorFacts& after) {
  if (before.sequence && after.sequence) {
    return before.sequence->length.isKnown() == after.sequence->length.isKnown() &&
           isSettled(before.sequence->common, after.sequence->common);
  }
  if (!before.dims || !after.dims) return !before.dims && !before.sequence;
  return std::ranges::count_if(*before.dims, &Expr::isKnown) ==
         std::ranges::count_if(*after.dims, &Expr::isKnown);
}

TensorFacts changing(TensorFacts facts) {
  facts.values = nullptr;
  facts.largestElement.reset();
  facts.isRuntimeData = true;
  return facts;
}

/// Infers a body until the facts of its carried inputs, `inputs[firstCarried…]`, hold on every
/// trip. Their next values are the results from `firstResult` on.
FactsList settle(Context& c, SubgraphId body, FactsList& inputs, size_t firstCarried,
                 size_t carried, size_t firstResult) {
  while (true) {
    FactsList results = c.infer(body, inputs);
    require(results.size() == firstResult + c.outputCount() && carried <= c.outputCount(),
            "the body's outputs do not match the node's");
    bool settled = true;
    for (size_t i = 0; i < carried; ++i) {
      TensorFacts& state = inputs[firstCarried + i];
      const TensorFacts wider = changing(eitherOf(state, results[firstResult + i]));
      settled &= isSettled(state, wider);
      state = wider;
    }
    if (settled) return results;
  }
}

TensorFacts stacked(const TensorFacts& item, const Expr& count, int64_t axis) {
  TensorFacts facts{.type = item.type, .dims = item.dims, .isRuntimeData = true};
  if (facts.dims) {
    const auto position = static_cast<ptrdiff_t>(axisIn(axis, facts.dims->size() + 1));
    facts.dims->insert(facts.dims->begin() + position, count);
  }
  return facts;
}

/// A Loop's counter or condition, which is a list of one if the body declares it so.
TensorFacts bodyInput(const Context& c, SubgraphId body, size_t index, const Scalar& value) {
  return {index == 0 ? DataType::Int64 : DataType::Bool,
          c.declaresList(body, index) ? Dims{1} : Dims(),
          std::make_shared<const Scalars>(1, value)};
}

bool isTrue(const TensorFacts& facts) { return facts.fixedIntegers() == Ints{1}; }

/// Follows a short loop trip by trip. Nothing if that does not decide when it ends.
std::optional<FactsList> unroll(Context& c, SubgraphId body, FactsList inputs) {
  const auto limit = c.has(0) ? c.input(0).fixedIntegers() : Ints{INT64_MAX};
  if (!limit || limit->size() != 1 || (c.has(1) && !isTrue(c.input(1)))) return std::nullopt;
  if (c.has(0) && (limit->front() < 1 || limit->front() > kMaxUnrolledTrips)) return std::nullopt;
  const size_t carried = inputs.size() - 2;
  inputs[1] = bodyInput(c, body, 1, Scalar(1));
  for (int64_t trip = 0; trip < kMaxUnrolledTrips; ++trip) {
    inputs[0] = bodyInput(c, body, 0, trip);
    FactsList results = c.infer(body, inputs);
    const auto goesOn = c.has(1) ? results[0].fixedIntegers() : Ints{1};
    if (!goesOn) return std::nullopt;
    if (goesOn != Ints{1} || trip + 1 == limit->front()) {
      results.erase(results.begin());
      for (size_t i = carried; i < results.size(); ++i)
        results[i] = stacked(results[i], trip + 1, 0);
      return results;
    }
    std::copy_n(results.begin() + 1, carried, inputs.begin() + 2);
  }
  return std::nullopt;
}

void loop(Context& c) {
  const SubgraphId body = c.subgraph("body");
  FactsList first = {changing(bodyInput(c, body, 0, Scalar(0))), bodyInput(c, body, 1, Scalar(1))};
  for (size_t i = 2; i < c.inputCount(); ++i) first.push_back(c.input(i));
  const size_t carried = first.size() - 2;
  FactsList inputs = first;
  std::transform(inputs.begin() + 2, inputs.end(), inputs.begin() + 2, changing);
  const FactsList results = settle(c, body, inputs, 2, carried, 1);

  const bool runsToCount = c.has(0) && (!c.has(1) || (isTrue(c.input(1)) && isTrue(results[0])));
  const Expr trips = runsToCount ? max(c.scalar(0).integer(), 0) : Expr::unknown();
  if (!runsToCount) c.markDataDependent();
  bool isComplete = true;
  for (size_t i = 0; i < c.outputCount(); ++i) {
    c.output(i) = i < carried ? inputs[2 + i] : stacked(results[1 + i], trips, 0);
    isComplete &= c.output(i).isStatic();
  }
  if (isComplete || (c.has(0) && !c.input(0).fixedIntegers())) return;
  if (const auto unrolled = unroll(c, body, first)) setOutputs(c, *unrolled);
  // The body's tensors must be left with what holds on every trip.
  c.infer(body, inputs);
}

void scan(Context& c) {
  // Opset 8 has a list of lengths first, and a batch axis on everything.
  const bool isBatched = c.opset() < 9;
  const int64_t scanned = c.integer("num_scan_inputs");
  const size_t first = isBatched ? 1 : 0;
  require(scanned > 0 && scanned + first <= c.inputCount(), "num_scan_inputs is out of range");
  const size_t carried = c.inputCount() - first - scanned;
  const auto axisOf = [&](const char* attribute, size_t i) {
    const Ints axes = c.integers(attribute);
    return i < axes.size() ? axes[i] : 0;
  };

  FactsList inputs;
  Expr steps = Expr::unknown();
  for (size_t i = 0; first + i < c.inputCount(); ++i) {
    auto& dims = inputs.emplace_back(changing(c.input(first + i))).dims;
    if (dims && isBatched) dims = slice(*dims, 1);
    if (!dims || i < carried) continue;
    const size_t axis = axisIn(axisOf("scan_input_axes", i - carried), dims->size());
    steps = sameSize(steps, (*dims)[axis]);
    dims->erase(dims->begin() + static_cast<ptrdiff_t>(axis));
  }
  const FactsList results = settle(c, c.subgraph("body"), inputs, 0, carried, 0);
  for (size_t i = 0; i < c.outputCount(); ++i) {
    c.output(i) = i < carried ? inputs[i]
                              : stacked(results[i], steps, axisOf("scan_output_axes", i - carried));
    if (isBatched) c.output(i) = stacked(c.output(i), c.dim(1, 0), 0);
  }
}

}  // namespace

void addControlFlowRules(RuleTable& table) {
  table.add("If", branch);
  table.add("Loop", loop);
  table.add("Scan", scan);
}

}  // namespace tilescope::rules

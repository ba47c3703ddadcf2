#include "graph/rules/context.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "graph/rules/dims.h"

namespace tilescope::rules {

int64_t Context::integer(std::string_view attribute) const {
  require(hasAttribute(attribute), "the attribute {} is missing", attribute);
  return known(node_.attributes.integer(attribute));
}

Ints Context::integers(std::string_view attribute, const Ints& otherwise) const {
  const auto* values = node_.attributes.get<Ints>(attribute);
  return values != nullptr && !values->empty() ? *values : otherwise;
}

const TensorFacts& Context::input(size_t index) const {
  static const TensorFacts kAbsent;
  return has(index) ? shapes_.tensors[node_.inputs[index]] : kAbsent;
}

const Dims& Context::dims(size_t index) const {
  const auto& dims = input(index).dims;
  if (!dims) throw Unresolved();
  return *dims;
}

const Dims& Context::dims(size_t index, size_t leastRank) const {
  const Dims& all = dims(index);
  require(all.size() >= leastRank, "input {} has rank {}, but needs at least {}", index, all.size(),
          leastRank);
  return all;
}

Expr Context::dim(size_t index, int64_t axis) const {
  const auto& dims = input(index).dims;
  return dims ? (*dims)[axisIn(axis, dims->size())] : Expr::unknown();
}

Scalars Context::scalars(size_t index) {
  const TensorFacts& facts = input(index);
  if (facts.values) {
    const auto isKnown = [](const Scalar& value) { return value.isKnown(); };
    if (!std::ranges::all_of(*facts.values, isKnown)) dependsOnValuesOf(index);
    return *facts.values;
  }
  dependsOnValuesOf(index);
  const int64_t count = saturatingProduct(known(facts.fixedShape()));
  if (count > Constant::kMaxIntegers) throw Unresolved();
  Scalars unknowns(count, Scalar::unknown());
  return unknowns;
}

Scalar Context::scalar(size_t index) {
  const auto& values = input(index).values;
  if (values && !values->empty() && values->front().isKnown()) return values->front();
  dependsOnValuesOf(index);
  return Scalar::unknown();
}

Dims Context::sizes(size_t index) { return integersOf(scalars(index)); }

std::optional<Scalars> Context::attributeOrInput(std::string_view attribute, size_t index) {
  if (has(index)) return scalars(index);
  if (const auto* list = node_.attributes.get<Ints>(attribute)) {
    return Scalars(list->begin(), list->end());
  }
  if (const auto* list = node_.attributes.get<std::vector<double>>(attribute)) {
    Scalars values;
    for (const double value : *list) values.push_back(Scalar::real(value));
    return values;
  }
  if (const auto value = node_.attributes.integer(attribute)) return Scalars{*value};
  return std::nullopt;
}

void Context::setOutput(size_t index, DataType type, Dims dims) {
  output(index).type = type;
  setDims(std::move(dims), index);
}

void Context::evaluate(const std::function<Scalar(std::span<const int64_t>)>& valueAt) {
  const auto shape = output().fixedShape();
  const int64_t count = shape ? saturatingProduct(*shape) : -1;
  const int64_t limit = isFloating(output().type) ? mostReals() : kMaxValues;
  if (!shape || count < 0 || count > limit) return;
  Scalars values;
  values.reserve(count);
  Ints position(shape->size());
  for (int64_t i = 0; i < count; ++i, advance(position, *shape))
    values.push_back(valueAt(position));
  setValues(std::move(values));
}

SubgraphId Context::subgraph(std::string_view role) const {
  for (const SubgraphId id : node_.subgraphs) {
    if (graph_.subgraphs[id].role == role) return id;
  }
  throw Contradiction{{"the subgraph {} is missing", role}};
}

void Context::setBlocked(SubgraphId subgraph, const std::optional<Contradiction>& problem) {
  shapes_.blockedBranches.erase(subgraph);
  if (!problem) return;
  const Node& node = problem->node != kNone ? graph_.nodes[problem->node] : node_;
  shapes_.blockedBranches[subgraph] = {"node {} ({}): {}", node.name, node.type, problem->message};
}

bool Context::declaresList(SubgraphId subgraph, size_t index) const {
  const std::vector<TensorId>& inputs = graph_.subgraphs[subgraph].inputs;
  if (index >= inputs.size()) return false;
  const std::optional<TensorDesc>& declared = graph_.tensors[inputs[index]].stored;
  return declared && declared->shape && declared->shape->size() == 1;
}

void Context::setDead(SubgraphId subgraph, bool isDead) {
  shapes_.deadSubgraphs.erase(subgraph);
  if (isDead) shapes_.deadSubgraphs.insert(subgraph);
}

}  // namespace tilescope::rules

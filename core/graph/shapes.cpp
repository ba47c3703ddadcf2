#include "graph/shapes.h"

#include <algorithm>

#include "base/text.h"

namespace tilescope {
namespace {

template <typename Range, typename ToExpr>
std::optional<std::vector<int64_t>> constantsOf(const Range& items, const ToExpr& toExpr) {
  std::vector<int64_t> numbers;
  numbers.reserve(items.size());
  for (const auto& item : items) {
    const auto number = std::invoke(toExpr, item).constant();
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

std::optional<std::vector<int64_t>> TensorFacts::fixedShape() const {
  return dims && isStatic() ? constantsOf(*dims, std::identity()) : std::nullopt;
}

std::optional<std::vector<int64_t>> TensorFacts::fixedIntegers() const {
  return values ? constantsOf(*values, &Scalar::integer) : std::nullopt;
}

bool TensorFacts::isStatic() const {
  if (sequence && sequence->items) {
    return std::ranges::all_of(*sequence->items, &TensorFacts::isStatic);
  }
  return dims && std::ranges::all_of(*dims, &Expr::isConstant);
}

bool TensorFacts::isConstant() const {
  if (isRuntimeData || !isStatic()) return false;
  SymbolSet names;
  collectValueSymbols(names);
  return names.empty();
}

void TensorFacts::collectShapeSymbols(SymbolSet& names) const {
  if (!rankSymbol.empty()) names.insert(rankSymbol);
  if (dims) {
    for (const Expr& dim : *dims) dim.collectSymbols(names);
  }
  if (sequence && sequence->items) {
    for (const TensorFacts& item : *sequence->items) item.collectShapeSymbols(names);
  }
}

void TensorFacts::collectValueSymbols(SymbolSet& names) const {
  if (valueSymbols) names.insert(valueSymbols->begin(), valueSymbols->end());
  if (values) {
    for (const Scalar& value : *values) value.collectSymbols(names);
  }
}

bool Shapes::isExpressible(const Expr& dim) const {
  SymbolSet names;
  dim.collectSymbols(names);
  return dim.isKnown() && !dim.isApproximate(false) &&
         std::ranges::all_of(names, [&](const std::string& name) {
           return symbols.at(name).kind <= SymbolInfo::Kind::DataDependent;
         });
}

bool Shapes::isNotInferred(TensorId tensor) const {
  SymbolSet names;
  tensors[tensor].collectShapeSymbols(names);
  return std::ranges::any_of(
      names, [&](const std::string& name) { return symbols.at(name).restsOnNotInferred; });
}

std::string Shapes::shapeText(TensorId tensor) const {
  const TensorFacts& facts = tensors[tensor];
  if (!facts.dims) return facts.sequence ? "sequence" : "?";
  std::vector<std::string> sizes;
  for (const Expr& dim : *facts.dims) sizes.push_back(isExpressible(dim) ? dim.text() : "?");
  return "[" + join(sizes, ", ") + "]";
}

}  // namespace tilescope

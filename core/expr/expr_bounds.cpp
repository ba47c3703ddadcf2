// Proves inequalities between expressions. That removes most of the min and max that slicing and
// broadcasting would otherwise pile up, layer upon layer.

#include <algorithm>

#include "base/arithmetic.h"
#include "expr/expr_terms.h"

namespace tilescope {
namespace {

using Kind = ExprAtom::Kind;

constexpr int kProofSteps = 48;

bool unbounded(int64_t bound) { return bound == INT64_MIN || bound == INT64_MAX; }

Interval add(Interval a, Interval b) {
  return {a.low == INT64_MIN || b.low == INT64_MIN ? INT64_MIN : saturatingAdd(a.low, b.low),
          a.high == INT64_MAX || b.high == INT64_MAX ? INT64_MAX : saturatingAdd(a.high, b.high)};
}

int64_t multiplyBounds(int64_t a, int64_t b) {
  if (a == 0 || b == 0) return 0;
  if (unbounded(a) || unbounded(b)) return (a < 0) != (b < 0) ? INT64_MIN : INT64_MAX;
  return saturatingMul(a, b);
}

Interval multiply(Interval a, Interval b) {
  const auto [low, high] =
      std::minmax({multiplyBounds(a.low, b.low), multiplyBounds(a.low, b.high),
                   multiplyBounds(a.high, b.low), multiplyBounds(a.high, b.high)});
  return {low, high};
}

Interval rangeOf(const Expr& expr) {
  if (!expr.isKnown()) return {};
  Interval sum{expr.constantTerm(), expr.constantTerm()};
  for (const ExprTerm& term : expr.terms()) {
    Interval value{term.coefficient, term.coefficient};
    for (const Atom& atom : term.factors) value = multiply(value, atom->range);
    sum = add(sum, value);
  }
  return sum;
}

/// For c*min(x,y) or c*max(x,y) in a sum: whether the sum is positive if it is so with either.
bool eitherSuffices(const ExprTerm& term) {
  return (term.factors.front()->kind == Kind::Max) == (term.coefficient > 0);
}

/// The term to open next. Splitting into cases loses nothing, so that comes first; otherwise the
/// longest operation, since it may contain the others.
const ExprTerm* nextToOpen(const Expr& expr) {
  const auto rank = [](const ExprTerm& term) {
    const ExprAtom& atom = *term.factors.front();
    return std::pair(atom.kind != Kind::Quotient && !eitherSuffices(term), atom.text.size());
  };
  const ExprTerm* best = nullptr;
  for (const ExprTerm& term : expr.terms()) {
    const ExprAtom& atom = *term.factors.front();
    if (term.factors.size() > 1 || atom.kind == Kind::Symbol) continue;
    if (atom.kind == Kind::Quotient && !atom.right.isConstant()) continue;
    if (best == nullptr || rank(term) > rank(*best)) best = &term;
  }
  return best;
}

bool provePositive(const Expr& expr, int& steps) {
  const Interval range = rangeOf(expr);
  if (range.low > 0) return true;
  const ExprTerm* term = nextToOpen(expr);
  if (range.high <= 0 || term == nullptr || --steps < 0) return false;

  const ExprAtom& atom = *term->factors.front();
  const int64_t scale = term->coefficient;
  const Expr rest = expr - Expr::fromTerms({*term}, 0);
  if (atom.kind == Kind::Quotient) {
    // d*(x/d) lies between x-(d-1) and x.
    const Expr least = scale > 0 ? atom.left - (atom.right - 1) : atom.left;
    return provePositive(rest * atom.right + least * scale, steps);
  }
  const bool leftHolds = provePositive(rest + atom.left * scale, steps);
  if (leftHolds == eitherSuffices(*term)) return leftHolds;
  return provePositive(rest + atom.right * scale, steps);
}

Expr extremum(Kind kind, const Expr& a, const Expr& b) {
  if (!a.isKnown() || !b.isKnown()) return Expr::unknown();
  if (surelyAtMost(a, b)) return kind == Kind::Min ? a : b;
  if (surelyAtMost(b, a)) return kind == Kind::Min ? b : a;
  return a.text() < b.text() ? makeAtom(kind, a, b) : makeAtom(kind, b, a);
}

}  // namespace

Interval atomRange(Kind kind, const Expr& left, const Expr& right) {
  Interval a = rangeOf(left);
  const Interval b = rangeOf(right);
  if (kind == Kind::Min) return {std::min(a.low, b.low), std::min(a.high, b.high)};
  if (kind == Kind::Max) return {std::max(a.low, b.low), std::max(a.high, b.high)};
  if (const auto divisor = right.constant()) {
    return {unbounded(a.low) ? a.low : floorDiv(a.low, *divisor),
            unbounded(a.high) ? a.high : floorDiv(a.high, *divisor)};
  }
  if (a.low < 0 && surelyAtMost(0, left)) a.low = 0;
  return a.low >= 0 && b.low >= 0 ? Interval{0, a.high} : Interval{};
}

bool surelyLess(const Expr& a, const Expr& b) {
  if (a.isConstant() && b.isConstant()) return a.constantTerm() < b.constantTerm();
  int steps = kProofSteps;
  return provePositive(b - a, steps);
}

bool surelyAtMost(const Expr& a, const Expr& b) {
  if (a.isConstant() && b.isConstant()) return a.constantTerm() <= b.constantTerm();
  return a == b || surelyLess(a, b + 1);
}

Expr min(const Expr& a, const Expr& b) { return extremum(Kind::Min, a, b); }

Expr max(const Expr& a, const Expr& b) { return extremum(Kind::Max, a, b); }

}  // namespace tilescope

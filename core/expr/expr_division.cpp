// Division of expressions, brought to one form so that equal quotients compare equal.

#include <algorithm>
#include <numeric>

#include "base/arithmetic.h"
#include "expr/expr_terms.h"

namespace tilescope {
namespace {

using Kind = ExprAtom::Kind;

/// Long division; nothing if a remainder is left.
std::optional<Expr> divideExactly(Expr rest, const Expr& divisor) {
  constexpr int kMaxSteps = 128;
  const ExprTerm& lead = divisor.terms().front();
  Expr quotient = 0;
  for (int step = 0; step < kMaxSteps && !rest.terms().empty(); ++step) {
    const ExprTerm& top = rest.terms().front();
    if (top.coefficient % lead.coefficient != 0 ||
        !std::ranges::includes(top.factors, lead.factors, atomBefore)) {
      return std::nullopt;
    }
    ExprTerm part{top.coefficient / lead.coefficient, {}};
    std::ranges::set_difference(top.factors, lead.factors, std::back_inserter(part.factors),
                                atomBefore);
    const Expr piece = Expr::fromTerms({std::move(part)}, 0);
    quotient = quotient + piece;
    rest = rest - piece * divisor;
  }
  return rest == 0 ? std::optional(quotient) : std::nullopt;
}

/// The largest single term that divides every term of `a` and of `b`.
Expr commonFactor(const Expr& a, const Expr& b) {
  ExprTerm common{std::gcd(a.constantTerm(), b.constantTerm()), {}};
  if (common.coefficient == 0) common.factors = b.terms().front().factors;
  for (const Expr* expr : {&a, &b}) {
    for (const ExprTerm& term : expr->terms()) {
      common.coefficient = std::gcd(common.coefficient, term.coefficient);
      std::vector<Atom> shared;
      std::ranges::set_intersection(common.factors, term.factors, std::back_inserter(shared),
                                    atomBefore);
      common.factors = std::move(shared);
    }
  }
  return Expr::fromTerms({std::move(common)}, 0);
}

/// For `divisor` > 1.
Expr divideByConstant(const Expr& dividend, int64_t divisor) {
  std::vector<ExprTerm> wholeTerms;
  std::vector<ExprTerm> restTerms;
  int64_t common = divisor;
  for (const ExprTerm& term : dividend.terms()) {
    (term.coefficient % divisor == 0 ? wholeTerms : restTerms).push_back(term);
    common = std::gcd(common, term.coefficient);
  }
  const int64_t constant = dividend.constantTerm();
  for (ExprTerm& term : wholeTerms) term.coefficient /= divisor;
  Expr whole = Expr::fromTerms(std::move(wholeTerms), floorDiv(constant, divisor));
  if (restTerms.empty()) return whole;

  for (ExprTerm& term : restTerms) term.coefficient /= common;
  const int64_t remainder = constant % divisor + (constant % divisor < 0 ? divisor : 0);
  const Expr rest = Expr::fromTerms(restTerms, remainder / common);
  divisor /= common;

  // (x/a + y)/b is (x + a*y)/(a*b), which keeps a stack of strided layers to one division.
  for (const ExprTerm& term : restTerms) {
    const ExprAtom& inner = *term.factors.front();
    if (term.coefficient == 1 && term.factors.size() == 1 && inner.kind == Kind::Quotient &&
        inner.right.isConstant()) {
      const Expr others = rest - Expr::fromTerms({term}, 0);
      return whole + floorDiv(inner.left + others * inner.right, inner.right * divisor);
    }
  }
  if (std::ranges::all_of(restTerms, [](const ExprTerm& term) { return term.coefficient < 0; })) {
    return whole - floorDiv(-rest + (divisor - 1), divisor);
  }
  return whole + makeAtom(Kind::Quotient, rest, divisor);
}

}  // namespace

Expr floorDiv(const Expr& a, const Expr& b) {
  if (b == 1) return a;
  if (!a.isKnown() || !b.isKnown() || b == 0 || a == INT64_MIN || b == INT64_MIN) {
    return Expr::unknown();
  }
  if (const auto divisor = b.constant()) {
    if (a.isConstant()) return floorDiv(a.constantTerm(), *divisor);
    return *divisor < 0 ? floorDiv(-a, -b) : divideByConstant(a, *divisor);
  }
  if (const auto quotient = divideExactly(a, b)) return *quotient;
  const Expr common = commonFactor(a, b);
  if (common == 1) return makeAtom(Kind::Quotient, a, b);
  const auto reduce = [&](const Expr& expr) {
    return common.isConstant() ? floorDiv(expr, common)
                               : divideExactly(expr, common).value_or(Expr::unknown());
  };
  return floorDiv(reduce(a), reduce(b));
}

Expr ceilDiv(const Expr& a, const Expr& b) {
  return !a.isConstant() && surelyLess(0, b) ? floorDiv(a + b - 1, b) : -floorDiv(-a, b);
}

Expr floorMod(const Expr& a, const Expr& b) { return a - floorDiv(a, b) * b; }

Expr alignUp(const Expr& a, const Expr& multiple) { return ceilDiv(a, multiple) * multiple; }

}  // namespace tilescope

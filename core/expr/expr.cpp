#include "expr/expr.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "expr/expr_terms.h"

namespace tilescope {
namespace {

// Past these sizes an expression helps no reader, and arithmetic on it could grow without bound.
constexpr size_t kMaxTerms = 128;
constexpr size_t kMaxDegree = 16;
constexpr size_t kMaxAtomText = 2048;

Expr fromAtom(ExprAtom atom) {
  return Expr::fromTerms({{1, {std::make_shared<const ExprAtom>(std::move(atom))}}}, 0);
}

bool appendScaled(std::vector<ExprTerm>& out, const Expr& expr, int64_t scale) {
  if (scale == 0) return true;
  for (const ExprTerm& term : expr.terms()) {
    const auto coefficient = checkedMul(term.coefficient, scale);
    if (!coefficient) return false;
    out.push_back({*coefficient, term.factors});
  }
  return true;
}

}  // namespace

int compareFactors(const std::vector<Atom>& a, const std::vector<Atom>& b) {
  if (a.size() != b.size()) return a.size() < b.size() ? -1 : 1;
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] == b[i]) continue;
    if (const int order = b[i]->text.compare(a[i]->text); order != 0) return order;
  }
  return 0;
}

Expr makeAtom(ExprAtom::Kind kind, const Expr& left, const Expr& right) {
  if (!left.isKnown() || !right.isKnown()) return Expr::unknown();
  std::string text = atomText(kind, left, right);
  if (text.size() > kMaxAtomText) return Expr::unknown();
  return fromAtom({kind, {}, left, right, std::move(text), atomRange(kind, left, right)});
}

const ExprAtom* soleAtom(const Expr& expr) {
  const auto terms = expr.terms();
  if (terms.size() != 1 || expr.constantTerm() != 0) return nullptr;
  const ExprTerm& term = terms.front();
  return term.coefficient == 1 && term.factors.size() == 1 ? term.factors.front().get() : nullptr;
}

Expr Expr::symbol(std::string name, int64_t lowest) {
  std::string text = symbolText(name);
  return fromAtom(
      {ExprAtom::Kind::Symbol, std::move(name), 0, 0, std::move(text), {lowest, INT64_MAX}});
}

Expr Expr::unknown() {
  static const auto kNoTerms = std::make_shared<const std::vector<ExprTerm>>();
  Expr expr;
  expr.terms_ = kNoTerms;
  return expr;
}

Expr Expr::fromTerms(std::vector<ExprTerm> terms, int64_t constant) {
  std::ranges::sort(terms, [](const ExprTerm& a, const ExprTerm& b) {
    return compareFactors(a.factors, b.factors) > 0;
  });
  std::vector<ExprTerm> merged;
  for (ExprTerm& term : terms) {
    int64_t* like = term.factors.empty() ? &constant : nullptr;
    if (!merged.empty() && compareFactors(merged.back().factors, term.factors) == 0) {
      like = &merged.back().coefficient;
    }
    if (like == nullptr) {
      merged.push_back(std::move(term));
    } else if (__builtin_add_overflow(*like, term.coefficient, like)) {
      return unknown();
    }
  }
  std::erase_if(merged, [](const ExprTerm& term) { return term.coefficient == 0; });
  Expr expr(constant);
  if (merged.empty()) return expr;
  if (merged.size() > kMaxTerms || merged.front().factors.size() > kMaxDegree) return unknown();
  // The one value that cannot be negated would need a check in every operation.
  if (constant == INT64_MIN || std::ranges::count(merged, INT64_MIN, &ExprTerm::coefficient) > 0) {
    return unknown();
  }
  expr.terms_ = std::make_shared<const std::vector<ExprTerm>>(std::move(merged));
  return expr;
}

Expr Expr::withConstantTerm(int64_t constant) const {
  if (constant == INT64_MIN) return unknown();
  Expr expr = *this;
  expr.constant_ = constant;
  return expr;
}

bool Expr::isKnown() const { return terms_ == nullptr || !terms_->empty(); }

std::span<const ExprTerm> Expr::terms() const {
  return terms_ ? std::span<const ExprTerm>(*terms_) : std::span<const ExprTerm>();
}

const std::string* Expr::symbolName() const {
  const ExprAtom* atom = soleAtom(*this);
  return atom != nullptr && atom->kind == ExprAtom::Kind::Symbol ? &atom->name : nullptr;
}

bool Expr::hasSymbolFromZero() const {
  return std::ranges::any_of(terms(), [](const ExprTerm& term) {
    return std::ranges::any_of(term.factors, [](const Atom& atom) {
      if (atom->kind == ExprAtom::Kind::Symbol) return atom->range.low <= 0;
      return atom->left.hasSymbolFromZero() || atom->right.hasSymbolFromZero();
    });
  });
}

void Expr::collectSymbols(std::set<std::string>& names) const {
  for (const ExprTerm& term : terms()) {
    for (const Atom& atom : term.factors) {
      if (atom->kind == ExprAtom::Kind::Symbol) names.insert(atom->name);
      atom->left.collectSymbols(names);
      atom->right.collectSymbols(names);
    }
  }
}

Expr Expr::markedApproximate() const {
  if (terms().empty()) return *this;
  std::vector<ExprTerm> marked = *terms_;
  for (ExprTerm& term : marked) {
    for (Atom& atom : term.factors) {
      if (atom->kind != ExprAtom::Kind::Quotient || atom->right.isConstant()) continue;
      ExprAtom copy = *atom;
      copy.isApproximate = true;
      atom = std::make_shared<const ExprAtom>(std::move(copy));
    }
  }
  return fromTerms(std::move(marked), constant_);
}

bool Expr::isApproximate(bool atAnyDepth) const {
  return std::ranges::any_of(terms(), [&](const ExprTerm& term) {
    return std::ranges::any_of(term.factors, [&](const Atom& atom) {
      const bool looksInside = atAnyDepth || atom->kind != ExprAtom::Kind::Quotient;
      return atom->isApproximate || (looksInside && (atom->left.isApproximate(atAnyDepth) ||
                                                     atom->right.isApproximate(atAnyDepth)));
    });
  });
}

Expr Expr::substitute(const std::function<std::optional<Expr>(const std::string&)>& valueOf) const {
  if (terms().empty()) return *this;
  const auto substituteIn = [&](const Atom& atom) {
    if (atom->kind == ExprAtom::Kind::Symbol) {
      return valueOf(atom->name).value_or(fromTerms({{1, {atom}}}, 0));
    }
    const Expr left = atom->left.substitute(valueOf);
    const Expr right = atom->right.substitute(valueOf);
    if (atom->kind == ExprAtom::Kind::Quotient) return floorDiv(left, right);
    return atom->kind == ExprAtom::Kind::Min ? min(left, right) : max(left, right);
  };
  Expr sum = constant_;
  for (const ExprTerm& term : terms()) {
    Expr value = term.coefficient;
    for (const Atom& atom : term.factors) value = value * substituteIn(atom);
    sum = sum + value;
  }
  return sum;
}

bool Expr::operator==(const Expr& other) const {
  if (constant_ != other.constant_ || !isKnown() || !other.isKnown()) return false;
  return terms_ == other.terms_ ||
         std::ranges::equal(terms(), other.terms(), [](const ExprTerm& a, const ExprTerm& b) {
           return a.coefficient == b.coefficient && compareFactors(a.factors, b.factors) == 0;
         });
}

Expr operator+(const Expr& a, const Expr& b) {
  const auto constant = checkedAdd(a.constantTerm(), b.constantTerm());
  if (!constant || !a.isKnown() || !b.isKnown()) return Expr::unknown();
  if (a.isConstant() && b.isConstant()) return *constant;
  if (a.isConstant()) return b.withConstantTerm(*constant);
  if (b.isConstant()) return a.withConstantTerm(*constant);
  std::vector<ExprTerm> terms(a.terms().begin(), a.terms().end());
  terms.insert(terms.end(), b.terms().begin(), b.terms().end());
  return Expr::fromTerms(std::move(terms), *constant);
}

Expr operator-(const Expr& a) { return a * -1; }

Expr operator-(const Expr& a, const Expr& b) { return a == b ? 0 : a + -b; }

Expr operator*(const Expr& a, const Expr& b) {
  if (a == 0 || b == 0) return 0;
  if (a == 1) return b;
  if (b == 1) return a;
  const auto constant = checkedMul(a.constantTerm(), b.constantTerm());
  if (!constant || !a.isKnown() || !b.isKnown()) return Expr::unknown();
  if (a.isConstant() && b.isConstant()) return *constant;
  std::vector<ExprTerm> terms;
  if (!appendScaled(terms, a, b.constantTerm()) || !appendScaled(terms, b, a.constantTerm())) {
    return Expr::unknown();
  }
  for (const ExprTerm& x : a.terms()) {
    for (const ExprTerm& y : b.terms()) {
      const auto coefficient = checkedMul(x.coefficient, y.coefficient);
      if (!coefficient) return Expr::unknown();
      ExprTerm& term = terms.emplace_back(ExprTerm{*coefficient, {}});
      std::ranges::merge(x.factors, y.factors, std::back_inserter(term.factors), atomBefore);
    }
  }
  return Expr::fromTerms(std::move(terms), *constant);
}

Expr product(std::span<const Expr> factors) {
  Expr result = 1;
  for (const Expr& factor : factors) result = result * factor;
  return result;
}

}  // namespace tilescope

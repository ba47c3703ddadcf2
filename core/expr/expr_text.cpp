#include <algorithm>
#include <cctype>

#include "expr/expr_terms.h"

namespace tilescope {
namespace {

using Kind = ExprAtom::Kind;

std::string operandText(const Expr& expr) {
  const ExprAtom* atom = soleAtom(expr);
  const bool bare = atom != nullptr ? atom->kind != Kind::Quotient
                                    : expr.isConstant() && expr.constantTerm() >= 0;
  if (!bare) return "(" + expr.text() + ")";
  return atom != nullptr ? atom->text : expr.text();
}

void appendTerm(std::string& out, const ExprTerm& term) {
  const bool leadingMinus = out.empty() && term.coefficient < 0;
  if (term.coefficient < 0 || !out.empty()) out += term.coefficient < 0 ? '-' : '+';
  const int64_t size = std::abs(term.coefficient);
  if (size != 1) out += std::to_string(size) + "*";
  // Rounding makes 2*(h/4) differ from 2*h/4, and -(h/4) from -h/4.
  const bool alone = size == 1 && term.factors.size() == 1 && !leadingMinus;
  for (const Atom& atom : term.factors) {
    if (&atom != &term.factors.front()) out += '*';
    out += atom->kind == Kind::Quotient && !alone ? "(" + atom->text + ")" : atom->text;
  }
}

}  // namespace

std::string symbolText(const std::string& name) {
  const bool plain = std::ranges::all_of(
      name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; });
  return plain && !name.empty() && std::isdigit(name.front()) == 0 ? name : "(" + name + ")";
}

std::string atomText(Kind kind, const Expr& left, const Expr& right) {
  if (kind == Kind::Quotient) return operandText(left) + "/" + operandText(right);
  const auto argument = [](const Expr& expr) {
    return expr.symbolName() != nullptr ? soleAtom(expr)->text : expr.text();
  };
  return (kind == Kind::Min ? "min(" : "max(") + argument(left) + "," + argument(right) + ")";
}

std::string Expr::text() const {
  if (!isKnown()) return "?";
  if (isConstant()) return std::to_string(constant_);
  if (const std::string* name = symbolName()) return *name;
  std::string out;
  for (const bool positive : {true, false}) {
    for (const ExprTerm& term : terms()) {
      if ((term.coefficient > 0) == positive) appendTerm(out, term);
    }
  }
  if (constant_ > 0) out += '+';
  if (constant_ != 0) out += std::to_string(constant_);
  return out;
}

}  // namespace tilescope

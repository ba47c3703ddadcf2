#pragma once

// The inside of Expr. Only expr*.cpp include this.

#include "expr/expr.h"

namespace tilescope {

/// INT64_MIN and INT64_MAX stand for no bound.
struct Interval {
  int64_t low = INT64_MIN;
  int64_t high = INT64_MAX;
};

/// A factor that polynomial arithmetic cannot open.
struct ExprAtom {
  enum class Kind : uint8_t { Symbol, Quotient, Min, Max };

  Kind kind;
  std::string name;  ///< A symbol's name.
  Expr left, right;  ///< The operands of the other kinds.
  std::string text;  ///< Also its identity.
  Interval range;
  bool isApproximate = false;
};

using Atom = std::shared_ptr<const ExprAtom>;

/// The terms of an Expr are sorted by `compareFactors`, greatest first, and none is zero.
struct ExprTerm {
  int64_t coefficient;
  std::vector<Atom> factors;  ///< Sorted by text; repeated for a power.
};

inline bool atomBefore(const Atom& a, const Atom& b) { return a != b && a->text < b->text; }

/// Graded lexicographic order, which multiplication preserves and long division needs.
int compareFactors(const std::vector<Atom>& a, const std::vector<Atom>& b);

/// Wraps the operation as it is, with no simplification.
Expr makeAtom(ExprAtom::Kind kind, const Expr& left, const Expr& right);

/// The atom that `expr` consists of, or null.
const ExprAtom* soleAtom(const Expr& expr);

std::string symbolText(const std::string& name);
std::string atomText(ExprAtom::Kind kind, const Expr& left, const Expr& right);
Interval atomRange(ExprAtom::Kind kind, const Expr& left, const Expr& right);

}  // namespace tilescope

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tilescope {

struct ExprTerm;

/// An integer expression over named symbols, kept as an expanded polynomial so that equal forms
/// compare equal. It becomes *unknown*, and stays so, when it overflows or grows too large to read.
/// Constants allocate nothing.
class Expr {
 public:
  Expr(int64_t constant = 0) : constant_(constant) {}

  static Expr symbol(std::string name, int64_t lowest = 1);
  static Expr unknown();

  bool isKnown() const;
  bool isConstant() const { return terms_ == nullptr; }
  std::optional<int64_t> constant() const {
    return isConstant() ? std::optional(constant_) : std::nullopt;
  }
  /// The name, if this is one symbol and nothing more.
  const std::string* symbolName() const;
  /// Whether any of its symbols may be 0.
  bool hasSymbolFromZero() const;
  void collectSymbols(std::set<std::string>& names) const;

  /// A float quotient of symbols, rounded down, can fall one short of the exact quotient. This
  /// marks the expression as such a one.
  Expr markedApproximate() const;
  /// Whether it is off when such a quotient is; `atAnyDepth` also counts one that is divided again,
  /// which almost always hides the difference.
  bool isApproximate(bool atAnyDepth) const;

  /// Replaces the symbols for which `valueOf` has an answer.
  Expr substitute(const std::function<std::optional<Expr>(const std::string&)>& valueOf) const;

  /// Uses + - * min max, and / for division that rounds down; "?" when unknown.
  std::string text() const;

  /// Whether both are one polynomial. Nothing equals an unknown expression.
  bool operator==(const Expr& other) const;

  // The representation, for the files that implement the arithmetic.
  static Expr fromTerms(std::vector<ExprTerm> terms, int64_t constant);
  std::span<const ExprTerm> terms() const;
  int64_t constantTerm() const { return constant_; }
  /// Shares the other terms. This must be known, and not a constant.
  Expr withConstantTerm(int64_t constant) const;

 private:
  int64_t constant_;
  std::shared_ptr<const std::vector<ExprTerm>> terms_;  // Null: a constant. Empty: unknown.
};

Expr operator+(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator-(const Expr& a);
Expr operator*(const Expr& a, const Expr& b);
Expr product(std::span<const Expr> factors);

/// Unknown when dividing by zero.
Expr floorDiv(const Expr& a, const Expr& b);
Expr ceilDiv(const Expr& a, const Expr& b);
/// Has the sign of `b`.
Expr floorMod(const Expr& a, const Expr& b);
Expr alignUp(const Expr& a, const Expr& multiple);
Expr min(const Expr& a, const Expr& b);
Expr max(const Expr& a, const Expr& b);

/// True only with a proof that holds for every value of the symbols.
bool surelyLess(const Expr& a, const Expr& b);
bool surelyAtMost(const Expr& a, const Expr& b);

/// Reads what Expr::text writes, for symbols that are identifiers.
Result<Expr> parseExpr(std::string_view text, int64_t lowestSymbolValue = 1);

}  // namespace tilescope

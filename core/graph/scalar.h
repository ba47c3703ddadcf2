#pragma once

#include <optional>

#include "base/data_type.h"
#include "expr/expr.h"

namespace tilescope {

/// One element of a small tensor, followed through shape arithmetic. A concrete float is rounded as
/// its type rounds. One that depends on symbols is kept as an exact ratio.
class Scalar {
 public:
  Scalar(Expr integer = Expr()) : numerator_(std::move(integer)) {}
  Scalar(int64_t integer) : numerator_(integer) {}

  static Scalar unknown() { return Expr::unknown(); }
  /// A dimension, which is never negative even where its expression alone does not show it.
  static Scalar size(Expr dimension);
  static Scalar real(double value);
  /// `denominator` must be positive.
  static Scalar ratio(const Expr& numerator, const Expr& denominator);

  bool isKnown() const { return real_ || (numerator_.isKnown() && denominator_.isKnown()); }
  /// Unknown unless the value is surely a whole number.
  Expr integer() const;
  std::optional<double> concrete() const;
  bool isNonNegative() const;
  void collectSymbols(std::set<std::string>& names) const;
  bool operator==(const Scalar& other) const;

  Scalar floor() const;
  Scalar truncate() const;
  Scalar castTo(DataType type) const;

  friend Scalar operator+(const Scalar& a, const Scalar& b);
  friend Scalar operator*(const Scalar& a, const Scalar& b);
  /// Exact; truncate the result for integers.
  friend Scalar operator/(const Scalar& a, const Scalar& b);
  friend Scalar minimum(const Scalar& a, const Scalar& b);
  friend Scalar maximum(const Scalar& a, const Scalar& b);
  /// 1 or 0, or an expression that is.
  friend Scalar isLess(const Scalar& a, const Scalar& b);

 private:
  Expr numerator_;  // Unknown for a float that no short ratio equals.
  Expr denominator_ = 1;
  std::optional<double> real_;
  bool isSize_ = false;
  bool isFloat_ = false;
};

Scalar operator-(const Scalar& a);
Scalar operator-(const Scalar& a, const Scalar& b);
Scalar isEqual(const Scalar& a, const Scalar& b);
Scalar choose(const Scalar& condition, const Scalar& ifTrue, const Scalar& ifFalse);

}  // namespace tilescope

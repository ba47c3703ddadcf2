#include "graph/scalar.h"

#include <cmath>
#include <numeric>

#include "base/half.h"

namespace tilescope {
namespace {

// A float such as 0.7 is a ratio too, but products with it round in ways that ratios do not.
constexpr int64_t kFinestFraction = 4096;

double roundTo(DataType type, double value) {
  const auto single = static_cast<float>(value);
  if (type == DataType::Float16) return float16ToFloat(floatToFloat16(single));
  if (type == DataType::BFloat16) return bfloat16ToFloat(floatToBfloat16(single));
  return type == DataType::Float32 ? single : value;
}

Scalar wrapTo(DataType type, int64_t value) {
  switch (type) {
    case DataType::Int8: return int64_t{static_cast<int8_t>(value)};
    case DataType::UInt8: return int64_t{static_cast<uint8_t>(value)};
    case DataType::Int16: return int64_t{static_cast<int16_t>(value)};
    case DataType::UInt16: return int64_t{static_cast<uint16_t>(value)};
    case DataType::Int32: return int64_t{static_cast<int32_t>(value)};
    case DataType::UInt32: return int64_t{static_cast<uint32_t>(value)};
    default: return type == DataType::UInt64 && value < 0 ? Scalar::unknown() : value;
  }
}

}  // namespace

Scalar Scalar::size(Expr dimension) {
  Scalar scalar(std::move(dimension));
  scalar.isSize_ = true;
  return scalar;
}

Scalar Scalar::real(double value) {
  const int64_t scale = value == std::floor(value) ? 1 : kFinestFraction;
  const double scaled = value * static_cast<double>(scale);
  const bool isShortRatio = std::fabs(scaled) < 0x1p62 && scaled == std::floor(scaled);
  const int64_t numerator = isShortRatio ? static_cast<int64_t>(scaled) : 0;
  const int64_t common = std::gcd(numerator, scale);
  Scalar scalar = isShortRatio ? numerator / common : unknown();
  scalar.denominator_ = scale / common;
  scalar.real_ = value;
  return scalar;
}

Scalar Scalar::ratio(const Expr& numerator, const Expr& denominator) {
  if (denominator == 1) return numerator;
  Scalar scalar(floorDiv(numerator, denominator));
  if (scalar.numerator_ * denominator == numerator) return scalar;
  scalar.numerator_ = numerator;
  scalar.denominator_ = denominator;
  return scalar;
}

Expr Scalar::integer() const { return denominator_ == 1 ? numerator_ : Expr::unknown(); }

std::optional<double> Scalar::concrete() const {
  if (real_ || !numerator_.isConstant() || !denominator_.isConstant()) return real_;
  return static_cast<double>(numerator_.constantTerm()) /
         static_cast<double>(denominator_.constantTerm());
}

bool Scalar::isNonNegative() const {
  return real_ ? *real_ >= 0 : isSize_ || surelyAtMost(0, numerator_);
}

void Scalar::collectSymbols(std::set<std::string>& names) const {
  numerator_.collectSymbols(names);
  denominator_.collectSymbols(names);
}

bool Scalar::operator==(const Scalar& other) const {
  if (real_ && other.real_) return real_ == other.real_;
  return numerator_ == other.numerator_ && denominator_ == other.denominator_;
}

Scalar Scalar::floor() const {
  if (real_) return real(std::floor(*real_)).integer();
  Scalar whole(floorDiv(numerator_, denominator_));
  if (isFloat_ && !denominator_.isConstant())
    whole.numerator_ = whole.numerator_.markedApproximate();
  whole.isSize_ = isSize_;
  return whole;
}

Scalar Scalar::truncate() const {
  if (!real_ && denominator_ == 1) return *this;
  if (isNonNegative()) return floor();
  const Scalar zero(0);
  return maximum(*this, zero).floor() - maximum(-*this, zero).floor();
}

Scalar Scalar::castTo(DataType type) const {
  if (type == DataType::Bool) return Scalar(1) - isEqual(*this, Scalar(0));
  if (isInteger(type)) {
    Scalar whole = truncate();
    if (const auto value = whole.numerator_.constant()) return wrapTo(type, *value);
    return bitsOf(type) >= 32 ? whole : unknown();
  }
  if (!isFloating(type)) return unknown();
  if (const auto value = concrete()) return real(roundTo(type, *value));
  // A 16-bit float cannot hold every likely size.
  if (bitsOf(type) < 32) return unknown();
  Scalar symbolic = *this;
  symbolic.isFloat_ = true;
  return symbolic;
}

namespace {

/// Both values, if both are concrete and one is a float.
template <typename Operation>
std::optional<Scalar> onReals(bool anyIsReal, const Scalar& a, const Scalar& b, Operation apply) {
  if (!anyIsReal) return std::nullopt;
  const auto x = a.concrete();
  const auto y = b.concrete();
  if (!x || !y) return std::nullopt;
  return Scalar::real(apply(*x, *y));
}

}  // namespace

Scalar operator+(const Scalar& a, const Scalar& b) {
  if (auto sum = onReals(a.real_ || b.real_, a, b, std::plus())) return *sum;
  Scalar sum = a.denominator_ == b.denominator_
                   ? Scalar::ratio(a.numerator_ + b.numerator_, a.denominator_)
                   : Scalar::ratio(a.numerator_ * b.denominator_ + b.numerator_ * a.denominator_,
                                   a.denominator_ * b.denominator_);
  sum.isFloat_ = a.isFloat_ || b.isFloat_;
  sum.isSize_ = (a.isSize_ || b.isSize_) && a.isNonNegative() && b.isNonNegative();
  return sum;
}

Scalar operator*(const Scalar& a, const Scalar& b) {
  if (auto result = onReals(a.real_ || b.real_, a, b, std::multiplies())) return *result;
  Scalar result = Scalar::ratio(a.numerator_ * b.numerator_, a.denominator_ * b.denominator_);
  result.isFloat_ = a.isFloat_ || b.isFloat_;
  result.isSize_ = (a.isSize_ || b.isSize_) && a.isNonNegative() && b.isNonNegative();
  return result;
}

Scalar operator/(const Scalar& a, const Scalar& b) {
  if (auto result = onReals(a.real_ || b.real_, a, b, std::divides())) return *result;
  if (b.numerator_ == 0) return Scalar::unknown();
  if (!b.isNonNegative()) return surelyLess(b.numerator_, 0) ? -a / -b : Scalar::unknown();
  Scalar result = Scalar::ratio(a.numerator_ * b.denominator_, a.denominator_ * b.numerator_);
  result.isSize_ = a.isSize_;
  return result;
}

Scalar minimum(const Scalar& a, const Scalar& b) {
  const auto smaller = [](double x, double y) { return std::fmin(x, y); };
  if (auto result = onReals(a.real_ || b.real_, a, b, smaller)) return *result;
  Scalar result = Scalar::ratio(min(a.numerator_ * b.denominator_, b.numerator_ * a.denominator_),
                                a.denominator_ * b.denominator_);
  result.isSize_ = (a.isSize_ || b.isSize_) && a.isNonNegative() && b.isNonNegative();
  return result;
}

Scalar maximum(const Scalar& a, const Scalar& b) {
  const auto larger = [](double x, double y) { return std::fmax(x, y); };
  if (auto result = onReals(a.real_ || b.real_, a, b, larger)) return *result;
  Scalar result = Scalar::ratio(max(a.numerator_ * b.denominator_, b.numerator_ * a.denominator_),
                                a.denominator_ * b.denominator_);
  result.isSize_ = a.isSize_ || b.isSize_;
  return result;
}

Scalar isLess(const Scalar& a, const Scalar& b) {
  if (auto result = onReals(a.real_ || b.real_, a, b, std::less())) return result->integer();
  if (a.isSize_ && surelyAtMost(b.numerator_, 0)) return Expr(0);
  if (b.isSize_ && surelyLess(a.numerator_, 0)) return Expr(1);
  const Expr left = a.numerator_ * b.denominator_;
  const Expr right = b.numerator_ * a.denominator_;
  if (surelyLess(left, right)) return Expr(1);
  return min(1, max(0, right - left));
}

Scalar operator-(const Scalar& a) { return a * Scalar(-1); }

Scalar operator-(const Scalar& a, const Scalar& b) { return a + -b; }

Scalar isEqual(const Scalar& a, const Scalar& b) {
  const auto isNan = [](const Scalar& x) { return std::isnan(x.concrete().value_or(0)); };
  if (isNan(a) || isNan(b)) return Expr(0);
  const Scalar below = isLess(a, b);
  if (below.integer() == 1) return Expr(0);
  const Scalar above = isLess(b, a);
  return above.integer() == 1 ? Expr(0) : Scalar(1) - below - above;
}

Scalar choose(const Scalar& condition, const Scalar& ifTrue, const Scalar& ifFalse) {
  if (const auto known = condition.concrete()) return *known != 0 ? ifTrue : ifFalse;
  return ifTrue == ifFalse ? ifTrue : ifFalse + condition * (ifTrue - ifFalse);
}

}  // namespace tilescope

#include <cctype>

#include "base/text.h"
#include "expr/expr.h"

namespace tilescope {
namespace {

constexpr int kMaxNesting = 64;

class ExprParser {
 public:
  ExprParser(std::string_view text, int64_t lowest) : whole_(text), rest_(text), lowest_(lowest) {}

  Result<Expr> parse() {
    Expr value = TS_TRY(sum(0));
    if (!trim(rest_).empty()) return unexpected();
    if (!value.isKnown()) return fail(Errc::Overflow, "'{}' is too large, or divides by 0", whole_);
    return value;
  }

 private:
  bool take(char c) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  Failure unexpected() const {
    return fail(Errc::BadExpression, "cannot read the expression '{}' from '{}' on", whole_, rest_);
  }

  Result<Expr> sum(int depth) {
    Expr value = TS_TRY(term(depth));
    while (true) {
      const bool plus = take('+');
      if (!plus && !take('-')) return value;
      const Expr next = TS_TRY(term(depth));
      value = plus ? value + next : value - next;
    }
  }

  Result<Expr> term(int depth) {
    Expr value = TS_TRY(factor(depth));
    while (true) {
      const bool times = take('*');
      if (!times && !take('/')) return value;
      const Expr next = TS_TRY(factor(depth));
      value = times ? value * next : floorDiv(value, next);
    }
  }

  Result<Expr> sumUpTo(char closer, int depth) {
    Expr value = TS_TRY(sum(depth + 1));
    if (!take(closer)) return unexpected();
    return value;
  }

  Result<Expr> factor(int depth) {
    if (depth > kMaxNesting) {
      return fail(Errc::BadExpression, "an expression may nest {} deep at most", kMaxNesting);
    }
    if (take('-')) return -TS_TRY(factor(depth + 1));
    if (take('(')) return sumUpTo(')', depth);

    size_t length = 0;
    while (length < rest_.size() &&
           (std::isalnum(static_cast<unsigned char>(rest_[length])) != 0 || rest_[length] == '_')) {
      ++length;
    }
    const std::string_view word = rest_.substr(0, length);
    const auto number = parseInteger(word);
    if (word.empty() || (std::isdigit(word.front()) != 0 && !number)) return unexpected();
    rest_.remove_prefix(length);
    if (number) return Expr(*number);
    if ((word != "min" && word != "max") || !take('(')) {
      return Expr::symbol(std::string(word), lowest_);
    }
    const Expr left = TS_TRY(sumUpTo(',', depth));
    const Expr right = TS_TRY(sumUpTo(')', depth));
    return word == "min" ? min(left, right) : max(left, right);
  }

  std::string_view whole_;
  std::string_view rest_;
  int64_t lowest_;
};

}  // namespace

Result<Expr> parseExpr(std::string_view text, int64_t lowestSymbolValue) {
  return ExprParser(text, lowestSymbolValue).parse();
}

}  // namespace tilescope

#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/result.h"

namespace tilescope {

/// What a Formula's names stand for.
struct Scope {
  std::map<std::string, int64_t> numbers;
  /// Read as `name[index]`.
  std::map<std::string, std::vector<int64_t>> lists;
};

/// A manifest's integer expression: C's operators, and a few functions. Unlike an Expr, it is only
/// ever evaluated, so it may compare and choose.
class Formula {
 public:
  static constexpr size_t kMaxBytes = 4096;
  static constexpr int kMaxNesting = 64;

  /// `place` goes before each error, now and when it is evaluated.
  static Result<Formula> parse(std::string text, std::string place);

  const std::string& text() const { return text_; }
  const std::string& place() const { return place_; }
  /// Names an unknown name, and the one that was probably meant.
  Status checkNames(const Scope& scope) const;
  Result<int64_t> evaluate(const Scope& scope) const;
  Result<int64_t> evaluateAtLeast(int64_t least, const Scope& scope) const;
  /// "ceil_div(100 rows, 8 cores)".
  std::string filledIn(const Scope& scope) const;

 private:
  friend class FormulaParser;
  struct Term {
    enum class Kind : uint8_t { Number, Name, Element, Operation };
    Kind kind;
    /// A name, an operator or a function.
    std::string word;
    int64_t number = 0;
    std::vector<Term> operands;
  };
  struct Use {
    size_t start;
    std::string name;
    bool isList;
  };

  static Result<int64_t> valueOf(const Term& term, const Scope& scope);

  std::string text_, place_;
  Term root_{Term::Kind::Number};
  std::vector<Use> uses_;
};

bool isIdentifier(std::string_view text);

}  // namespace tilescope

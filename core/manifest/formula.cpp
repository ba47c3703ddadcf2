#include "manifest/formula.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/sorted.h"
#include "base/text.h"

namespace tilescope {
namespace {

/// From the loosest to the tightest. Within a level, a longer spelling comes before its start.
const std::array<std::vector<std::string_view>, 6> kLevels = {
    {{"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}}};

const std::map<std::string, size_t> kFunctions = {
    {"align_down", 2}, {"align_up", 2}, {"ceil_div", 2}, {"floor_pow2", 1}, {"max", 2}, {"min", 2}};

bool isWordCharacter(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

std::optional<bool> compare(std::string_view op, int64_t a, int64_t b) {
  if (op == "==" || op == "!=") return (a == b) == (op == "==");
  if (op == "<" || op == ">=") return (a < b) == (op == "<");
  if (op == ">" || op == "<=") return (a > b) == (op == ">");
  return std::nullopt;
}

Result<int64_t> calculate(std::string_view op, __int128_t a, __int128_t b) {
  __int128_t value = 0;
  if (op == "+" || op == "-" || op == "*") {
    value = op == "+" ? a + b : op == "-" ? a - b : a * b;
  } else if (op == "min" || op == "max") {
    value = op == "min" ? std::min(a, b) : std::max(a, b);
  } else if (op == "floor_pow2") {
    value = a < 1 ? 0 : std::bit_floor(static_cast<uint64_t>(a));
  } else if (b == 0) {
    return fail(Errc::BadFormula, "it divides by 0");
  } else {
    const __int128_t down = a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
    const __int128_t up = down + (a % b != 0 ? 1 : 0);
    value = op == "/"          ? down
            : op == "%"        ? a - down * b
            : op == "ceil_div" ? up
                               : (op == "align_up" ? up : down) * b;
  }
  if (value < INT64_MIN || value > INT64_MAX) return fail(Errc::Overflow, "it overflows 64 bits");
  return static_cast<int64_t>(value);
}

}  // namespace

class FormulaParser {
 public:
  explicit FormulaParser(Formula& formula) : formula_(formula), rest_(formula.text_) {}

  Status parse() {
    formula_.root_ = TS_TRY(choice(0));
    return trim(rest_).empty() ? Status() : expected("an operator");
  }

 private:
  using Term = Formula::Term;

  static Term operation(std::string_view word, std::vector<Term> operands) {
    return {Term::Kind::Operation, std::string(word), 0, std::move(operands)};
  }

  template <typename... Terms>
  static std::vector<Term> listOf(Terms... terms) {
    std::vector<Term> list;
    (list.push_back(std::move(terms)), ...);
    return list;
  }

  bool take(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  Failure expected(const Message& what) const {
    return trim(rest_).empty() ? fail(Errc::BadFormula, "{} is missing at its end", what)
                               : fail(Errc::BadFormula, "{} is missing before '{}'", what, rest_);
  }

  Result<Term> upTo(std::string_view closer, int depth) {
    Term term = TS_TRY(choice(depth + 1));
    if (!take(closer)) return expected({"'{}'", closer});
    return term;
  }

  Result<Term> choice(int depth) {
    Term condition = TS_TRY(binary(0, depth));
    if (!take("?")) return condition;
    Term ifTrue = TS_TRY(upTo(":", depth));
    Term ifFalse = TS_TRY(choice(depth + 1));
    return operation("?", listOf(std::move(condition), std::move(ifTrue), std::move(ifFalse)));
  }

  Result<Term> binary(size_t level, int depth) {
    if (level == kLevels.size()) return primary(depth);
    Term left = TS_TRY(binary(level + 1, depth));
    while (true) {
      const auto op = std::ranges::find_if(kLevels[level], [&](auto each) { return take(each); });
      if (op == kLevels[level].end()) return left;
      Term right = TS_TRY(binary(level + 1, depth));
      left = operation(*op, listOf(std::move(left), std::move(right)));
    }
  }

  Result<Term> call(const std::string& name, int depth) {
    const auto function = kFunctions.find(name);
    if (function == kFunctions.end()) {
      return fail(Errc::BadFormula, "there is no function '{}'{}", name,
                  suggestionFor(name, keysOf(kFunctions)));
    }
    std::vector<Term> operands;
    for (size_t left = function->second; left > 0; --left) {
      operands.push_back(TS_TRY(upTo(left > 1 ? "," : ")", depth)));
    }
    return operation(name, std::move(operands));
  }

  Result<Term> primary(int depth) {
    if (depth > Formula::kMaxNesting) {
      return fail(Errc::BadFormula, "an expression may nest {} deep at most", Formula::kMaxNesting);
    }
    if (take("(")) return upTo(")", depth);
    if (const bool negates = take("-"); negates || take("!")) {
      Term operand = TS_TRY(primary(depth + 1));
      return operation(negates ? "-" : "==", listOf(Term{Term::Kind::Number}, std::move(operand)));
    }
    const size_t start = rest_.data() - formula_.text_.data();
    const std::string word(rest_.begin(), std::ranges::find_if_not(rest_, isWordCharacter));
    const auto number = parseInteger(word);
    if (!number && !isIdentifier(word)) return expected("a name or a whole number");
    rest_.remove_prefix(word.size());
    if (number) return Term{Term::Kind::Number, {}, *number};
    if (take("(")) return call(word, depth);
    const bool isList = take("[");
    formula_.uses_.push_back({start, word, isList});
    if (!isList) return Term{Term::Kind::Name, word};
    Term index = TS_TRY(upTo("]", depth));
    return Term{Term::Kind::Element, word, 0, listOf(std::move(index))};
  }

  Formula& formula_;
  std::string_view rest_;
};

bool isIdentifier(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, isWordCharacter) &&
         std::isdigit(text.front()) == 0;
}

Result<Formula> Formula::parse(std::string text, std::string place) {
  if (text.size() > kMaxBytes) {
    return fail(Errc::BadManifest, "{}: an expression may be {} bytes long at most", place,
                kMaxBytes);
  }
  Formula formula;
  formula.text_ = std::move(text);
  formula.place_ = std::move(place);
  if (const Status parsed = FormulaParser(formula).parse(); !parsed) {
    return fail(Errc::BadManifest, "{}: in '{}', {}", formula.place_, formula.text_,
                parsed.error().message);
  }
  return formula;
}

Status Formula::checkNames(const Scope& scope) const {
  for (const Use& use : uses_) {
    if (use.isList ? scope.lists.contains(use.name) : scope.numbers.contains(use.name)) continue;
    if (!use.isList && scope.lists.contains(use.name)) {
      return fail(Errc::BadManifest, "{}: {} is a list; write {}[0] or {}[-1]", place_, use.name,
                  use.name, use.name);
    }
    return fail(Errc::BadManifest, "{}: '{}' is not known here{}", place_, use.name,
                suggestionFor(use.name, use.isList ? keysOf(scope.lists) : keysOf(scope.numbers)));
  }
  return {};
}

Result<int64_t> Formula::valueOf(const Term& term, const Scope& scope) {
  if (term.kind == Term::Kind::Number) return term.number;
  if (term.kind == Term::Kind::Name) return scope.numbers.at(term.word);
  const int64_t first = TS_TRY(valueOf(term.operands.front(), scope));
  if (term.kind == Term::Kind::Element) {
    const std::vector<int64_t>& list = scope.lists.at(term.word);
    if (first >= -std::ssize(list) && first < std::ssize(list)) {
      return list[first < 0 ? first + std::ssize(list) : first];
    }
    return fail(Errc::BadFormula, "{} is [{}], which has no element {}", term.word, join(list, ","),
                first);
  }
  // As in C, the side that is not needed may divide by 0.
  if (term.word == "?") return valueOf(term.operands[first != 0 ? 1 : 2], scope);
  const bool isLogical = term.word == "||" || term.word == "&&";
  if (isLogical && (first != 0) == (term.word == "||")) return first != 0 ? 1 : 0;
  const int64_t second = term.operands.size() > 1 ? TS_TRY(valueOf(term.operands[1], scope)) : 0;
  if (isLogical) return second != 0 ? 1 : 0;
  if (const auto holds = compare(term.word, first, second)) return *holds ? 1 : 0;
  return calculate(term.word, first, second);
}

Result<int64_t> Formula::evaluate(const Scope& scope) const {
  const Result<int64_t> value = valueOf(root_, scope);
  if (value) return *value;
  return fail(value.error().code, "{}: in '{}', {}", place_, filledIn(scope),
              value.error().message);
}

Result<int64_t> Formula::evaluateAtLeast(int64_t least, const Scope& scope) const {
  const int64_t value = TS_TRY(evaluate(scope));
  if (value >= least) return value;
  return fail(Errc::BadFormula, "{}: '{}' is {}, but must be at least {}", place_, filledIn(scope),
              value, least);
}

std::string Formula::filledIn(const Scope& scope) const {
  std::string text = text_;
  for (auto use = uses_.rbegin(); use != uses_.rend(); ++use) {
    if (!use->isList) text.insert(use->start, std::to_string(scope.numbers.at(use->name)) + " ");
  }
  return text;
}

}  // namespace tilescope

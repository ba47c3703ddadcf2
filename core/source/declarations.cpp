#include "source/declarations.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/arithmetic.h"
#include "source/cpp_types.h"

namespace tilescope {
namespace {

constexpr std::string_view kPredefined =
    "#define __NPU_ARCH__ 2201\n#define __CCE_AICORE__ 220\n#define __DAV_C220_VEC__ 1\n"
    "#define __DAV_VEC__ 1\n#define __cplusplus 201703\n";

/// Each level binds tighter than the one before it.
const std::array<std::vector<std::string_view>, 7> kOperatorLevels = {{{"||"},
                                                                       {"&&"},
                                                                       {"==", "!="},
                                                                       {"<=", ">=", "<", ">"},
                                                                       {"<<", ">>"},
                                                                       {"+", "-"},
                                                                       {"*", "/", "%"}}};

std::optional<int64_t> applyOperator(std::string_view op, int64_t a, int64_t b) {
  if (op == "||" || op == "&&") return op == "||" ? a != 0 || b != 0 : a != 0 && b != 0;
  if (op == "==" || op == "!=") return (a == b) == (op == "==");
  if (op == "<" || op == ">=") return (a < b) == (op == "<");
  if (op == ">" || op == "<=") return (a > b) == (op == ">");
  if (op == "+" || op == "-") return saturatingAdd(a, op == "+" ? b : saturatingMul(b, -1));
  if (op == "*") return saturatingMul(a, b);
  if (op == "<<" || op == ">>")
    return b < 0 || b > 62 ? std::nullopt : std::optional(op == "<<" ? a << b : a >> b);
  return b <= 0 ? std::nullopt : std::optional(op == "/" ? a / b : a % b);
}

/// "uint32_t" of `const std::uint32_t`, and "unsigned int" of itself.
std::string typeNameIn(CppTokens tokens) {
  for (size_t skipped = 0; skipped < tokens.size(); ++skipped) {
    if (std::string name = spell(tokens.subspan(skipped)); parseCppType(name)) return name;
  }
  return tokens.empty() ? "" : std::string(tokens.back().text);
}

}  // namespace

class Declarations::Evaluator {
 public:
  /// In a condition, a name that nothing defines is 0. `steps` bounds names that are defined by
  /// each other.
  Evaluator(const Declarations& owner, CppTokens tokens, bool isCondition, int& steps, int depth)
      : owner_(owner), rest_(tokens), isCondition_(isCondition), steps_(steps), depth_(depth) {}

  std::optional<int64_t> evaluate() {
    constexpr int kDeepest = 64;
    const auto value = depth_ < kDeepest ? binary(0) : std::nullopt;
    return rest_.empty() ? value : std::nullopt;
  }

 private:
  std::optional<int64_t> inner(CppTokens tokens) {
    return Evaluator(owner_, tokens, isCondition_, steps_, depth_ + 1).evaluate();
  }

  /// An operator of two characters is two tokens.
  bool take(std::string_view op) {
    if (rest_.size() < op.size() || spell(rest_.first(op.size())) != op) return false;
    if (op.size() == 1 && (op == "<" || op == ">") && rest_.size() > 1 && rest_[1] == op)
      return false;
    rest_ = rest_.subspan(op.size());
    return true;
  }

  std::optional<int64_t> binary(size_t level) {
    if (level == kOperatorLevels.size()) return primary();
    std::optional<int64_t> left = binary(level + 1);
    while (left) {
      const auto op =
          std::ranges::find_if(kOperatorLevels[level], [&](auto each) { return take(each); });
      if (op == kOperatorLevels[level].end()) break;
      const std::optional<int64_t> right = binary(level + 1);
      left = right ? applyOperator(*op, *left, *right) : std::nullopt;
    }
    return left;
  }

  CppTokens takeGroup() {
    const CppTokens inside = insideOf(rest_, 0);
    rest_ = rest_.subspan(std::min(inside.size() + 2, rest_.size()));
    return inside;
  }

  std::optional<int64_t> primary() {
    if (rest_.empty() || --steps_ < 0) return std::nullopt;
    if (rest_.front() == "(") return inner(takeGroup());
    if (const bool negates = take("-"); negates || take("!")) {
      const auto value = primary();
      return value ? applyOperator(negates ? "-" : "==", 0, *value) : std::nullopt;
    }
    while (rest_.size() > 2 && rest_[1] == "::") rest_ = rest_.subspan(2);
    const CppToken token = rest_.front();
    rest_ = rest_.subspan(1);
    if (token.kind == CppToken::Kind::Number) return literal(token.text);
    if (token == "true" || token == "false") return token == "true";
    if (token == "defined" && !rest_.empty()) {
      const CppTokens name =
          rest_.front() == "(" ? takeGroup() : std::exchange(rest_, rest_.subspan(1));
      return !name.empty() && owner_.macros_.contains(name.front().text);
    }
    if (const auto macro = owner_.macros_.find(token.text); macro != owner_.macros_.end())
      return inner(macro->second.body);
    if (isCondition_) return 0;
    const auto constant = owner_.constants_.find(token.text);
    return constant != owner_.constants_.end() ? inner(constant->second) : std::nullopt;
  }

  static std::optional<int64_t> literal(std::string_view text) {
    const bool isHexadecimal = text.starts_with("0x") || text.starts_with("0X");
    text = text.substr(0, text.find_last_not_of("uUlL") + 1).substr(isHexadecimal ? 2 : 0);
    int64_t value = 0;
    const auto [end, error] =
        std::from_chars(text.begin(), text.end(), value, isHexadecimal ? 16 : 10);
    return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
  }

  const Declarations& owner_;
  CppTokens rest_;
  bool isCondition_;
  int& steps_;
  int depth_;
};

namespace {
constexpr int kMostSteps = 2000;
}

Declarations::Declarations(std::string_view source) {
  preprocess(kPredefined);
  preprocess(source);
  collectConstants();
  collectStructs();
}

std::optional<int64_t> Declarations::evaluate(CppTokens expression) const {
  int steps = kMostSteps;
  return Evaluator(*this, expression, false, steps, 0).evaluate();
}

bool Declarations::holds(CppTokens directive) {
  const CppTokens condition = directive.subspan(1);
  if (directive[0] == "else") return true;
  if (directive[0].text.ends_with("def"))
    return !condition.empty() && macros_.contains(condition[0].text) != (directive[0] == "ifndef");
  for (size_t at = 0; at + 2 < condition.size(); ++at) {
    const std::string name(condition[at].text);
    if (condition[at].isWord() && condition[at + 1] == "=" && !macros_.contains(name) &&
        std::ranges::count(openConditions_, name) == 0)
      openConditions_.push_back(name);
  }
  int steps = kMostSteps;
  return Evaluator(*this, condition, true, steps, 0).evaluate().value_or(0) != 0;
}

void Declarations::define(CppTokens directive) {
  Macro macro{.takesArguments = directive.size() > 2 && directive[2] == "(" &&
                                directive[2].text.begin() == directive[1].text.end()};
  size_t body = 2;
  if (macro.takesArguments) {
    for (const CppTokens parameter : splitTokens(insideOf(directive, 2)))
      macro.parameters.push_back(parameter.empty() ? "" : parameter.front().text);
    body = std::min(findClosing(directive, 2) + 1, directive.size());
  }
  macro.body.assign(directive.begin() + static_cast<int64_t>(body), directive.end());
  macros_[directive[1].text] = std::move(macro);
}

void Declarations::preprocess(std::string_view source) {
  enum class Branch : uint8_t { Taken, Sought, Over };
  std::vector<Branch> branches = {Branch::Taken};
  for (const CppToken& token : tokenise(source)) {
    const bool isActive = branches.back() == Branch::Taken;
    const std::vector<CppToken> words =
        token.isDirective() ? tokeniseDirective(token) : std::vector<CppToken>();
    const std::string_view name = words.empty() ? "" : words[0].text;
    if (name.starts_with("if")) {
      branches.push_back(!isActive ? Branch::Over : holds(words) ? Branch::Taken : Branch::Sought);
    } else if (name.starts_with("el") && branches.size() > 1) {
      Branch& branch = branches.back();
      branch = branch != Branch::Sought ? Branch::Over : holds(words) ? Branch::Taken : branch;
    } else if (name == "endif" && branches.size() > 1) {
      branches.pop_back();
    } else if (isActive && name == "define" && words.size() > 1) {
      define(words);
    } else if (isActive && name == "undef" && words.size() > 1) {
      macros_.erase(words[1].text);
    } else if (isActive && (!token.isDirective() || name == "include")) {
      tokens_.push_back(token);
    }
  }
}

void Declarations::collectConstants() {
  const CppTokens all = tokens_;
  for (size_t at = 0, end = 0; at < all.size(); ++at) {
    if (at < end || (all[at] != "constexpr" && all[at] != "const")) continue;
    constexpr size_t kLongestHead = 8;
    const CppTokens head = all.subspan(at, std::min(kLongestHead, all.size() - at));
    const size_t equals = findToken(head, "=");
    if (equals == head.size() || hasToken(head.first(equals), "(") ||
        hasToken(head.first(equals), ")"))
      continue;
    end = findToken(all, ";", at + equals);
    constants_.try_emplace(head[equals - 1].text,
                           all.subspan(at + equals + 1, end - std::min(end, at + equals + 1)));
  }
}

StructDeclaration Declarations::readHostStruct(size_t begin) const {
  const CppTokens all = tokens_;
  StructDeclaration declared{spell(insideOf(all, begin + 1)), {}, true};
  for (size_t at = begin + 1; at < all.size() && !all[at].text.ends_with("_TILING_DATA_DEF");
       ++at) {
    if (!all[at].text.starts_with("TILING_DATA_FIELD_DEF")) continue;
    const std::vector<CppTokens> arguments = splitTokens(insideOf(all, at + 1));
    if (arguments.size() < 2) continue;
    declared.fields.push_back({spell(arguments.back()), typeNameIn(arguments.front()),
                               arguments.size() > 2 ? evaluate(arguments[1]).value_or(-1) : 0});
  }
  return declared;
}

std::vector<StructField> Declarations::readFields(CppTokens body) const {
  std::vector<StructField> fields;
  for (CppTokens member : splitTokens(body, ";")) {
    while (member.size() > 2 && member[1] == ":") member = member.subspan(2);
    const CppTokens head = member.first(findToken(member, "="));
    if (head.size() < 2 || hasToken(head, "(") || hasToken(head, "static") || head[0] == "using")
      continue;
    std::string type;
    for (CppTokens declarator : splitTokens(member)) {
      declarator =
          declarator.first(std::min(findToken(declarator, "="), findToken(declarator, "{")));
      const size_t bracket = findToken(declarator, "[");
      if (bracket == 0) continue;
      if (type.empty()) type = typeNameIn(declarator.first(bracket - 1));
      StructField& field =
          fields.emplace_back(StructField{std::string(declarator[bracket - 1].text), type});
      for (size_t at = bracket; at < declarator.size(); at = findToken(declarator, "[", at + 1)) {
        const int64_t extent = evaluate(insideOf(declarator, at)).value_or(-1);
        field.count = extent < 0 || field.count < 0
                          ? -1
                          : saturatingMul(std::max<int64_t>(field.count, 1), extent);
      }
    }
  }
  return fields;
}

void Declarations::collectStructs() {
  const CppTokens all = tokens_;
  for (size_t at = 0; at + 2 < all.size(); ++at) {
    if (all[at] == "BEGIN_TILING_DATA_DEF") structs_.push_back(readHostStruct(at));
    if (all[at] != "struct" && all[at] != "class") continue;
    size_t open = at + 1;
    // Past an attribute or an alignment.
    if (all[open + 1] == "(") open = findClosing(all, open + 1) + 1;
    const size_t name = open;
    if (open < all.size() && all[open].isWord()) ++open;
    if (open >= all.size() || all[open] != "{") continue;
    const size_t close = findClosing(all, open);
    const bool isNamedAfter = at > 0 && all[at - 1] == "typedef" && close + 1 < all.size();
    structs_.push_back(
        {std::string(all[isNamedAfter ? close + 1 : name].text), readFields(insideOf(all, open))});
    at = close;
  }
}

const StructDeclaration* Declarations::findStruct(std::string_view name) const {
  const auto found = std::ranges::find(structs_, name, &StructDeclaration::name);
  return found != structs_.end() ? &*found : nullptr;
}

}  // namespace tilescope

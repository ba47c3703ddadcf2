#include "source/entries.h"

#include <algorithm>
#include <set>

#include "source/cpp_types.h"

namespace tilescope {
namespace {

constexpr int kDeepestMacro = 4;

KernelEntry::Parameter parameterOf(CppTokens tokens) {
  tokens = tokens.first(findToken(tokens, "="));
  KernelEntry::Parameter parameter{.isPointer =
                                       hasToken(tokens, "*") || hasToken(tokens, "GM_ADDR")};
  std::vector<CppToken> words;
  std::ranges::copy_if(tokens, std::back_inserter(words), [](const CppToken& token) {
    return token.isWord() && !token.text.starts_with("__") && token != "const" && token != "struct";
  });
  if (words.size() > 1) {
    parameter.name = words.back().text;
    words.pop_back();
  }
  if (words.empty() || words.back() == "GM_ADDR") return parameter;
  parameter.type = parseCppType(spell(words)) ? spell(words) : std::string(words.back().text);
  if (parameter.type == "class") parameter.type = "typename";
  return parameter;
}

std::vector<KernelEntry::Parameter> parametersIn(CppTokens tokens, size_t open) {
  std::vector<KernelEntry::Parameter> parameters;
  for (const CppTokens each : splitTokens(insideOf(tokens, open))) {
    if (spell(each) != "void") parameters.push_back(parameterOf(each));
  }
  return parameters;
}

/// `at` is the word `__global__`.
std::optional<KernelEntry> entryAt(CppTokens tokens, size_t at) {
  const size_t name = findToken(tokens, "void", at) + 1;
  if (name + 1 >= tokens.size() || tokens[name + 1] != "(") return std::nullopt;
  KernelEntry entry{std::string(tokens[name].text), {}, parametersIn(tokens, name + 1)};
  for (; at > 0 && tokens[at] != ";" && tokens[at] != "}" && tokens[at] != "template";) --at;
  if (tokens[at] == "template") entry.templateParameters = parametersIn(tokens, at + 1);
  return entry;
}

std::string expand(const Declarations::Macro& macro, const std::vector<CppTokens>& arguments) {
  std::string text;
  for (size_t at = 0; at < macro.body.size(); ++at) {
    const CppToken& token = macro.body[at];
    if (token == "##" || token == "#") continue;
    if (at == 0 || macro.body[at - 1] != "##") text += ' ';
    const size_t index = std::ranges::find(macro.parameters, token.text) - macro.parameters.begin();
    text += index < std::min(arguments.size(), macro.parameters.size()) ? spell(arguments[index])
                                                                        : std::string(token.text);
  }
  return text;
}

void collectEntries(const Declarations& source, const std::set<std::string_view>& makers,
                    CppTokens tokens, int depth, std::vector<KernelEntry>& entries) {
  constexpr size_t kMostEntries = 256;
  for (size_t at = 0; at < tokens.size() && entries.size() < kMostEntries; ++at) {
    const auto macro = makers.contains(tokens[at].text) ? source.macros().find(tokens[at].text)
                                                        : source.macros().end();
    const bool isMaker = macro != source.macros().end() && hasToken(macro->second.body, "(");
    if (isMaker && depth < kDeepestMacro) {
      const std::string text = expand(macro->second, splitTokens(insideOf(tokens, at + 1)));
      collectEntries(source, makers, tokenise(text), depth + 1, entries);
    } else if (tokens[at] == "__global__" || (macro != source.macros().end() && !isMaker)) {
      const auto entry = entryAt(tokens, at);
      if (entry && std::ranges::count(entries, entry->name, &KernelEntry::name) == 0)
        entries.push_back(*entry);
    }
  }
}

class QualifierRewriter {
 public:
  explicit QualifierRewriter(std::string_view source) : source_(source) {}

  std::string rewrite() && {
    visit(tokenise(source_));
    return std::move(text_) + std::string(source_);
  }

 private:
  void visit(CppTokens tokens) {
    for (size_t at = 0; at < tokens.size(); ++at) {
      const CppToken& token = tokens[at];
      if (token.isDirective()) {
        const std::vector<CppToken> words = tokeniseDirective(token);
        if (words.size() > 2 && words[0] == "define") visit(CppTokens(words).subspan(2));
      } else if (token == "__global__") {
        constexpr size_t kNear = 3;
        const CppTokens near = tokens.subspan(at - std::min(at, kNear));
        replace(token,
                hasToken(near.first(std::min(2 * kNear, near.size())), "inline") ? "" : "inline");
      } else if (token == "__vector__" || token == "__cube__") {
        replace(token, "__aicore__");
      } else if (token == "__kfc_workspace__") {
        replace(token, "");
      } else if ((token == "__mix__" || token == "__schedmode__") && at + 1 < tokens.size()) {
        replace(token, token == "__mix__" ? "__aicore__ TS_IGNORE" : "TS_IGNORE");
      }
    }
  }

  void replace(const CppToken& token, std::string_view with) {
    const size_t start = token.text.data() - source_.data();
    text_.append(source_.substr(0, start)).append(with);
    source_.remove_prefix(start + token.text.size());
  }

  /// What has not been copied yet.
  std::string_view source_;
  std::string text_;
};

}  // namespace

std::vector<KernelEntry> findEntries(const Declarations& source) {
  std::set<std::string_view> makers;
  for (int depth = 0; depth < kDeepestMacro; ++depth) {
    for (const auto& [name, macro] : source.macros()) {
      if (std::ranges::any_of(macro.body, [&](const CppToken& token) {
            return token == "__global__" || makers.contains(token.text);
          }))
        makers.insert(name);
    }
  }
  std::vector<KernelEntry> entries;
  collectEntries(source, makers, source.tokens(), 0, entries);
  return entries;
}

std::string withCallableEntries(std::string_view source) {
  return QualifierRewriter(source).rewrite();
}

}  // namespace tilescope

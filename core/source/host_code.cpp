#include "source/host_code.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "source/cpp_tokens.h"
#include "source/source_text.h"

namespace tilescope {
namespace {

constexpr std::string_view kHostHeaderWords =
    "acl aclnn ATen/ c10/ exe_graph/ graph/ hccl/hccl op_host/ platform/ pybind11/ Python.h "
    "register/ runtime/ tiling/ tikicpulib torch";
constexpr std::string_view kLibraryHeaderWords =
    "assert.h cassert chrono cstdio cstdlib fcntl.h fstream functional iomanip iostream iterator "
    "map "
    "memory mutex numeric optional random set sstream stdexcept stdio.h stdlib.h string sys/stat.h "
    "sys/types.h thread unistd.h unordered_map vector";
constexpr std::string_view kHostNamespaceWords =
    "at at_npu c10 c10_npu ge gert matmul_tiling op platform_ascendc py pybind11 torch";
constexpr std::string_view kHostTypeWords =
    "function ifstream map mt19937 mutex ofstream optional ostream set shared_ptr string "
    "unique_ptr "
    "unordered_map vector";
constexpr std::string_view kDeviceWords =
    "__aicore__ __global__ __vector__ __cube__ __mix__ __simt_vf__ __simt_callee__ __simd_vf__";

bool isAmong(std::string_view word, std::string_view list) {
  return std::ranges::count(splitAt(list, " "), word) > 0;
}

bool isToolkitHeader(std::string_view name) {
  return std::ranges::any_of(splitAt(kHostHeaderWords, " "),
                             [&](std::string_view start) { return name.starts_with(start); });
}

class HostCodeRemover {
 public:
  explicit HostCodeRemover(std::string& source) : source_(source), tokens_(tokenise(source)) {
    for (const std::string_view word : splitAt(kDeviceWords, " ")) deviceWords_.insert(word);
  }

  /// The library's headers are no sign, since a kernel that is only emulated may use them.
  bool findsHostCode() const {
    for (size_t at = 0; at < tokens_.size(); ++at) {
      const CppToken& token = tokens_[at];
      if (token == "<<<" || token == "BEGIN_TILING_DATA_DEF" ||
          (token == "main" && is(at + 1, "(")))
        return true;
      if (token.isDirective() &&
          (isToolkitHeader(includedName(token.text)) || hasToken(tokeniseDirective(token), "<<<")))
        return true;
    }
    return false;
  }

  void remove() {
    for (size_t at = 0; at < tokens_.size();) at = visit(at);
    // Only now, since the sets view the source.
    for (const std::string_view text : dropped_) {
      const auto first = source_.begin() + (text.data() - source_.data());
      std::replace_if(
          first, first + std::ssize(text), [](char c) { return c != '\n'; }, ' ');
    }
  }

 private:
  bool is(size_t at, std::string_view text) const {
    return at < tokens_.size() && tokens_[at] == text;
  }
  CppTokens between(size_t begin, size_t end) const {
    return CppTokens(tokens_).subspan(begin, std::min(end, tokens_.size()) - begin);
  }

  bool isForDevice(CppTokens tokens) const {
    return std::ranges::any_of(
        tokens, [&](const CppToken& token) { return deviceWords_.contains(token.text); });
  }

  bool namesHostLibrary(CppTokens tokens) const {
    for (size_t at = 0; at < tokens.size(); ++at) {
      const std::string_view word = tokens[at].text;
      if (!tokens[at].isWord()) continue;
      const bool isScope = (at + 2 < tokens.size() && tokens[at + 1] == "::") ||
                           (at > 0 && tokens[at - 1] == "namespace");
      if (word.starts_with("acl") || word.starts_with("ACL_") || hostWords_.contains(word) ||
          (isScope && isAmong(word, kHostNamespaceWords)) ||
          (word == "std" && at + 2 < tokens.size() && isAmong(tokens[at + 2].text, kHostTypeWords)))
        return true;
    }
    return false;
  }

  /// Directives stay, so that conditions and #line still pair up.
  size_t drop(size_t begin, size_t end) {
    for (const CppToken& token : between(begin, end)) {
      if (!token.isDirective()) dropped_.push_back(token.text);
    }
    return end;
  }

  void visitDirective(const CppToken& directive) {
    if (isHostHeader(includedName(directive.text))) dropped_.push_back(directive.text);
    const std::vector<CppToken> words = tokeniseDirective(directive);
    if (words.size() < 2 || words[0] != "define") return;
    const CppTokens body = CppTokens(words).subspan(2);
    macros_.insert(words[1].text);
    if (isForDevice(body)) {
      deviceWords_.insert(words[1].text);
    } else if (hasToken(body, "<<<") || namesHostLibrary(body)) {
      hostWords_.insert(words[1].text);
    }
  }

  /// Of the alternatives of an #if, each may open a brace, and only one counts.
  size_t findBodyEnd(size_t open) {
    int64_t depth = 0;
    std::vector<int64_t> depthsAtIf;
    for (size_t at = open; at < tokens_.size(); ++at) {
      const CppToken& token = tokens_[at];
      depth += token == "{" ? 1 : token == "}" ? -1 : 0;
      if (depth <= 0) return at + 1;
      if (!token.isDirective()) continue;
      visitDirective(token);
      const std::vector<CppToken> words = tokeniseDirective(token);
      const std::string_view name = words.empty() ? "" : words[0].text;
      if (name.starts_with("if")) depthsAtIf.push_back(depth);
      // An #else whose #if came before the body offers another head for it.
      if (name.starts_with("el")) depth = depthsAtIf.empty() ? 0 : depthsAtIf.back();
      if (name.starts_with("el") && depthsAtIf.empty()) return at;
      if (name == "endif" && !depthsAtIf.empty()) depthsAtIf.pop_back();
    }
    return tokens_.size();
  }

  /// Handles what starts here, at namespace scope, and returns where the next thing does.
  size_t visit(size_t at) {
    const CppToken& token = tokens_[at];
    if (token.isDirective()) visitDirective(token);
    if (token.isDirective() || token == "}" || token == ";") return at + 1;
    if (token == "extern" && is(at + 2, "{")) return at + 3;
    if (token == "namespace" && !is(at + 2, "=")) return findToken(tokens_, "{", at) + 1;
    if (token == "BEGIN_TILING_DATA_DEF")
      return drop(at, findToken(tokens_, "END_TILING_DATA_DEF", at) + 1);
    if (token.isWord() && is(at + 1, "(")) {
      // A macro's call needs no semicolon.
      const size_t end = findClosing(tokens_, at + 1) + 1;
      if (token == "REGISTER_TILING_DATA_CLASS") return drop(at, end);
      if (macros_.contains(token.text) && !is(end, "{"))
        return hostWords_.contains(token.text) ? drop(at, end) : end;
    }
    return visitDeclaration(at);
  }

  size_t visitDeclaration(size_t begin) {
    size_t at = tokens_[begin] == "template" ? findClosing(tokens_, begin + 1) + 1 : begin;
    const size_t head = at;
    const bool isType = is(at, "struct") || is(at, "class") || is(at, "union") || is(at, "enum") ||
                        is(at, "typedef");
    bool hasParameters = false;
    bool hasValue = false;
    bool isConstant = false;
    bool isFunction = false;
    while (at < tokens_.size() && !isFunction && !is(at, ";") && !is(at, "}")) {
      const CppToken& token = tokens_[at];
      if (token.isDirective()) visitDirective(token);
      hasParameters |= token == "(";
      hasValue |=
          token == "=" && !hasToken(between(at - std::min<size_t>(at - begin, 2), at), "operator");
      isConstant |= token == "constexpr";
      isFunction = token == "{" && hasParameters && !hasValue && !isType && !startsInitialiser(at);
      at = token == "{" ? findBodyEnd(at) : token == "(" ? findClosing(tokens_, at) + 1 : at + 1;
    }
    const size_t end = std::max(is(at, ";") && !isFunction ? at + 1 : at, begin + 1);
    const CppTokens whole = between(begin, end);
    if (isForDevice(whole) || (!(isFunction && !isConstant) && !namesHostLibrary(whole)))
      return end;
    if (isType && head + 1 < tokens_.size() && !is(head, "typedef") && tokens_[head + 1].isWord())
      hostWords_.insert(tokens_[head + 1].text);
    return drop(begin, end);
  }

  /// As the first braces of `Type::Type() : member{1} {}`.
  bool startsInitialiser(size_t brace) const {
    return brace >= 2 && tokens_[brace - 1].isWord() && (is(brace - 2, ":") || is(brace - 2, ","));
  }

  std::string& source_;
  std::vector<CppToken> tokens_;
  std::set<std::string_view> macros_, deviceWords_, hostWords_;
  std::vector<std::string_view> dropped_;
};

}  // namespace

bool isHostHeader(std::string_view name) {
  return isToolkitHeader(name) || isAmong(name, kLibraryHeaderWords);
}

std::string withoutHostCode(std::string source) {
  if (HostCodeRemover remover(source); remover.findsHostCode()) remover.remove();
  return source;
}

}  // namespace tilescope

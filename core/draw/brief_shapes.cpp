#include "draw/brief_shapes.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"

namespace tilescope {
namespace {

constexpr size_t kLongestOwnName = 2;
constexpr size_t kLongestSize = 9;

/// By its name if that tells, and else by its place in an image.
std::string letterFor(const std::string& name, size_t axis, size_t rank) {
  const std::string lower = lowerCase(name);
  for (const auto& [word, letter] : {std::pair("batch", "B"),
                                     {"total", "T"},
                                     {"past", "P"},
                                     {"seq", "S"},
                                     {"height", "H"},
                                     {"width", "W"}}) {
    if (lower.find(word) != std::string::npos) return letter;
  }
  const bool isWord = lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
  if (isWord && lower.front() != '_') return upperCase(lower.substr(0, 1));
  return rank == 4 ? std::string(1, "NCHW"[axis]) : axis == 0 ? "N" : "L";
}

/// "~H/2" or "~4*H", for an expression of one symbol that grows so.
std::optional<std::string> approximate(const Expr& size, const std::string& symbol) {
  const auto factorAt = [&](int64_t value) {
    const auto result = size.substitute([&](const std::string&) { return Expr(value); }).constant();
    return static_cast<double>(result.value_or(0)) / static_cast<double>(value);
  };
  const double factor = factorAt(1 << 24);
  if (factor <= 0) return std::nullopt;
  const double ratio = std::max(factor, 1 / factor);
  if (std::abs(ratio - std::round(ratio)) > 0.01 || std::abs(factorAt(1 << 23) / factor - 1) > 0.01)
    return std::nullopt;
  if (std::llround(ratio) == 1) return "~" + symbol;
  return factor < 1 ? fmt::format("~{}/{}", symbol, std::llround(ratio))
                    : fmt::format("~{}*{}", std::llround(ratio), symbol);
}

}  // namespace

BriefShapes::BriefShapes(const Graph& graph, const Shapes& shapes) : shapes_(shapes) {
  std::map<std::string, int64_t> uses;
  for (const auto& [name, info] : shapes.symbols) {
    if (name.size() <= kLongestOwnName) uses[aliases_[name] = name] = 1;
  }
  const auto add = [&](const std::string& name, const std::string& letter) {
    std::string alias = letter;
    while (uses.contains(alias)) alias = letter + std::to_string(++uses[letter]);
    uses[alias] = 1;
    return aliases_[name] = alias;
  };
  std::set<NodeId> inputs;
  for (const auto& [name, info] : shapes.symbols) {
    if (info.kind == SymbolInfo::Kind::Input) inputs.insert(info.node);
  }
  for (const NodeId id : inputs) {
    const Node& node = graph.nodes[id];
    if (node.outputs.empty() || node.outputs.front() == kNone) continue;
    const Dims dims = shapes.tensors[node.outputs.front()].dims.value_or(Dims());
    for (size_t axis = 0; axis < dims.size(); ++axis) {
      const std::string* name = dims[axis].symbolName();
      if (name == nullptr || aliases_.contains(*name) || !shapes.isExpressible(dims[axis]))
        continue;
      key_.push_back(add(*name, letterFor(*name, axis, dims.size())) + " = " + *name);
    }
  }
  for (const auto& [name, info] : shapes.symbols) {
    if (!aliases_.contains(name)) add(name, "n");
  }
}

std::string BriefShapes::sizeText(const Expr& size) const {
  if (size.isConstant()) return size.text();
  if (!shapes_.isExpressible(size)) return "?";
  const Expr brief = size.substitute([&](const std::string& name) -> std::optional<Expr> {
    const auto alias = aliases_.find(name);
    if (alias == aliases_.end()) return std::nullopt;
    return Expr::symbol(alias->second, 0);
  });
  std::string text = brief.text();
  std::erase(text, ' ');
  if (text.size() <= kLongestSize) return text;
  std::set<std::string> symbols;
  brief.collectSymbols(symbols);
  const auto nearly = symbols.size() == 1 ? approximate(brief, *symbols.begin()) : std::nullopt;
  if (nearly) return *nearly;
  return symbols.size() <= 3 ? "ƒ(" + join(std::vector(symbols.begin(), symbols.end()), ",") + ")"
                             : "ƒ(…)";
}

std::string BriefShapes::shapeText(TensorId tensor) const {
  const auto& dims = shapes_.tensors[tensor].dims;
  if (!dims) return shapes_.shapeText(tensor);
  std::vector<std::string> sizes;
  for (const Expr& size : *dims) sizes.push_back(sizeText(size));
  return "[" + join(sizes, ", ") + "]";
}

}  // namespace tilescope

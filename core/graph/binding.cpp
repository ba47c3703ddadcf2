#include "graph/binding.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"

namespace tilescope {
namespace {

Result<DimRange> intersect(const std::string& name, DimRange a, DimRange b) {
  if (a == DimRange{}) return b;
  if (b == DimRange{}) return a;
  const DimRange both{std::max(a.min, b.min),
                      a.max < 0 || b.max < 0 ? std::max(a.max, b.max) : std::min(a.max, b.max)};
  if (both.max < 0 || both.min <= both.max) return both;
  return fail(Errc::BadBinding, "the dimension {} cannot be both {} and {}", name, a.text(),
              b.text());
}

/// Some exporters write the same word for every unknown size.
bool isPlaceholder(const std::string& name) {
  constexpr auto kWords =
      std::to_array<std::string_view>({"", "?", "*", "_", "-", "-1", "none", "null", "unk",
                                       "unknown", "any", "dyn", "dynamic", "n/a"});
  return std::ranges::count(kWords, lowerCase(name)) > 0;
}

std::string nameByPlace(const Node& input, size_t axis) {
  return input.name + "_" + std::to_string(axis);
}

InputDim namedDim(const Node& input, const TensorDesc& desc, size_t axis, DimRange range) {
  const std::string stored = axis < desc.dimNames.size() ? desc.dimNames[axis] : "";
  return {isPlaceholder(stored) ? nameByPlace(input, axis) : stored, range, stored};
}

/// Calls `visit(input, axis, dim)` for each dimension that has a name.
template <typename Visit>
void forEachNamedDim(BoundInputs& bound, const Visit& visit) {
  for (BoundInput& input : bound.inputs) {
    for (size_t axis = 0; input.dims && axis < input.dims->size(); ++axis) {
      if (!(*input.dims)[axis].name.empty()) visit(input, axis, (*input.dims)[axis]);
    }
  }
}

/// A name is only a hint, so dimensions that share one but were given different sizes part ways.
void separateConflicts(const Graph& graph, BoundInputs& bound) {
  std::map<std::string, Result<DimRange>> ranges;
  forEachNamedDim(bound, [&](const BoundInput&, size_t, const InputDim& dim) {
    Result<DimRange>& range = ranges[dim.name];
    if (range) range = intersect(dim.name, *range, dim.range);
  });
  forEachNamedDim(bound, [&](const BoundInput& input, size_t axis, InputDim& dim) {
    if (!ranges[dim.name] && dim.range != DimRange{})
      dim.name = nameByPlace(graph.nodes[input.node], axis);
  });
}

bool answersTo(const InputDim& dim, const std::string& name) {
  if (dim.name == name || (!name.empty() && dim.storedName == name)) return true;
  std::set<std::string> symbols;
  if (const auto formula = parseDimFormula(dim.name)) formula->collectSymbols(symbols);
  return symbols.contains(name);
}

/// Gives each free dimension whose name is an expression the size that follows from `ranges`.
void applyFormulas(const std::map<std::string, DimRange>& ranges, BoundInputs& bound) {
  std::set<std::string> names;
  forEachNamedDim(bound,
                  [&](const BoundInput&, size_t, const InputDim& dim) { names.insert(dim.name); });
  forEachNamedDim(bound, [&](const BoundInput&, size_t, InputDim& dim) {
    const auto formula = dim.range == DimRange{} ? parseDimFormula(dim.name) : std::nullopt;
    if (!formula) return;
    const Expr size = formula->substitute([&](const std::string& name) -> std::optional<Expr> {
      const auto range = ranges.find(name);
      if (range != ranges.end() && range->second.isFixed()) return range->second.min;
      return names.contains(name) ? Expr::symbol(name, range->second.min) : Expr::unknown();
    });
    if (!size.isKnown() || surelyLess(size, 0)) return;
    dim.formula = size;
    if (size.isConstant()) dim.range = DimRange::fixed(size.constantTerm());
  });
}

/// `given` is null if the binding does not name this input.
Result<BoundInput> bindInput(const Graph& graph, NodeId id, const std::vector<DimRange>* given,
                             bool& overridesModel) {
  const Node& node = graph.nodes[id];
  const TensorDesc desc = graph.tensors[node.outputs.front()].stored.value_or(TensorDesc{});
  if (!desc.shape && given == nullptr) return BoundInput{id, std::nullopt};
  const auto shape = desc.shape ? *desc.shape : std::vector<int64_t>(given->size(), -1);
  if (given != nullptr && given->size() != shape.size()) {
    return fail(Errc::BadBinding, "the input {} has {} dimensions, not {}", node.name, shape.size(),
                given->size());
  }
  std::vector<InputDim> dims;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const DimRange stored = shape[axis] < 0 ? DimRange{} : DimRange::fixed(shape[axis]);
    const DimRange range = given != nullptr ? (*given)[axis] : stored;
    if (stored.isFixed() && range.isFixed() && stored != range) {
      return fail(Errc::BadBinding, "the model fixes axis {} of the input {} at {}, not {}", axis,
                  node.name, stored.min, range.min);
    }
    const bool isNamed = !stored.isFixed() || !range.isFixed();
    overridesModel |= stored.isFixed() && isNamed;
    dims.push_back(isNamed ? namedDim(node, desc, axis, range) : InputDim{"", range});
  }
  return BoundInput{id, std::move(dims)};
}

/// Dimensions of one name are one size, however each was bound.
Status unifyDimensions(BoundInputs& bound, const std::map<std::string, DimRange>& byName) {
  std::map<std::string, DimRange> ranges;
  std::vector<InputDim*> named;
  forEachNamedDim(bound, [&](const BoundInput&, size_t, InputDim& dim) { named.push_back(&dim); });
  for (const InputDim* dim : named)
    ranges[dim->name] = TS_TRY(intersect(dim->name, ranges[dim->name], dim->range));
  for (const auto& [name, range] : byName) {
    const auto isMeant = [&wanted = name](const InputDim* dim) { return answersTo(*dim, wanted); };
    if (!ranges.contains(name) && std::ranges::none_of(named, isMeant)) {
      std::vector<std::string> names;
      for (const InputDim& dim : bound.namedDims()) names.push_back(dim.name);
      return fail(Errc::BadBinding, "there is no free dimension '{}'; the model has: {}", name,
                  names.empty() ? "none" : join(names, ", "));
    }
    ranges[name] = TS_TRY(intersect(name, ranges[name], range));
  }
  for (InputDim* dim : named) {
    dim->range = ranges[dim->name];
    // Binding a placeholder binds every dimension that has it.
    if (const auto given = byName.find(dim->storedName); given != byName.end()) {
      dim->range = TS_TRY(intersect(dim->storedName, dim->range, given->second));
    }
  }
  if (!bound.ignoresFormulas) applyFormulas(ranges, bound);
  return {};
}

}  // namespace

std::string DimRange::text() const {
  if (*this == DimRange{}) return "-1";
  return std::to_string(min) + (isFixed() ? "" : "~" + std::to_string(max));
}

Result<DimRange> parseDimRange(std::string_view text) {
  const auto ends = splitAt(text, "~");
  const auto min = parseInteger(ends.front());
  const auto max = parseInteger(ends.back());
  if (ends.size() == 1 && min == -1) return DimRange{};
  if (ends.size() > 2 || !min || !max || *min < 0 || (*max != -1 && *max < *min)) {
    return fail(Errc::BadBinding, "'{}' is not a size, a range such as 1~8, or -1", text);
  }
  return DimRange{*min, *max};
}

Status Binding::addDim(std::string_view setting) {
  const size_t equals = setting.rfind('=');
  if (equals == std::string_view::npos) {
    return fail(Errc::BadBinding, "write a dimension as NAME=SIZE, not '{}'", setting);
  }
  const DimRange range = TS_TRY(parseDimRange(setting.substr(equals + 1)));
  dims[std::string(trim(setting.substr(0, equals)))] = range;
  return {};
}

Status Binding::addInputShapes(std::string_view text) {
  for (const std::string_view item : splitAt(text, ";")) {
    if (item.empty()) continue;
    // A name may itself hold colons, as in TensorFlow's "input:0".
    const size_t colon = item.rfind(':');
    if (colon == std::string_view::npos) {
      return fail(Errc::BadBinding, "write an input's shape as NAME:1,3,224,224, not '{}'", item);
    }
    std::string_view sizes = trim(item.substr(colon + 1));
    if (sizes.starts_with('[') && sizes.ends_with(']')) sizes = sizes.substr(1, sizes.size() - 2);
    std::vector<DimRange> shape;
    if (!sizes.empty()) {
      for (const auto size : splitAt(sizes, ",")) shape.push_back(TS_TRY(parseDimRange(size)));
    }
    inputs[std::string(trim(item.substr(0, colon)))] = std::move(shape);
  }
  return {};
}

void Binding::update(const Binding& newer) {
  for (const auto& [name, range] : newer.dims) dims[name] = range;
  for (const auto& [name, shape] : newer.inputs) inputs[name] = shape;
}

std::string Binding::inputShapesText() const {
  std::vector<std::string> items;
  for (const auto& [name, shape] : inputs) {
    std::vector<std::string> sizes;
    for (const DimRange& range : shape) sizes.push_back(range.text());
    items.push_back(name + ":" + join(sizes, ","));
  }
  return join(items, ";");
}

std::vector<InputDim> BoundInputs::namedDims() const {
  std::vector<InputDim> named;
  std::set<std::string_view> seen;
  for (const BoundInput& input : inputs) {
    if (!input.dims) continue;
    for (const InputDim& dim : *input.dims) {
      if (!dim.name.empty() && !dim.formula && seen.insert(dim.name).second) named.push_back(dim);
    }
  }
  return named;
}

std::optional<Expr> parseDimFormula(std::string name) {
  if (name.find_first_of("+-*/(") == std::string::npos) return std::nullopt;
  // Exporters write Python, whose // rounds down as our / does.
  for (size_t at = 0; (at = name.find("//", at)) != std::string::npos;) name.erase(at, 1);
  for (size_t at = 0; (at = name.find("floor(", at)) != std::string::npos;) name.erase(at, 5);
  const auto formula = parseExpr(name, 0);
  if (!formula || formula->isConstant()) return std::nullopt;
  return *formula;
}

bool hasDimension(const Graph& graph, const std::string& name) {
  return bindInputs(graph, {.dims = {{name, DimRange{}}}}).has_value();
}

Result<BoundInputs> bindInputs(const Graph& graph, const Binding& binding, bool ignoresFormulas) {
  BoundInputs bound{.ignoresFormulas = ignoresFormulas};
  std::vector<std::string> names;
  for (const NodeId id : graph.subgraphs[kRoot].nodes) {
    const Node& node = graph.nodes[id];
    if (!node.isData() || node.outputs.empty() || node.isImplicit != graph.isOnnx()) continue;
    const auto given = binding.inputs.find(node.name);
    bound.inputs.push_back(
        TS_TRY(bindInput(graph, id, given != binding.inputs.end() ? &given->second : nullptr,
                         bound.overridesModel)));
    names.push_back(node.name);
  }
  for (const auto& [name, shape] : binding.inputs) {
    if (std::ranges::count(names, name) == 0) {
      return fail(Errc::BadBinding, "there is no input '{}'; the inputs are: {}", name,
                  join(names, ", "));
    }
  }
  separateConflicts(graph, bound);
  TS_TRY(unifyDimensions(bound, binding.dims));
  return bound;
}

Result<Binding> parseBinding(const std::string& text) {
  Binding binding;
  if (text.find('=') == std::string::npos) {
    TS_TRY(binding.addInputShapes(text));
    return binding;
  }
  for (const std::string_view dim : splitAt(text, ",;")) TS_TRY(binding.addDim(dim));
  return binding;
}

}  // namespace tilescope

#include "graph/binding.h"

#include <algorithm>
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
  return fail("bad_binding", "the dimension {} cannot be both {} and {}", name, a.text(), b.text());
}

std::string dimensionName(const Node& input, const TensorDesc& desc, size_t axis) {
  const std::string stored = axis < desc.dimNames.size() ? desc.dimNames[axis] : "";
  // Some exporters write the same placeholder for every unknown size.
  const bool isPlaceholder = stored.empty() || stored == "?" || stored == "-1" || stored == "None";
  return isPlaceholder ? input.name + "_" + std::to_string(axis) : stored;
}

/// `given` is null if the binding does not name this input.
Result<BoundInput> bindInput(const Graph& graph, NodeId id, const std::vector<DimRange>* given,
                             bool& overridesModel) {
  const Node& node = graph.nodes[id];
  const TensorDesc desc = graph.tensors[node.outputs.front()].stored.value_or(TensorDesc{});
  if (!desc.shape && given == nullptr) return BoundInput{id, std::nullopt};
  const auto shape = desc.shape ? *desc.shape : std::vector<int64_t>(given->size(), -1);
  if (given != nullptr && given->size() != shape.size()) {
    return fail("bad_binding", "the input {} has {} dimensions, not {}", node.name, shape.size(),
                given->size());
  }
  std::vector<InputDim> dims;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const DimRange stored = shape[axis] < 0 ? DimRange{} : DimRange::fixed(shape[axis]);
    const DimRange range = given != nullptr ? (*given)[axis] : stored;
    if (stored.isFixed() && range.isFixed() && stored != range) {
      return fail("bad_binding", "the model fixes axis {} of the input {} at {}, not {}", axis,
                  node.name, stored.min, range.min);
    }
    const bool isNamed = !stored.isFixed() || !range.isFixed();
    overridesModel |= stored.isFixed() && isNamed;
    dims.push_back({isNamed ? dimensionName(node, desc, axis) : "", range});
  }
  return BoundInput{id, std::move(dims)};
}

/// Dimensions of one name are one size, however each was bound.
Status unifyDimensions(BoundInputs& bound, const std::map<std::string, DimRange>& byName) {
  std::map<std::string, DimRange> ranges;
  std::vector<InputDim*> named;
  for (BoundInput& input : bound.inputs) {
    if (!input.dims) continue;
    for (InputDim& dim : *input.dims) {
      if (dim.name.empty()) continue;
      named.push_back(&dim);
      ranges[dim.name] = TS_TRY(intersect(dim.name, ranges[dim.name], dim.range));
    }
  }
  for (const auto& [name, range] : byName) {
    if (!ranges.contains(name)) {
      std::vector<std::string> names;
      for (const InputDim& dim : bound.namedDims()) names.push_back(dim.name);
      return fail("bad_binding", "there is no free dimension '{}'; the model has: {}", name,
                  names.empty() ? "none" : join(names, ", "));
    }
    ranges[name] = TS_TRY(intersect(name, ranges[name], range));
  }
  for (InputDim* dim : named) dim->range = ranges[dim->name];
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
    return fail("bad_binding", "'{}' is not a size, a range such as 1~8, or -1", text);
  }
  return DimRange{*min, *max};
}

Status Binding::addDim(std::string_view setting) {
  const size_t equals = setting.rfind('=');
  if (equals == std::string_view::npos) {
    return fail("bad_binding", "write a dimension as NAME=SIZE, not '{}'", setting);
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
      return fail("bad_binding", "write an input's shape as NAME:1,3,224,224, not '{}'", item);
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
      if (!dim.name.empty() && seen.insert(dim.name).second) named.push_back(dim);
    }
  }
  return named;
}

Result<BoundInputs> bindInputs(const Graph& graph, const Binding& binding) {
  BoundInputs bound;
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
      return fail("bad_binding", "there is no input '{}'; the inputs are: {}", name,
                  join(names, ", "));
    }
  }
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

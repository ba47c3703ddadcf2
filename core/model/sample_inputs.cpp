#include "model/sample_inputs.h"

#include <algorithm>

#include "analysis/gears.h"
#include "analysis/mask_values.h"
#include "base/arithmetic.h"
#include "base/text.h"
#include "graph/axis_use.h"
#include "graph/sample_sizes.h"
#include "op/npy.h"
#include "rewrite/input_value.h"

namespace tilescope {
namespace {

// For each sample, the sizes to try for the free dimensions. The second starts with an odd one.
const std::vector<std::vector<int64_t>> kSampleSizes = {{32, 64, 224, 640, 8, 2, 1},
                                                        {13, 96, 224, 640, 4, 1}};
// The wider second sample reaches the branches that a mask takes for large values.
constexpr std::array<double, 2> kReaches = {2, 8};
// A float input this small is a setting, such as a speed, which zero or less would upset.
constexpr int64_t kMostSettingElements = 4;
constexpr int64_t kMostSampleElements = int64_t{1} << 30;

/// The smallest table that the input is an index into.
std::optional<int64_t> findTableSize(const Analysis& model, TensorId input) {
  const Graph& graph = model.graph();
  std::optional<int64_t> smallest;
  std::set<TensorId> seen = {input};
  for (std::vector<TensorId> pending = {input}; !pending.empty();) {
    const TensorId id = pending.back();
    pending.pop_back();
    for (const NodeId reader : graph.tensors[id].consumers) {
      const Node& node = graph.nodes[reader];
      if (node.isImplicit || node.inputs.empty() || node.inputs.front() == kNone ||
          node.outputs.empty())
        continue;
      if (node.inputs.front() == id) {
        const bool keepsValues =
            isView(node) || std::ranges::count(std::array{"Cast", "Expand", "Gather", "Identity",
                                                          "Slice", "Split", "Transpose"},
                                               node.type) > 0;
        for (const TensorId output : node.outputs) {
          if (keepsValues && output != kNone && seen.insert(output).second)
            pending.push_back(output);
        }
      } else if (const auto shape = model.shapes().tensors[node.inputs.front()].fixedShape();
                 shape && !shape->empty() &&
                 (node.type == "Gather" || node.type == "GatherElements")) {
        const int64_t axis = node.attributes.integer("axis").value_or(0);
        smallest = std::min(smallest.value_or(INT64_MAX),
                            (*shape)[(axis + std::ssize(*shape)) % shape->size()]);
      }
    }
  }
  return smallest;
}

/// The longest that a length can be: the last axis of the inputs that have a batch.
int64_t findLongestLength(const Analysis& model) {
  int64_t longest = INT64_MAX;
  for (const TensorId input : model.graph().subgraphs[kRoot].inputs) {
    const auto shape = model.shapes().tensors[input].fixedShape();
    if (shape && shape->size() >= 2) longest = std::min(longest, (*shape)[1]);
  }
  return longest == INT64_MAX ? 1 : longest;
}

/// Fills an input that the user has said nothing about.
void drawInput(const Analysis& model, TensorId id, size_t sample, Array& array) {
  const Node& input = model.graph().nodes[model.graph().tensors[id].producer];
  const uint64_t seed = id * kSampleSizes.size() + sample;
  const auto drawIntegers = [&](int64_t low, int64_t high) {
    drawUniform(array, static_cast<double>(low), static_cast<double>(high), seed);
  };
  if (isFloating(array.type())) {
    const double reach = kReaches[sample];
    return array.count() <= kMostSettingElements ? drawUniform(array, 0.6, 1.4, seed)
                                                 : drawUniform(array, -reach, reach, seed);
  }
  if (looksLikeMask(input, array.type())) return drawIntegers(0, 2);
  if (const auto size = findTableSize(model, id)) return drawIntegers(0, *size);
  const int64_t length = findLongestLength(model);
  if (lowerCase(input.name).find("len") != std::string::npos) return drawIntegers(length, length);
  drawIntegers(sample == 0 ? 1 : 0, 4);
}

}  // namespace

std::map<std::string, int64_t> trueValuesOf(const Analysis& model,
                                            const std::vector<PaddingRisk>& risks) {
  std::map<std::string, int64_t> values;
  for (const BoundInput& input : model.shapes().inputs.inputs) {
    const Node& node = model.graph().nodes[input.node];
    if (looksLikeMask(node, model.shapes().tensors[node.outputs.front()].type))
      values[node.name] = 1;
  }
  for (const PaddingRisk& risk : risks) {
    for (const PaddingRisk::Mask& mask : risk.masks) {
      if (values.contains(mask.input)) values[mask.input] = 1 - mask.padding;
    }
  }
  return values;
}

Tensors padInputsTo(const Analysis& longer, Tensors inputs, const std::vector<PaddingRisk>& risks) {
  const std::map<std::string, int64_t> trueValues = trueValuesOf(longer, risks);
  for (const TensorId id : longer.graph().subgraphs[kRoot].inputs) {
    const auto input = inputs.find(longer.graph().tensors[id].name);
    const auto shape = longer.shapes().tensors[id].fixedShape();
    if (input == inputs.end() || !shape) continue;
    input->second =
        resized(input->second, *shape,
                trueValues.contains(input->first) ? 1 - trueValues.at(input->first) : 0);
  }
  return inputs;
}

Result<Analysis> bindEveryDimension(const Analysis& model,
                                    const std::function<int64_t(const InputDim&)>& sizeOf) {
  Settings settings = model.settings();
  settings.assumptions = {};
  settings.binding = {};
  for (const BoundInput& input : model.shapes().inputs.inputs) {
    const std::string& name = model.graph().nodes[input.node].name;
    if (!input.dims) return fail(Errc::BadBinding, "the rank of {} is unknown", name);
    std::vector<DimRange>& shape = settings.binding.inputs[name];
    for (const InputDim& dim : *input.dims)
      shape.push_back(dim.formula        ? DimRange()
                      : dim.name.empty() ? dim.range
                                         : DimRange::fixed(sizeOf(dim)));
  }
  return model.with(std::move(settings));
}

Result<SampleInputs> SampleInputs::of(const Analysis& model,
                                      std::map<std::string, std::filesystem::path> files,
                                      std::map<std::string, std::string> values) {
  SampleInputs samples(model);
  samples.values_ = std::move(values);
  for (const auto& [name, file] : files) TS_TRY(samples.addFile(name, file));
  samples.files_ = std::move(files);
  return samples;
}

Status SampleInputs::addFile(const std::string& name, const std::filesystem::path& file) {
  const Graph& graph = model_.graph();
  std::vector<std::string> names;
  for (const TensorId id : graph.subgraphs[kRoot].inputs) names.push_back(graph.tensors[id].name);
  const auto index = std::ranges::find(names, name) - names.begin();
  if (index == std::ssize(names))
    return fail(Errc::BadBinding, "there is no input '{}'{}", name, suggestionFor(name, names));
  if (values_.contains(name)) return fail(Errc::BadBinding, "{} has both a value and a file", name);
  const NpyHeader header = TS_TRY(readNpyHeader(file));
  const TensorId id = graph.subgraphs[kRoot].inputs[index];
  const DataType type = model_.shapes().tensors[id].type;
  if (isFloating(header.type) && !isFloating(type))
    return fail(Errc::BadNpy, "{}: it holds {}, but {} is {}", file.string(), nameOf(header.type),
                name, nameOf(type));
  const auto isWithin = [](const InputDim& dim, int64_t size) {
    return dim.range == DimRange() ||
           (size >= dim.range.min && (dim.range.max < 0 || size <= dim.range.max));
  };
  const auto& dims = withFiles_.shapes().inputs.inputs[index].dims;
  if (dims && !std::ranges::equal(*dims, header.shape, isWithin)) {
    return fail(Errc::BadNpy, "{}: its shape is [{}], but that of {} is {}", file.string(),
                join(header.shape, ", "), name, withFiles_.shapes().shapeText(id));
  }
  Settings settings = withFiles_.settings();
  std::vector<DimRange>& shape = settings.binding.inputs[name] = {};
  std::ranges::transform(header.shape, std::back_inserter(shape), DimRange::fixed);
  auto bound = withFiles_.with(std::move(settings));
  if (!bound) return failIn(file.string(), bound.error());
  withFiles_ = std::move(*bound);
  return {};
}

size_t SampleInputs::count() const {
  // What the user gives is meant for one sample of the rest.
  return files_.empty() ? kSampleSizes.size() : 1;
}

Result<Analysis> SampleInputs::sized(size_t sample) const {
  Result<Analysis> bound = withFiles_;
  for (const int64_t batch : {sample == 0 ? 2 : 1, 1}) {
    for (const int64_t size : kSampleSizes[sample]) {
      bound = bindEveryDimension(withFiles_, [&](const InputDim& dim) {
        const int64_t wanted = std::max(namesBatch(dim.name) ? batch : size, dim.range.min);
        return dim.range.max < 0 ? wanted : std::min(wanted, dim.range.max);
      });
      if (bound) return bound;
    }
  }
  return bound;
}

Result<Tensors> SampleInputs::make(const Analysis& sized, size_t sample,
                                   const std::map<std::string, int64_t>& trueValues) const {
  Tensors inputs;
  for (const TensorId id : sized.graph().subgraphs[kRoot].inputs) {
    const std::string& name = sized.graph().tensors[id].name;
    const TensorFacts& facts = sized.shapes().tensors[id];
    std::optional<Array> array = noSampleSizes().allocate(facts, kMostSampleElements);
    if (!array) return fail(Errc::Unsupported, "no sample can be made for the input {}", name);
    if (files_.contains(name)) {
      TS_TRY(readNpyInto(files_.at(name), *array));
    } else if (values_.contains(name)) {
      array = TS_TRY(parseInputValue(name, values_.at(name), facts));
    } else if (trueValues.contains(name)) {
      for (int64_t i = 0; i < array->count(); ++i) array->setInteger(i, trueValues.at(name));
    } else {
      drawInput(sized, id, sample, *array);
    }
    inputs.emplace(name, std::move(*array));
  }
  return inputs;
}

}  // namespace tilescope

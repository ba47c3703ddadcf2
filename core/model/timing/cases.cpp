#include "model/timing/cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/gear_advice.h"
#include "analysis/padding.h"
#include "base/arithmetic.h"
#include "base/sorted.h"
#include "base/text.h"
#include "import/request_table.h"
#include "model/sample_inputs.h"
#include "op/npy.h"

namespace tilescope {
namespace {

using SizeCounts = std::vector<std::pair<std::vector<int64_t>, int64_t>>;

/// Bins the sizes by their share of the requests, more finely for the largest 2%, which decide the
/// 99th percentile. The request in the middle of each bin stands for it.
SizeCounts summarise(SizeCounts sizes) {
  if (sizes.size() <= kMaxTimedSizes) return sizes;
  std::ranges::stable_sort(sizes, {},
                           [](const auto& size) { return saturatingProduct(size.first); });
  std::vector<int64_t> ends;
  for (const auto& [size, count] : sizes) ends.push_back(count + (ends.empty() ? 0 : ends.back()));
  std::vector<double> edges;
  for (size_t bin = 1; bin <= kMaxTimedSizes - 3; ++bin)
    edges.push_back(0.98 * static_cast<double>(bin) / (kMaxTimedSizes - 3));
  edges.insert(edges.end(), {0.985, 0.995, 1});
  std::map<std::vector<int64_t>, int64_t> counts;
  int64_t start = 0;
  for (const double edge : edges) {
    const auto end = static_cast<int64_t>(edge * static_cast<double>(ends.back()));
    if (end > start)
      counts[sizes[std::ranges::upper_bound(ends, (start + end) / 2) - ends.begin()].first] +=
          end - start;
    start = end;
  }
  return {counts.begin(), counts.end()};
}

std::string shapesTextOf(const Tensors& inputs) {
  std::vector<std::string> shapes;
  for (const auto& [name, array] : inputs) shapes.push_back(name + ":" + join(array.shape(), ","));
  return join(shapes, ";");
}

class CaseMaker {
 public:
  CaseMaker(const TimeSpec& spec, const std::vector<Variant>& variants)
      : spec_(spec), variants_(variants) {
    for (const Variant& variant : variants)
      values_.insert(variant.values.begin(), variant.values.end());
    const auto plain = std::ranges::find_if(variants, &Variant::isPlainOnnx);
    if (plain != variants.end()) model_ = plain->files.front().analysis;
  }

  Result<TimedCases> make() && {
    const TimeOptions& options = spec_.options;
    if (model_) cases_.trueValues = trueValuesOf(*model_, assessPadding(*model_, false));
    if (!options.requestLog.empty()) {
      TS_TRY(addLoggedCases());
    } else {
      cases_.all.emplace_back();
      if (model_) cases_.all.back().inputs = TS_TRY(draw(withShapesOfOthers(*model_)));
    }
    for (TimedCase& each : cases_.all) TS_TRY(drawMissing(each.inputs));
    for (const auto& [name, file] : options.inputs) {
      if (!cases_.all.front().inputs.contains(name))
        return fail(Errc::BadBinding, "there is no input '{}'", name);
    }
    if (options.requestLog.empty()) warnOfGuessedSizes();
    cases_.description = options.requestLog.empty()
                             ? shapesTextOf(cases_.all.front().inputs)
                             : fmt::format("{} sizes of {}", cases_.all.size(),
                                           options.requestLog.filename().string());
    for (const auto& [name, file] : options.inputs)
      cases_.description += fmt::format("; {} from {}", name, file.filename().string());
    if (options.inputs.size() < cases_.all.front().inputs.size())
      cases_.description += "; seeded values";
    return std::move(cases_);
  }

 private:
  Result<Tensors> draw(const Analysis& model) {
    auto files = spec_.options.inputs;
    auto values = values_;
    const ModelDescription form = describeInputs(model);
    std::erase_if(files, [&](const auto& file) { return !form.types.contains(file.first); });
    std::erase_if(values, [&](const auto& value) { return files.contains(value.first); });
    const SampleInputs samples = TS_TRY(SampleInputs::of(model, files, values));
    const Analysis sized = TS_TRY(samples.sized(0));
    return samples.make(sized, 0, model_ ? cases_.trueValues : trueValuesOf(sized, {}));
  }

  void warnOfGuessedSizes() {
    const Tensors& inputs = cases_.all.front().inputs;
    const auto isSized = [&](const std::string& name) {
      return spec_.options.inputs.contains(name) ||
             std::ranges::any_of(variants_, [&](const Variant& variant) {
               const ModelDescription& form = variant.files.front().form;
               return !form.shapes.contains(name) || !form.gears.empty() ||
                      std::ranges::count(form.shapes.at(name), -1) == 0;
             });
    };
    if (std::ranges::all_of(keysOf(inputs), isSized)) return;
    cases_.warnings.emplace_back(
        "some sizes are free, so the model is timed at {}; choose them with {} or {}",
        shapesTextOf(inputs), RequestField{"dim"}, RequestField{"request-log"});
  }

  /// A model with free sizes is compared at those that another variant is made for.
  Analysis withShapesOfOthers(Analysis model) const {
    for (const Variant& variant : variants_) {
      for (const VariantFile& file : variant.files) {
        for (const auto& [name, shape] :
             file.form.gears.empty() ? file.form.shapes : file.form.gears.back()) {
          const InputShapes own = describeInputs(model).shapes;
          if (!own.contains(name) || std::ranges::count(own.at(name), -1) == 0 ||
              spec_.options.inputs.contains(name) || std::ranges::count(shape, -1) > 0) {
            continue;
          }
          Settings settings = model.settings();
          std::ranges::transform(shape, std::back_inserter(settings.binding.inputs[name] = {}),
                                 DimRange::fixed);
          model = model.with(std::move(settings)).value_or(model);
        }
      }
    }
    return model;
  }

  Status addLoggedCases() {
    const TimeOptions& options = spec_.options;
    if (!model_)
      return fail(Errc::Usage, "a log names the dimensions of an ONNX file, so name that file too");
    if (!options.inputs.empty())
      return fail(Errc::Usage, "an input file has one shape, so it cannot go with a log of sizes");
    const ColumnMatch match =
        TS_TRY(matchColumns({.requests = options.requestLog, .columns = options.columns}, *model_));
    if (const auto* lacking = match.unmatched()) {
      return fail(Errc::BadCsv,
                  "{}: none of the columns {} is named as {}; say which it is with {}",
                  options.requestLog.string(), join(match.columns, ", "), lacking->place,
                  Message("{} {}", RequestField{"columns"}, shellWord(lacking->name + "=COLUMN")));
    }
    if (match.dimensions.empty())
      return fail(Errc::BadBinding, "the model has no free dimension for the log to give");
    std::set<std::string> columns;
    for (const auto& dimension : match.dimensions) columns.insert(dimension.column);
    const Requests requests =
        TS_TRY(readRequestTable(options.requestLog, {columns.begin(), columns.end()}));
    cases_.warnings = requests.warnings;
    if (requests.counts.size() > kMaxTimedSizes)
      cases_.warnings.emplace_back("the log has {} distinct sizes, for which at most {} are run",
                                   requests.counts.size(), kMaxTimedSizes);
    for (const auto& [sizes, count] : summarise({requests.counts.begin(), requests.counts.end()})) {
      Settings settings = model_->settings();
      for (const auto& dimension : match.dimensions)
        settings.binding.dims[dimension.name] =
            DimRange::fixed(sizes[findColumn(requests.dims, dimension.column).value_or(0)]);
      const Result<Analysis> sized = model_->with(std::move(settings));
      if (!sized) return failIn(options.requestLog.string(), sized.error());
      Tensors inputs = TS_TRY(draw(*sized));
      cases_.all.push_back({std::move(inputs), count});
    }
    return {};
  }

  /// The inputs of the variants that the first ONNX file lacks, or all of them if there is none.
  Status drawMissing(Tensors& inputs) {
    for (const Variant& variant : variants_) {
      std::set<std::string> computed;
      for (const VariantFile& file : variant.files) {
        for (const auto& [name, type] : file.form.types) {
          if (inputs.contains(name) || computed.contains(name)) continue;
          inputs.emplace(name, file.analysis ? TS_TRY(draw(*file.analysis)).at(name)
                                             : TS_TRY(drawForCompiled(file.form, name)));
        }
        if (!file.analysis) continue;
        const Graph& graph = file.analysis->graph();
        for (const TensorId output : graph.subgraphs[kRoot].outputs)
          computed.insert(graph.tensors[output].name);
      }
    }
    return {};
  }

  /// An integer is zero, since it may be an index into a table whose size is not known.
  Result<Array> drawForCompiled(const ModelDescription& form, const std::string& name) const {
    const auto file = spec_.options.inputs.find(name);
    std::vector<int64_t> shape = (form.gears.empty() ? form.shapes : form.gears.back()).at(name);
    if (const auto bound = spec_.settings.binding.inputs.find(name);
        bound != spec_.settings.binding.inputs.end()) {
      shape.clear();
      for (const DimRange& range : bound->second) shape.push_back(range.max);
    }
    if (file != spec_.options.inputs.end()) shape = TS_TRY(readNpyHeader(file->second)).shape;
    if (std::ranges::count(shape, -1) > 0)
      return fail(Errc::BadBinding, "the input {} has a free size; give {}", name,
                  RequestField{"input-shape"});
    if (!Array::supports(form.types.at(name)) || saturatingProduct(shape) > INT32_MAX)
      return fail(Errc::Unsupported, "no sample can be made for the input {}", name);
    Array array(form.types.at(name), shape);
    if (isFloating(array.type())) drawUniform(array, -1, 1, 1);
    if (file != spec_.options.inputs.end()) TS_TRY(readNpyInto(file->second, array));
    return array;
  }

  const TimeSpec& spec_;
  const std::vector<Variant>& variants_;
  std::optional<Analysis> model_;
  std::map<std::string, std::string> values_;
  TimedCases cases_;
};

bool holds(const InputShapes& shapes, const Tensors& inputs) {
  const auto isRoomy = [](int64_t room, int64_t size) { return room < 0 || room >= size; };
  return std::ranges::all_of(shapes, [&](const auto& shape) {
    return std::ranges::equal(shape.second, inputs.at(shape.first).shape(), isRoomy);
  });
}

}  // namespace

Result<TimedCases> makeCases(const TimeSpec& spec, const std::vector<Variant>& variants) {
  return CaseMaker(spec, variants).make();
}

Result<Tensors> fitInputs(const Tensors& available, const ModelDescription& form,
                          const std::map<std::string, int64_t>& trueValues) {
  Tensors inputs;
  for (const auto& [name, type] : form.types) {
    if (!available.contains(name))
      return fail(Errc::Unsupported, "nothing gives its input {}", name);
    inputs.emplace(name, available.at(name));
  }
  std::vector<InputShapes> fitting = form.gears.empty() ? std::vector{form.shapes} : form.gears;
  std::erase_if(fitting, [&](const InputShapes& shapes) { return !holds(shapes, inputs); });
  if (fitting.empty())
    return fail(Errc::Unsupported, "it has no room for the request {}", shapesTextOf(inputs));
  const auto elementsOf = [](const InputShapes& shapes) {
    return std::transform_reduce(shapes.begin(), shapes.end(), int64_t{0}, saturatingAdd,
                                 [](const auto& shape) { return saturatingProduct(shape.second); });
  };
  for (auto [name, shape] : std::ranges::min(fitting, {}, elementsOf)) {
    Array& array = inputs.at(name);
    for (size_t axis = 0; axis < shape.size(); ++axis)
      shape[axis] = std::max(shape[axis], array.shape()[axis]);
    array = resized(array, shape, trueValues.contains(name) ? 1 - trueValues.at(name) : 0);
  }
  return inputs;
}

}  // namespace tilescope

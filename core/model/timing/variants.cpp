#include "model/timing/variants.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/gear_plan.h"
#include "analysis/sweep_options.h"
#include "base/files.h"
#include "base/text.h"
#include "import/import.h"
#include "model/hand_over.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

/// A dimension or an input that the file lacks is passed over if it `mayLack` some.
Result<VariantFile> openOnnx(const fs::path& path, Settings settings, bool mayLack) {
  const auto graph = std::make_shared<const Graph>(TS_TRY(importGraph(path)));
  if (!graph->isOnnx())
    return fail(Errc::UnknownFormat,
                "{}: only an ONNX file, an .om, or a folder that `fix` wrote can be timed",
                path.string());
  // A compile cannot pretend.
  settings.assumptions = {};
  if (mayLack) {
    std::erase_if(settings.binding.dims,
                  [&](const auto& dim) { return !hasDimension(*graph, dim.first); });
    std::erase_if(settings.binding.inputs,
                  [&](const auto& input) { return !bindInputs(*graph, {.inputs = {input}}); });
  }
  const Result<Analysis> analysis = Analysis::of(graph, std::move(settings));
  if (!analysis) return failIn(path.string(), analysis.error());
  return VariantFile{path, *analysis, describeInputs(*analysis)};
}

Result<Variant> openPieces(const fs::path& folder, const Settings& settings) {
  const PieceList list = TS_TRY(readPieceList(folder));
  Variant variant{.outputs = list.outputs, .values = list.values};
  for (const fs::path& piece : list.pieces) {
    variant.files.push_back(TS_TRY(openOnnx(piece, settings, true)));
    variant.files.back().isPiece = true;
  }
  return variant;
}

Result<Variant> openVariant(const fs::path& path, const Settings& settings, bool mayLack) {
  Variant variant;
  if (std::error_code absent; fs::is_directory(path, absent)) {
    variant = TS_TRY(openPieces(path, settings));
  } else if (namesPlainModel(path)) {
    variant.files.push_back(TS_TRY(openOnnx(path, settings, mayLack)));
  } else {
    TS_TRY(openFile(path));
    variant.files.push_back({path});
  }
  const fs::path whole = fs::absolute(path).lexically_normal();
  variant.name = (whole.has_filename() ? whole : whole.parent_path()).filename();
  return variant;
}

Variant withCut(Variant variant, const Analysis& cut) {
  const PartitionOptions& options = cut.partition().options;
  variant.name +=
      fmt::format(", threshold {}, {}", options.staticOpsLowerLimit, nameOf(options.topoSort));
  variant.files.front().analysis = cut;
  return variant;
}

Result<Analysis> parseCut(const Analysis& model, std::string_view text) {
  const auto parts = splitAt(text, ",");
  if (parts.size() > 2)
    return fail(Errc::Usage, "write a cut as THRESHOLD or THRESHOLD,SORT, not '{}'", text);
  Settings settings = model.settings();
  settings.options[kThresholdOption] = parts.front();
  if (parts.size() == 2) settings.options[kTopoSortOption] = parts.back();
  return model.with(std::move(settings));
}

/// Only the cuts that GE can compile, and without the present one.
Result<std::vector<Analysis>> findOtherCuts(const Analysis& model, const std::stop_token& stop) {
  const Sweep sweep = TS_TRY(sweepOptions(model, {}, {}, stop));
  std::vector<Analysis> cuts;
  for (size_t i = 0; i < sweep.rows.size(); ++i) {
    const SweepRow& row = sweep.rows[i];
    if (i == sweep.current || row.analysis.partition().failure) continue;
    // Any CANN can compile a cut that the default threshold gives.
    const int64_t usual = row.analysis.partition().options.defaultThreshold();
    const auto point = std::ranges::find(row.points, usual, &SweepRow::Point::threshold);
    cuts.push_back(point == row.points.end()
                       ? row.analysis
                       : TS_TRY(parseCut(model, fmt::format("{},{}", usual, nameOf(point->sort)))));
  }
  return cuts;
}

Result<std::vector<Binding>> parseGears(const std::string& text) {
  std::vector<Binding> gears;
  const size_t equals = text.find('=');
  const bool isOneDimension = equals != std::string::npos && equals == text.rfind('=');
  const std::string name = isOneDimension ? text.substr(0, equals + 1) : "";
  for (const std::string_view gear :
       splitAt(std::string_view(text).substr(name.size()), isOneDimension ? ",;" : ";"))
    gears.push_back(TS_TRY(parseBinding(name + std::string(gear))));
  if (std::ssize(gears) > kMaxGears)
    return fail(Errc::BadBudget, "ATC takes at most {} gears", kMaxGears);
  return gears;
}

Result<Variant> withGears(Variant variant, const std::string& text) {
  VariantFile& file = variant.files.front();
  for (const Binding& gear : TS_TRY(parseGears(text))) {
    Settings settings = file.analysis->settings();
    settings.binding.update(gear);
    const InputShapes shapes =
        describeInputs(TS_TRY(file.analysis->with(std::move(settings)))).shapes;
    for (const auto& [name, shape] : shapes) {
      if (std::ranges::count(shape, -1) > 0)
        return fail(Errc::BadBinding, "the gears {} leave a size of {} free", text, name);
    }
    if (std::ranges::count(file.form.gears, shapes) == 0) file.form.gears.push_back(shapes);
  }
  variant.name += ", gears " + text;
  return variant;
}

}  // namespace

bool namesPlainModel(const fs::path& path) {
  std::error_code absent;
  return lowerCase(path.extension().string()) != ".om" && !fs::is_directory(path, absent);
}

ModelDescription describeInputs(const Analysis& model) {
  ModelDescription description;
  for (const TensorId id : model.graph().subgraphs[kRoot].inputs) {
    const std::string& name = model.graph().tensors[id].name;
    const TensorFacts& facts = model.shapes().tensors[id];
    description.types[name] = facts.type;
    for (const Expr& dim : facts.dims.value_or(Dims()))
      description.shapes[name].push_back(dim.constant().value_or(-1));
    if (facts.dims) description.shapes.try_emplace(name);
  }
  return description;
}

std::string gearFlagsOf(const VariantFile& file) {
  const std::vector<InputShapes>& gears = file.form.gears;
  if (gears.empty()) return {};
  std::vector<std::string> inputs;
  std::vector<std::vector<int64_t>> choices(gears.size());
  for (const TensorId id : file.analysis->graph().subgraphs[kRoot].inputs) {
    const std::string& name = file.analysis->graph().tensors[id].name;
    std::vector<int64_t> shape = gears.front().at(name);
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      if (std::ranges::all_of(
              gears, [&](const InputShapes& gear) { return gear.at(name)[axis] == shape[axis]; }))
        continue;
      shape[axis] = -1;
      for (size_t i = 0; i < gears.size(); ++i) choices[i].push_back(gears[i].at(name)[axis]);
    }
    inputs.push_back(name + ":" + join(shape, ","));
  }
  const std::string shapes = "--input_shape=" + shellWord(join(inputs, ";"));
  std::vector<std::string> lists(choices.size());
  std::ranges::transform(choices, lists.begin(),
                         [](const auto& choice) { return join(choice, ","); });
  return gears.size() == 1
             ? shapes
             : shapes + " --dynamic_dims=" + shellWord(join(lists, ";")) + " --input_format=ND";
}

Result<std::vector<Variant>> listVariants(const TimeSpec& spec, const std::stop_token& stop) {
  std::vector<Variant> variants;
  for (const fs::path& path : spec.models)
    variants.push_back(TS_TRY(
        openVariant(path, spec.settings, std::ranges::any_of(variants, &Variant::isPlainOnnx))));
  const TimeOptions& options = spec.options;
  if (options.sweeps || !options.cuts.empty() || !options.gearSets.empty()) {
    const auto first = std::ranges::find_if(variants, &Variant::isPlainOnnx);
    if (first == variants.end())
      return fail(Errc::Usage, "cuts and gears are variants of an ONNX file, so name one");
    // A copy, since `variants` grows.
    const Variant plain = *first;  // NOLINT(performance-unnecessary-copy-initialization)
    const Analysis& model = *plain.files.front().analysis;
    std::vector<Analysis> cuts =
        options.sweeps ? TS_TRY(findOtherCuts(model, stop)) : std::vector<Analysis>();
    for (const std::string& text : options.cuts) cuts.push_back(TS_TRY(parseCut(model, text)));
    for (const Analysis& cut : cuts) variants.push_back(withCut(plain, cut));
    for (const std::string& text : options.gearSets)
      variants.push_back(TS_TRY(withGears(plain, text)));
  }
  std::map<std::string, int64_t> uses;
  for (Variant& variant : variants) {
    if (const int64_t use = ++uses[variant.name]; use > 1) variant.name += fmt::format("#{}", use);
  }
  return variants;
}

}  // namespace tilescope

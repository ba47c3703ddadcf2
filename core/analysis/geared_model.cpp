#include "analysis/geared_model.h"

#include <algorithm>

#include "analysis/atc_command.h"
#include "base/text.h"

namespace tilescope {
namespace {

/// `--flag="1,32;8,128"`.
std::string flagText(const char* flag, const std::vector<Gear>& gears,
                     std::string_view between = ";") {
  std::vector<std::string> texts;
  for (const Gear& gear : gears) {
    if (std::string text = join(gear, ","); std::ranges::count(texts, text) == 0)
      texts.push_back(std::move(text));
  }
  return std::string(flag) + "=\"" + join(texts, between) + "\"";
}

std::string dimsFlags(const std::vector<Gear>& gears) {
  return flagText("--dynamic_dims", gears) + " --input_format=ND";
}

bool namesHeight(const std::string& name) { return name == "height" || name == "h"; }
bool namesSide(const std::string& name) {
  return namesHeight(name) || name == "width" || name == "w";
}

}  // namespace

Result<GearedModel> GearedModel::match(Analysis model, const std::vector<std::string>& columns,
                                       const std::map<std::string, std::string>& aliases) {
  GearedModel geared(std::move(model));
  geared.columns_ = columns;
  const std::vector<BoundInput>& inputs = geared.model_.shapes().inputs.inputs;
  for (size_t input = 0; input < inputs.size(); ++input) {
    if (!inputs[input].dims) {
      return fail(Errc::BadBinding, "the rank of {} is unknown; give {}",
                  geared.model_.graph().nodes[inputs[input].node].name,
                  RequestField{"input-shape"});
    }
    for (size_t axis = 0; axis < inputs[input].dims->size(); ++axis) {
      const InputDim& dim = (*inputs[input].dims)[axis];
      if (dim.range.isFixed()) continue;
      const auto column =
          findColumn(columns, aliases.contains(dim.name) ? aliases.at(dim.name) : dim.name);
      if (!column && !dim.formula)
        return fail(Errc::BadBinding, "the requests have no column for the free dimension {}",
                    dim.name);
      geared.axes_.push_back({input, axis, dim, column});
    }
  }
  if (geared.axes_.empty()) return fail(Errc::BadBinding, "the model has no free dimension");
  return geared;
}

Binding GearedModel::bindingAt(const Gear& gear) const {
  Binding binding = model_.settings().binding;
  for (const FreeAxis& free : axes_) {
    if (free.column) binding.dims[free.dim.name] = DimRange::fixed(gear[*free.column]);
  }
  return binding;
}

Result<Analysis> GearedModel::at(const Gear& gear) const {
  for (const FreeAxis& free : axes_) {
    const int64_t largest = free.dim.range.max;
    if (!free.column || largest < 0 || gear[*free.column] <= largest) continue;
    return fail(Errc::BadBinding, "the dimension {} cannot be both {} and {}", free.dim.name,
                free.dim.range.text(), gear[*free.column]);
  }
  Settings settings = model_.settings();
  settings.binding = bindingAt(gear);
  Analysis bound = TS_TRY(model_.with(std::move(settings)));
  if (!bound.shapes().inputs.ignoresFormulas) return bound;
  return fail(Errc::ShapeMismatch, "{}", bound.shapes().warnings.back());
}

std::map<std::string, GearRules::Tie> GearedModel::findTies(const Requests& requests) const {
  std::map<std::string, size_t> plainColumns;
  for (const FreeAxis& free : axes_) {
    if (!free.dim.formula) plainColumns[free.dim.name] = *free.column;
  }
  std::map<std::string, GearRules::Tie> ties;
  for (const FreeAxis& free : axes_) {
    const auto isShared = [&](const auto& plain) { return plain.second == free.column; };
    if (!free.dim.formula || !free.column || std::ranges::any_of(plainColumns, isShared)) continue;
    const GearRules::Tie tie = [plainColumns, formula = *free.dim.formula](const Gear& sizes) {
      const auto sizeOf = [&](const std::string& name) -> std::optional<Expr> {
        return plainColumns.contains(name) ? Expr(sizes[plainColumns.at(name)]) : Expr::unknown();
      };
      return formula.substitute(sizeOf).constant().value_or(0);
    };
    const auto holds = [&](const auto& row) { return row.first[*free.column] == tie(row.first); };
    if (std::ranges::all_of(requests.counts, holds)) ties[columns_[*free.column]] = tie;
  }
  return ties;
}

bool GearedModel::takesBatchFlag() const {
  return std::ranges::all_of(axes_, [&](const FreeAxis& free) {
    return free.axis == 0 && free.column && free.column == axes_.front().column;
  });
}

bool GearedModel::takesImageFlag() const {
  if (axes_.size() != 2) return false;
  const auto isSide = [&](const FreeAxis& free, size_t axis) {
    return free.input == axes_.front().input && free.axis == axis && free.column &&
           namesSide(columns_[*free.column]);
  };
  return model_.shapes().inputs.inputs[axes_.front().input].dims->size() == 4 &&
         isSide(axes_[0], 2) && isSide(axes_[1], 3);
}

Result<std::string> GearedModel::flagsFor(const std::vector<Gear>& gears) const {
  std::vector<Gear> sizes;
  BoundInputs inputs;
  for (const Gear& gear : gears) {
    inputs = TS_TRY(bindInputs(model_.graph(), bindingAt(gear)));
    Gear& listed = sizes.emplace_back();
    for (const FreeAxis& free : axes_)
      listed.push_back((*inputs.inputs[free.input].dims)[free.axis].range.min);
  }
  if (std::ranges::count(sizes, sizes.front()) == std::ssize(sizes))
    return inputShapeFlag(model_.graph(), inputs);

  for (const FreeAxis& free : axes_) (*inputs.inputs[free.input].dims)[free.axis].range = {};
  const std::string shapes = inputShapeFlag(model_.graph(), inputs) + " ";
  // ATC refuses --dynamic_batch_size for a model with a scalar input.
  const bool hasScalar = std::ranges::any_of(
      inputs.inputs, [](const BoundInput& input) { return input.dims->empty(); });
  if (!hasScalar && takesImageFlag()) return shapes + flagText("--dynamic_image_size", sizes);
  if (hasScalar || !takesBatchFlag()) return shapes + dimsFlags(sizes);
  for (Gear& listed : sizes) listed.resize(1);
  return shapes + flagText("--dynamic_batch_size", sizes, ",");
}

std::string gearFlags(const GearPlan& plan) {
  const std::vector<std::string>& dims = plan.dims;
  if (plan.gears.size() < 2) return {};
  if (dims.size() == 1 && namesBatch(dims.front()))
    return flagText("--dynamic_batch_size", plan.gears, ",");
  if (dims.size() != 2 || !std::ranges::all_of(dims, namesSide) ||
      namesHeight(dims[0]) == namesHeight(dims[1]))
    return dimsFlags(plan.gears);
  std::vector<Gear> sides = plan.gears;
  for (Gear& gear : sides) {
    if (namesHeight(dims[1])) std::swap(gear[0], gear[1]);
  }
  return flagText("--dynamic_image_size", sides);
}

}  // namespace tilescope

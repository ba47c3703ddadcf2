#pragma once

#include "analysis/analysis.h"
#include "analysis/gears.h"

namespace tilescope {

/// A model whose free dimensions take their sizes from the columns of a request log.
class GearedModel {
 public:
  /// Each free dimension needs a column: the one that `aliases` gives it, or else the one of its
  /// name. One whose name is an expression of the others can do without.
  static Result<GearedModel> match(Analysis model, const std::vector<std::string>& columns,
                                   const std::map<std::string, std::string>& aliases = {});

  const Analysis& model() const { return model_; }

  /// The model at one gear. The error names the node that cannot run there.
  Result<Analysis> at(const Gear& gear) const;

  /// The columns that are, in every request, what the name of their dimension says.
  std::map<std::string, GearRules::Tie> findTies(const Requests& requests) const;

  /// `--input_shape` and the gear flag that ATC accepts for these inputs. For a single gear, the
  /// fixed shapes.
  Result<std::string> flagsFor(const std::vector<Gear>& gears) const;

 private:
  explicit GearedModel(Analysis model) : model_(std::move(model)) {}

  Binding bindingAt(const Gear& gear) const;
  bool takesBatchFlag() const;
  bool takesImageFlag() const;

  /// One -1 of `--input_shape`.
  struct FreeAxis {
    size_t input;
    size_t axis;
    InputDim dim;
    std::optional<size_t> column;
  };

  Analysis model_;
  std::vector<std::string> columns_;
  /// In the order of `--input_shape`.
  std::vector<FreeAxis> axes_;
};

/// The gear flag for no model in particular, chosen by the columns' names. Empty for a single gear.
std::string gearFlags(const GearPlan& plan);

}  // namespace tilescope

#pragma once

#include <filesystem>

#include "analysis/atc_command.h"
#include "analysis/gear_plan.h"

namespace tilescope {

struct GearOptions {
  std::filesystem::path requests;
  int64_t budget = 8;
  /// "NAME=SIZE": the largest gear in that dimension.
  std::vector<std::string> caps;
  /// By default the model's free dimensions, or else every column of sizes. "DIMENSION=COLUMN" is
  /// for a dimension that the model names otherwise.
  std::vector<std::string> columns;
  /// "NAME=N": that dimension's gears are multiples of N. A bare "N" is for all that vary, except
  /// the batch.
  std::vector<std::string> multiples;

  bool operator==(const GearOptions&) const = default;
};

/// Which column of the requests gives each of a model's free dimensions.
struct ColumnMatch {
  struct Dimension {
    std::string name;
    /// Where it first appears, as "image[2]".
    std::string place;
    /// Empty if none fits.
    std::string column;

    bool operator==(const Dimension&) const = default;
  };

  std::vector<std::string> columns;
  std::vector<Dimension> dimensions;

  /// The first without a column, if there is one.
  const Dimension* unmatched() const;
  bool operator==(const ColumnMatch&) const = default;
};

struct GearAdvice {
  GearPlan plan;
  std::string atcFlags;
  /// Only with a model.
  AtcCommand command;
  /// How often each combination of sizes came up, in the order of the plan's dimensions.
  std::map<Gear, int64_t> requests;
};

}  // namespace tilescope

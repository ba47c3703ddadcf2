#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>

#include "analysis/atc_command.h"
#include "analysis/gears.h"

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

Result<ColumnMatch> matchColumns(const GearOptions& options, const Analysis& model);

struct GearAdvice {
  GearPlan plan;
  std::string atcFlags;
  /// Only with a model.
  AtcCommand command;
};

/// With a `model`, the flags follow its inputs, and it is inferred and cut at every gear.
Result<GearAdvice> adviseGears(const GearOptions& options, const std::optional<Analysis>& model,
                               const AtcTarget& target = {}, const std::stop_token& stop = {});

}  // namespace tilescope

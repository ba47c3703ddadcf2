#pragma once

#include <filesystem>
#include <optional>

#include "partition/analysis.h"
#include "partition/gears.h"

namespace tilescope {

struct GearOrder {
  std::filesystem::path requests;
  int64_t budget = 8;
  /// "NAME=SIZE": the largest gear in that dimension.
  std::vector<std::string> caps;
  /// By default the model's free dimensions, or else every column of sizes.
  std::vector<std::string> columns;
};

struct GearAdvice {
  GearPlan plan;
  std::string atcFlags;
};

/// With a `model`, the flags follow its inputs.
Result<GearAdvice> adviseGears(const GearOrder& order, const std::optional<Analysis>& model);

}  // namespace tilescope

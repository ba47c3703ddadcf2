#pragma once

#include <optional>
#include <stop_token>

#include "analysis/gear_options.h"
#include "analysis/gears.h"

namespace tilescope {

Result<ColumnMatch> matchColumns(const GearOptions& options, const Analysis& model);

/// With a `model`, the flags follow its inputs, and it is inferred and cut at every gear.
Result<GearAdvice> adviseGears(const GearOptions& options, const std::optional<Analysis>& model,
                               const AtcTarget& target = {}, const std::stop_token& stop = {});

}  // namespace tilescope

#pragma once

#include <stop_token>

#include "analysis/analysis.h"
#include "analysis/refused_size.h"

namespace tilescope {

/// Nothing unless `wanted` binds one dimension otherwise than `analysis` does, and the model
/// contradicts that.
std::optional<RefusedSize> explainRefusedSize(const Analysis& analysis, const Settings& wanted,
                                              const std::stop_token& stop = {});

}  // namespace tilescope

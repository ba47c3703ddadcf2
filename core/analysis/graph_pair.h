#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// Sets up two graphs for comparing. Each setting of `both` that names a dimension, an input or a
/// node applies to whichever graph has it, and must apply to one. `secondOnly` comes on top of
/// that.
Result<std::pair<Analysis, Analysis>> applyToPair(const Analysis& first, const Analysis& second,
                                                  const SettingsEdit& both,
                                                  const SettingsEdit& secondOnly);

}  // namespace tilescope

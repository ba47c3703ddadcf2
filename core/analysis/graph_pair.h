#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// Sets up one of two graphs for comparing. A setting of `both` that names a dimension, an input or
/// a node is left out if only `other` has it. `own` comes on top of the rest.
Result<Analysis> applyBeside(const Analysis& analysis, const Graph& other, const SettingsEdit& both,
                             const SettingsEdit& own);

}  // namespace tilescope

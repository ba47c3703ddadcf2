#pragma once

// From flags to what the Workbench is asked to do.

#include "cli/context.h"

namespace tilescope {

/// The device, SoC, knobs and cache state, without a workload. `usualSoc` is for a device that runs
/// any, if neither a flag nor a session file names one.
Result<RunSpec> placeOf(Context& context, Session& session, const std::string& usualSoc);

/// From `OP --shape …`, or from `FILE --node NAME`, which also fills in `session`.
Result<RunSpec> orderOf(Context& context, Session& session, const std::string& usualSoc);

/// The node that `--node` names in `FILE`, which fills in `session`.
Result<NodeId> nodeOf(Context& context, Session& session);

/// `analysis`, and the same under each `--also`.
Result<std::vector<Analysis>> analysesOf(const Context& context, const Analysis& analysis);

void showTrials(const Context& context, const std::vector<Trial>& trials);

}  // namespace tilescope

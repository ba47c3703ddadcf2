#pragma once

#include "op/operator.h"
#include "partition/analysis.h"

namespace tilescope {

/// An error says why the node cannot be run: such as `no_kernel`, or `free_shape` with what to
/// bind.
Result<Workload> workloadOf(const Analysis& analysis, NodeId id, const OperatorSet& operators);

}  // namespace tilescope

#pragma once

#include "analysis/analysis.h"
#include "analysis/graph_workloads.h"
#include "op/operator.h"

namespace tilescope {

/// At least one. An error says why the node cannot be run: such as `NoKernel`, or `FreeShape`
/// with what to bind.
Result<std::vector<Match>> matchNode(const Analysis& analysis, NodeId id,
                                     const OperatorSet& operators);

/// The workload of the node's input `operand`; by default the first that has one.
Result<Workload> workloadOf(const Analysis& analysis, NodeId id, const OperatorSet& operators,
                            std::optional<int64_t> operand = {});

/// The workload with the node's sizes as expressions, where its operator can plan with those.
Result<FreeWorkload> freeWorkloadOf(const Analysis& analysis, NodeId id,
                                    const OperatorSet& operators,
                                    std::optional<int64_t> operand = {});

/// Heaviest first: by `timesUs`, which is by node and may be empty, and then by the estimated time
/// on `soc`. Only a 910B has a model, so kCubeSoc stands in for any other chip.
GraphWorkloads findWorkloads(std::span<const Analysis> analyses, const OperatorSet& operators,
                             std::span<const double> timesUs = {}, const Soc& soc = {});

}  // namespace tilescope
